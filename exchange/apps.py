from django.apps import AppConfig


class ExchangeConfig(AppConfig):
    name = "exchange"

    def ready(self) -> None:
        from exchange.uploads.quotas import expire_uploads
        from leagues.tasks import swept

        swept.connect(expire_uploads)
