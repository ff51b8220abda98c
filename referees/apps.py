from django.apps import AppConfig


class RefereesConfig(AppConfig):
    name = "referees"

    def ready(self) -> None:
        from referees import plugin

        plugin.register()
