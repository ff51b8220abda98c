from django.apps import AppConfig


class DuelsConfig(AppConfig):
    name = "duels"

    def ready(self) -> None:
        from duels import plugin

        plugin.register()
