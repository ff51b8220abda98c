from django.apps import AppConfig


class ShootoutConfig(AppConfig):
    name = "shootout"

    def ready(self) -> None:
        from shootout import game

        game.register()
