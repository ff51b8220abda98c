from whistlebook.celery import app as celery_app

__all__ = ["celery_app"]
