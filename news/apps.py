from django.apps import AppConfig


class NewsConfig(AppConfig):
    name = "news"

    def ready(self) -> None:
        from accounts.models import password_replaced
        from news import calendars

        password_replaced.connect(calendars.revoke_keys)
