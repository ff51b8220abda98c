from django.apps import AppConfig


class ExchangeConfig(AppConfig):
    name = "exchange"

    def ready(self) -> None:
        from exchange.services.quotas import expire_uploads
        from leagues.tasks import swept

        swept.connect(expire_uploads)
