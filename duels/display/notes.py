"""What a duelling league adds to its schedule and to a match's page."""

from collections.abc import Sequence
from datetime import datetime, time, timedelta

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.translation import gettext

from duels.models import Fighter, on_clock
from duels.terms.ailments import fitness_words
from leagues.access import Actor
from leagues.models import Competitor, Fixture, Format, League


def _soonest(league: League, fixture: Fixture) -> datetime:
    """Estimate when a bout will be fought: on its date, or else up to one round before its own."""
    if fixture.scheduled_at:
        return max(on_clock(league, fixture.scheduled_at), on_clock(league))
    opens = fixture.round.deadline - timedelta(days=2 * fixture.round.season.days_per_round)
    is_open_play = fixture.round.season.format == Format.OPEN
    return on_clock(league) if is_open_play else max(datetime.combine(opens, time()), on_clock(league))


def unfit(request: HttpRequest, actor: Actor, fixtures: Sequence[Fixture]) -> dict[int, str]:
    ahead = [fixture for fixture in fixtures if fixture.report.is_editable]
    fighters = Fighter.objects.filter(pk__in={competitor.pk for fixture in ahead for competitor in fixture.competitors})
    healths = {fighter.pk: fighter.career.health for fighter in fighters}
    notes = dict[int, str]()
    for fixture in ahead:
        moment = _soonest(actor.league, fixture)
        told = ((competitor, fitness_words(healths[competitor.pk], moment)) for competitor in fixture.competitors)
        if warnings := [(competitor, words) for competitor, words in told if words]:
            notes[fixture.pk] = render_to_string("duels/unfit.html", {"warnings": warnings})
    return notes


def match_note(request: HttpRequest, actor: Actor, fixture: Fixture) -> str:
    if not (fixture.report.is_editable and actor.reports_on(fixture)):
        return ""
    return render_to_string("duels/link.html", {"fixture": fixture}, request)


def why_gone(competitors: Sequence[Competitor]) -> dict[int, str]:
    fighters = Fighter.objects.filter(pk__in=[competitor.pk for competitor in competitors])
    dead = (fighter for fighter in fighters if fighter.career.health.died)
    return {fighter.pk: gettext("%(name)s is dead.") % {"name": fighter} for fighter in dead}
