"""Gathers the matches and the XP chart for a referee's page."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import BigIntegerField, Case, F, OuterRef, Subquery, When
from django.db.models.fields.json import KT
from django.db.models.functions import Cast

from leagues.display.chart import Chart, climb
from leagues.models import Fixture, League, Report, Side
from leagues.queries import in_full
from ledger.models import Entry
from referees.entries import kinds, totals
from referees.models import Referee
from referees.queries import coming_reports
from referees.rules.duty import Duty
from teams.models import Player

# An entry in outline: a tuple of these, which a long career reads much faster than it would whole rows.
Deed = Any
OUTLINE = (
    *("id", "kind", "amount", "data", "cause", "happened_at", "posted_at", "reverses_id"),
    *("match", "home", "away", "team"),
)
LATEST_MATCHES = 8


def deeds_of(referee: int) -> list[Deed]:
    """List his entries, latest first. Only a match has `home` and `away`, and only a sending-off has a `team`."""
    sides = Side.objects.filter(fixture=OuterRef("revision__fixture")).order_by().values("competitor")
    entries = Entry.objects.filter(subject_type="referee", subject_id=referee).order_by("-happened_at", "-id")
    home, away = (Case(When(kind=kinds.OFFICIATED, then=Subquery(sides.filter(position=side)))) for side in (0, 1))
    player = Player.objects.filter(pk=OuterRef("player")).order_by().values("team")
    team = Case(When(kind=kinds.SEND_OFF, then=Subquery(player)))
    named = entries.alias(player=Cast(KT("data__mentions__1"), BigIntegerField()))
    placed = named.annotate(match=F("revision__fixture"), home=home, away=away, team=team)
    return list(placed.values_list(*OUTLINE, named=True))


def matches(deeds: Iterable[Deed]) -> list[Deed]:
    return [deed for deed in deeds if deed.kind == kinds.OFFICIATED]


@dataclass(frozen=True)
class RefereedMatch:
    fixture: Fixture
    played_at: datetime
    duty: Duty
    xp: int
    send_offs: int
    injured: bool
    died: bool


def _fixtures(referee: int, officiated: list[int]) -> Iterable[Fixture]:
    coming = coming_reports(referee).values("fixture")
    past = Report.objects.filter(fixture__in=officiated).values("fixture")
    both = coming.order_by().union(past, all=True)  # With an OR, PostgreSQL would read every fixture.
    return Fixture.objects.filter(report__fixture__in=both).in_outline()


def diary(
    league: League, referee: Referee, deeds: Sequence[Deed], most: int | None
) -> tuple[list[RefereedMatch], list[Fixture]]:
    """Return the latest matches in these deeds, up to `most`, and the fixtures that he is yet to referee."""
    latest = matches(deeds)[:most]
    by_match = defaultdict(list)
    fixtures = {row.pk: row for row in in_full(league, _fixtures(referee.pk, [deed.match for deed in latest]))}
    for deed in deeds:
        by_match[deed.match].append(deed)
    outings = [
        RefereedMatch(
            fixtures[deed.match],
            deed.happened_at,
            kinds.OFFICIATED.read(deed).duty,
            xp=sum(other.amount for other in by_match[deed.match]),
            send_offs=sum(other.kind == kinds.SEND_OFF for other in by_match[deed.match]),
            died=any(map(totals.is_death, by_match[deed.match])),
            injured=any(other.kind == kinds.INJURED for other in by_match[deed.match]),
        )
        for deed in latest
    ]
    return outings, [fixture for fixture in fixtures.values() if fixture.report.is_editable]


def xp_chart(deeds: Sequence[Deed], thresholds: Sequence[int]) -> Chart:
    """Chart his XP after each match or adjustment, in the order of play."""
    in_order = sorted(deeds, key=lambda deed: (deed.kind not in kinds.OPENINGS, deed.happened_at, deed.id))
    earning = (deed for deed in in_order if deed.amount or deed.kind == kinds.OFFICIATED)
    return climb(((deed, deed.match) for deed in earning), thresholds)
