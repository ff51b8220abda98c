from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _

from leagues.models import Fixture
from leagues.reports.sheets import Sheet
from shootout.report import sheet as part
from shootout.rules.record import ShootoutRecord
from shootout.terms import Namer, tell, verdict_words
from teams.report import sheet as match_part


def namer(sheet: Sheet) -> Namer:
    """One whom a correction has taken out of the line-up keeps his place on the sheet, but not his name."""
    filed = match_part.read(sheet)
    shirts = match_part.fielded(filed)

    def name(player: int) -> str:
        if player not in shirts:
            return _("Another player") if filed.lineups else f"#{player}"
        return match_part.shirt_words(shirts[player])

    return name


def _line_ups(fixture: Fixture, record: ShootoutRecord, name: Namer) -> list[str]:
    lines = []
    for side, (team, players) in enumerate(zip(fixture.competitors, record.teams, strict=True)):
        said = [
            _("Sweeper: %(player)s") % {"player": "–" if players.sweeper is None else name(players.sweeper)},
            _("Queue: %(players)s") % {"players": ", ".join(map(name, players.queue)) or "–"},
            _("Re-rolls left: %(count)s") % {"count": record.rerolls[side]},
            _("Over the minute") if record.late[side] else "",
            _("Won the toss") if record.toss == side else "",
            _("First to attack") if record.first == side else "",
        ]
        lines.append(" · ".join([str(team), *filter(None, said)]))
    return lines


def show(fixture: Fixture, sheet: Sheet) -> str:
    is_played = part.PART in sheet.parts
    if not (is_played or len(set(sheet.score)) == 1):
        return ""
    context: dict[str, object] = {"is_played": is_played, "was_agreed": fixture.agreements.count() == len(sheet.score)}
    if record := part.read(sheet):
        shootout = record.shootout
        name = namer(sheet)
        scorer = shootout.verdict and shootout.verdict.scorer
        context |= {
            "attempts": tell(shootout, record.attempts, fixture.competitors, name),
            "verdict": verdict_words(shootout, fixture.competitors, name(scorer or 0)),
            "line_ups": _line_ups(fixture, record, name),
            "print_url": reverse("print_shootout", args=[fixture.league.slug, fixture.pk]),
        }
    return render_to_string("shootout/filed.html", context)


def facts(fixture: Fixture, sheet: Sheet) -> list[str]:
    if (record := part.read(sheet)) is None:
        return []
    name = namer(sheet)
    attempts = [
        " · ".join([attempt.when, str(attempt.team), attempt.duel, attempt.label, *attempt.notes])
        for attempt in tell(record.shootout, record.attempts, fixture.competitors, name)
    ]
    return [f"{_('Shootout')} · {line}" for line in _line_ups(fixture, record, name) + attempts]
