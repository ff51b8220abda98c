from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from django.db.models import Count, Sum
from django.utils.translation import gettext_lazy as _

from leagues.conflicts.outlook import Played, matches_of, settled
from leagues.games import Link
from leagues.models import Fixture, League, Revision, Season
from ledger.history import histories
from ledger.models import Entry
from teams.entries import kinds, totals
from teams.models import Player
from teams.report import sheet as part
from teams.report.sheet import EventWords
from teams.rules.editions import Deed
from teams.rules.events import Act

EARNED, APPEARANCES = "earned", "appearances"
FIGURES = {
    EARNED: _("SPP earned"),
    kinds.DEEDS[Deed.TOUCHDOWN]: _("Touchdowns"),
    kinds.DEEDS[Deed.CASUALTY]: _("Casualties inflicted"),
    kinds.DEEDS[Deed.COMPLETION]: _("Completions"),
    kinds.DEEDS[Deed.INTERCEPTION]: _("Interceptions"),
    kinds.DEEDS[Deed.MVP]: _("MVP awards"),
    kinds.SENT_OFF: _("Sendings-off"),
    APPEARANCES: _("Appearances"),
}
BOARD_LENGTH = 10


@dataclass(frozen=True)
class Addition:
    """From an app above: more labelled figures out of a player's entries, and a page beside the leaderboards."""

    switch: str
    figures: Callable[[Sequence[Entry]], list[tuple[str, object]]]
    page: Link


additions: list[Addition] = []


def additions_in(league: League) -> list[Addition]:
    return [addition for addition in additions if addition.switch not in league.switched_off]


def appearances(matches: Iterable[Played]) -> Counter[int]:
    return Counter(player for match in matches for player in part.fielded(part.read(match.sheet)))


def figures(entries: Iterable[Entry], played: int) -> dict[str, int]:
    earned = [entry for entry in entries if entry.revision_id]
    counts = Counter(entry.kind for entry in earned) | Counter({APPEARANCES: played})
    return {key: counts[key] for key in FIGURES} | {EARNED: sum(entry.amount for entry in earned)}


@dataclass(frozen=True)
class PlayerOuting:
    fixture: Fixture
    played: bool
    spp: int


def outings(player: Player, entries: Iterable[Entry]) -> list[PlayerOuting]:
    """List the matches for which he was in the team, the latest first. `entries` are loaded with their revisions."""
    by_match: dict[int, list[Entry]] = defaultdict(list)
    for entry in entries:
        if entry.revision:
            by_match[entry.revision.fixture_id].append(entry)
    his = {
        match.fixture_id: shirt in lineup.playing
        for match in matches_of(player.team)[::-1]
        for lineup in part.read(match.sheet).lineups
        for shirt in lineup.books
        if shirt.player == player.pk
    }
    fixtures = Fixture.objects.with_details().in_bulk(his)
    return [
        PlayerOuting(fixtures[pk], played, sum(entry.amount for entry in by_match[pk])) for pk, played in his.items()
    ]


@dataclass(frozen=True)
class Leaderboard:
    label: object
    rows: list[tuple[int, Player, int]]  # Place, player, figure.


def leaderboards(league: League, season: Season | None) -> list[Leaderboard]:
    revisions = Revision.objects.filter(fixture__league=league)
    if season:
        revisions = revisions.filter(fixture__round__season=season)
    tallies: dict[str, Counter[int]] = defaultdict(Counter, {APPEARANCES: appearances(settled(revisions))})
    earned = league.entries.standing().filter(subject_type="player", revision__in=revisions).order_by()
    for kind, pk, count, spp in earned.values_list("kind", "subject_id").annotate(Count("id"), Sum("amount")):
        tallies[kind][pk] += count
        tallies[EARNED][pk] += spp
    players = Player.objects.filter(team__league=league).exclude(position_key="").select_related("team").in_bulk()
    boards = []
    for key, label in FIGURES.items():
        ranked = sorted((-figure, pk) for pk, figure in tallies[key].items() if figure > 0 and pk in players)
        marks = [mark for mark, _pk in ranked]
        boards.append(
            Leaderboard(label, [(marks.index(mark) + 1, players[pk], -mark) for mark, pk in ranked[:BOARD_LENGTH]])
        )
    return [board for board in boards if board.rows]


@dataclass(frozen=True)
class Grave:
    """`fixture` and `told` are missing for one whom a commissioner declared dead."""

    player: Player
    entry: Entry
    fixture: Fixture | None
    told: EventWords | None
    figures: dict[str, int]


def _is_death(entry: Entry) -> bool:
    return totals.kills(entry) or (entry.kind == kinds.ADJUSTED and kinds.ADJUSTED.read(entry).figure == "dead")


def graves(league: League) -> list[Grave]:
    """List the league's dead, the latest first."""
    dead = list(Player.objects.filter(team__league=league, dead=True).select_related("team"))
    matches = settled(Revision.objects.filter(fixture__league=league)) if dead else []
    played = appearances(matches)
    careers = histories(dead)
    deaths = {player: next(filter(_is_death, reversed(careers[player.pk]))) for player in dead}
    match_of = dict(Revision.objects.filter(entries__in=deaths.values()).values_list("pk", "fixture"))
    fixtures = league.fixtures.with_details().in_bulk(match_of.values())
    sheets = {match.fixture_id: match.sheet for match in matches}
    found = []
    for player, entry in deaths.items():
        fixture = fixtures.get(match_of.get(entry.revision_id or 0, 0))
        told = None
        if fixture:
            sheet = part.read(sheets[fixture.pk])
            blow = [event for event in sheet.of(Act.CASUALTY) if event.player == player.pk][-1]
            told = part.tell(blow, fixture, part.fielded(sheet))
        found.append(Grave(player, entry, fixture, told, figures(careers[player.pk], played[player.pk])))
    return sorted(found, key=lambda grave: (grave.entry.happened_at, grave.entry.pk), reverse=True)
