"""The referees of every league, each followed through his moves, with the careers that deserve a look first."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.urls import reverse

from accounts.models import User
from leagues.models import Competitor, Conflict, Fixture
from leagues.utils.addresses import address
from referees import conflicts
from referees.display.flags import Concern, Flag, flags_by_referee
from referees.entries import kinds
from referees.models import Referee

MOST_SHOWN = 10  # Pieces of evidence for one concern in one career.


@dataclass(frozen=True)
class Career:
    """One referee's rows, a league each, in the order of his moves."""

    ids: list[int]
    leagues: list[int]
    name: str
    flags: list[Flag]

    def of(self, concern: str) -> list[Flag]:
        """List his flags of one concern, the latest first."""
        flags = [flag for flag in self.flags if flag.concern == concern]
        return sorted(flags, key=lambda flag: flag.at.timestamp() if flag.at else 0, reverse=True)


def careers() -> list[Career]:
    """List every career. The gravest concern decides their order, then the next."""
    rows = {row.id: row for row in Referee.objects.values_list("id", "came_from", "league", "name", named=True)}
    flags = flags_by_referee(rows)
    left = {row.came_from for row in rows.values()}
    found = []
    for last in (row for row in rows.values() if row.id not in left):
        stays = [last]
        while stays[0].came_from:
            stays.insert(0, rows[stays[0].came_from])
        own = [flag for stay in stays for flag in flags.get(stay.id, ())]
        found.append(Career([stay.id for stay in stays], [stay.league for stay in stays], last.name, own))
    return sorted(found, key=lambda career: [-len(career.of(concern)) for concern in Concern])


@dataclass(frozen=True)
class Evidence:
    flag: Flag
    referee: Referee
    author: User | None
    fixture: Fixture | None
    team: Competitor | None

    @property
    def url(self) -> str:
        slug, flag = self.referee.league.slug, self.flag
        if flag.fixture:
            return address("revision", slug, flag.fixture, flag.revision)
        query, part = ({"team": flag.team}, "matches") if flag.team else ({"kind": kinds.ADJUSTED}, "entries")
        return reverse("career", args=[slug, flag.referee], query=query | {"all": 1}, fragment=part)


@dataclass(frozen=True)
class Finding:
    concern: Concern
    count: int
    latest: list[Evidence]


@dataclass(frozen=True)
class Dossier:
    stays: list[Referee]
    findings: list[Finding]
    outdated: set[int]  # The stays that have changed since he moved on with their figures.


def dossiers(page: Sequence[Career], most: int | None = MOST_SHOWN) -> list[Dossier]:
    """Load all that a page of careers names, with up to `most` pieces of evidence for each concern."""
    flags = [flag for career in page for concern in Concern for flag in career.of(concern)[:most]]
    ids = [pk for career in page for pk in career.ids]
    referees = Referee.objects.select_related("league__corps_rules", "league__house_rules").in_bulk(ids)
    authors = User.objects.in_bulk({flag.author for flag in flags} - {None})
    fixtures = Fixture.objects.with_details().in_bulk({flag.fixture for flag in flags} - {None})
    teams = Competitor.objects.in_bulk({flag.team for flag in flags} - {None})
    moves = Conflict.objects.filter(kind=conflicts.MOVED, subject_id__in=ids, holds=True)
    outdated = set(moves.values_list("subject_id", flat=True))

    def evidence(flag: Flag) -> Evidence:
        named = authors.get(flag.author), fixtures.get(flag.fixture), teams.get(flag.team)
        return Evidence(flag, referees[flag.referee], *named)

    return [
        Dossier(
            [referees[pk] for pk in career.ids],
            [
                Finding(concern, len(own), list(map(evidence, own[:most])))
                for concern in Concern
                if (own := career.of(concern))
            ],
            outdated & set(career.ids),
        )
        for career in page
    ]
