from django.apps import AppConfig


class ShootoutConfig(AppConfig):
    name = "shootout"

    def ready(self) -> None:
        from shootout import plugin

        plugin.register()
