from django.apps import AppConfig


class WarbandsConfig(AppConfig):
    name = "warbands"

    def ready(self) -> None:
        from warbands import plugin

        plugin.register()
