from django.apps import AppConfig


class LeaguesConfig(AppConfig):
    name = "leagues"

    def ready(self) -> None:
        from leagues import table, tasks  # noqa: F401 - importing registers the tasks

        table.register()
