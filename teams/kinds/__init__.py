"""Blood Bowl's entries, in words."""

from ledger.registry import questions
from teams.kinds import players, teams
from teams.wording import QUESTIONS


def register() -> None:
    questions.update(QUESTIONS)
    teams.register()
    players.register()
