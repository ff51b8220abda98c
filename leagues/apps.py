from django.apps import AppConfig


class LeaguesConfig(AppConfig):
    name = "leagues"

    def ready(self) -> None:
        from leagues import tasks  # noqa: F401 - importing registers the tasks
        from leagues.display import journal_corrections, journal_wording, season_conflicts, wording

        wording.register()
        journal_wording.register()
        journal_corrections.register()
        season_conflicts.register()
