from django.apps import AppConfig


class LeaguesConfig(AppConfig):
    name = "leagues"

    def ready(self) -> None:
        from leagues import season_conflicts, tasks, wording  # noqa: F401 - importing registers the tasks

        wording.register()
        season_conflicts.register()
