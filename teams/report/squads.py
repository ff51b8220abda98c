"""Work out who takes the field: the roster on the day of the match, its journeymen, and its hires for the day."""

from collections.abc import Collection, Iterable
from dataclasses import asdict, dataclass, field
from functools import partial
from itertools import count

from django.db.models import Min
from django.utils.functional import cached_property
from pydantic import TypeAdapter

from leagues.models import Fixture, League, Settlement
from leagues.reports.state import Draft
from leagues.services.writing import renew_version
from ledger.history import rewind, rewind_to
from ledger.models import Entry
from teams.models import HouseRules, Player, Team, TeamSheet
from teams.queries import players_among, teams_under
from teams.report import sheet as part
from teams.report.purchases import Purchase, objection_words, overspent_words, purchases
from teams.rules.building import MOST_PLAYERS
from teams.rules.events import Hire, HireRole, Lineup, MatchSheet, Shirt
from teams.rules.hires import Does, Prayer
from teams.rules.inducements import Allowance, Wallet, allowance
from teams.rules.medics import Medic, hired_medic, medics_of
from teams.rules.prayers import Answered
from teams.rules.shop import Shopper, contested, objections
from teams.rules.values import current_value, team_value

HIRES = TypeAdapter(tuple[Hire, ...])
PRAYERS = TypeAdapter(tuple[Answered, ...])


@dataclass
class Squad:
    """`out` may not be brought back, and `spare` were hired too late to be in it unless the coach says otherwise."""

    side: int
    team: Team
    playing: list[Player]
    absent: list[Player]
    hires: tuple[Hire, ...] = ()
    petty_cash: int = 0
    retired: list[Player] = field(default_factory=list)
    out: set[int] = field(default_factory=set)
    spare: list[Player] = field(default_factory=list)
    edits: int = 0
    answered: tuple[Answered, ...] = ()
    lapsed: tuple[Answered, ...] = ()
    most_players: int = MOST_PLAYERS
    promised: int = 0  # Gold that its earlier matches will take, once they are settled.
    opponent: "Squad" = field(init=False, repr=False, compare=False)

    @property
    def journeymen(self) -> list[Player]:
        return [player for player in self.playing if player.is_journeyman]

    @property
    def guests(self) -> list[Player]:
        """List its stars and mercenaries who have a profile."""
        return [player for player in self.playing if player.profile_key]

    @property
    def regulars(self) -> list[Player]:
        return sorted(
            (player for player in self.playing + self.absent if player.hired), key=lambda player: player.number
        )

    @property
    def fielded(self) -> list[Player]:
        """List those who were there when the values were compared: no star, mercenary or Riotous Rookie."""
        rookies = self.journeymen[::-1][: sum(hire.rookies for hire in self.hires)]
        return [player for player in self.playing if player.has_career and player not in rookies]

    @cached_property
    def value(self) -> int:
        """Return the current team value, journeymen included."""
        assets = [player.asset(available=True) for player in self.fielded]
        return current_value(self.team.edition, self.team.roster, self.team.staff, assets)

    @property
    def full_value(self) -> int:
        assets = [player.asset(available=True) for player in self.regulars + self.retired]
        return team_value(self.team.edition, self.team.roster, self.team.staff, assets)

    @property
    def spent(self) -> int:
        return sum(hire.price for hire in self.hires)

    @property
    def wallet(self) -> Wallet:
        return Wallet(self.value, self.team.treasury - self.promised, self.spent, self.petty_cash)

    @property
    def allowance(self) -> Allowance:
        return allowance(self.team.edition, self.wallet, self.opponent.wallet)

    @property
    def left_to_spend(self) -> int:
        return self.allowance.total - self.spent

    @property
    def paid(self) -> int:
        return self.allowance.paid(self.spent)

    @property
    def shopper(self) -> Shopper:
        team, players = self.team, [player.position for player in self.fielded]
        limits = self.most_players, self.allowance.total
        return Shopper(team.catalogue, team.roster, team.hiring_keys, players, *limits, self.hires)

    @property
    def purchases(self) -> list[Purchase]:
        return list(purchases(self.team, self.hires, contested(self.team.catalogue, self.hires, self.opponent.hires)))

    @property
    def problems(self) -> list[str]:
        """Say what is wrong with its hires, now that the line-ups or the other team's spending may have changed."""
        if not self.hires:
            return []
        found = [f"{self.team} · {objection_words(self.team, one)}" for one in objections(self.shopper)]
        return found + ([overspent_words(self.team, -self.left_to_spend)] if self.left_to_spend < 0 else [])

    @property
    def prayers(self) -> tuple[str, ...]:
        return tuple(one.key for one in self.answered)

    @property
    def prayer_list(self) -> list[Prayer]:
        return list(map(self.team.catalogue.prayer, self.prayers))

    @property
    def lapsed_prayers(self) -> list[Prayer]:
        return [self.team.catalogue.prayer(one.key) for one in self.lapsed]

    @property
    def prayer_rows(self) -> list[tuple[Answered, Prayer]]:
        return list(zip(self.answered, self.prayer_list, strict=True))

    @property
    def prayers_due(self) -> int:
        """Count those that it has bought, or that the gap still gives it."""
        return min(self.bought(Does.PRAYER) + self.allowance.prayers, len(self.team.catalogue.prayers))

    @property
    def prayers_to_roll(self) -> list[int]:
        rolled = {one.nth for one in self.answered if not one.won}
        return [nth for nth in range(1, self.prayers_due + 1) if nth not in rolled]

    @property
    def next_won_prayer(self) -> int:
        return free_number(one.nth for one in self.answered if one.won)

    def bought(self, *does: Does) -> int:
        return sum(hire.does in does for hire in self.hires)

    @property
    def typed_inducements(self) -> int:
        return sum(hire.role is HireRole.INDUCEMENT and not hire.item for hire in self.hires)

    @property
    def medics(self) -> list[Medic]:
        edition = self.team.edition
        guessed = self.typed_inducements * (edition.typed_inducements_heal and self.team.roster.apothecary)
        known = medics_of(edition, self.hires, has_apothecary=self.team.apothecary)
        return known + [hired_medic(edition, Does.APOTHECARY)] * guessed

    @property
    def lineup(self) -> Lineup:
        return Lineup(
            playing=shirts_of(self.playing),
            absent=shirts_of(self.absent),
            staff=self.team.staff,
            treasury=self.team.treasury,
            value=self.value,
            hires=self.hires,
            petty_cash=self.petty_cash,
            paid=self.paid,
            prayers=self.prayers,
            won_prayers=sum(one.won for one in self.answered),
        )


def shirts_of(players: Iterable[Player]) -> tuple[Shirt, ...]:
    return tuple(Shirt(player.pk, player.number, player.name, player.card) for player in players)


def free_number(taken: Iterable[int], lowest: int = 1) -> int:
    taken = set(taken)
    return next(number for number in count(lowest) if number not in taken)


def stand_in_id(side: int, slot: int) -> int:
    """Return the id that a journeyman goes by until a tap or the filing gives him a row."""
    return -(100 * side + slot)


def known_id(squads: Iterable[Squad], pk: int) -> int:
    """A page may still call a journeyman by his stand-in id."""
    ids = {stand_in_id(squad.side, player.slot): player.pk for squad in squads for player in squad.journeymen}
    return ids.get(pk, pk)


def _facing(squads: list[Squad]) -> list[Squad]:
    squads[0].opponent, squads[1].opponent = squads[1], squads[0]
    return squads


def _as_fielded(team: Team, lineup: Lineup, players: dict[int, Player]) -> None:
    """Give the rows, in memory, what the line-up says of them."""
    for shirt in lineup.books:
        if shirt.player < 0:  # In the preview of a correction.
            players[shirt.player] = Player(pk=shirt.player, team=team, role=HireRole.JOURNEYMAN)
        card = asdict(shirt.card) if shirt.card else {}
        vars(players[shirt.player]).update(card, number=shirt.number, name=shirt.name)
    if lineup.staff:
        vars(team).update(asdict(lineup.staff), treasury=lineup.treasury, apothecary=bool(lineup.staff.apothecary))


def filed_squads(fixture: Fixture, filed: MatchSheet) -> list[Squad]:
    teams, lineups = teams_under(fixture, filed), filed.lineups
    players = players_among(teams, (shirt.player for lineup in lineups for shirt in lineup.books))
    squads = []
    for side, (team, lineup) in enumerate(zip(teams.values(), lineups, strict=True)):
        _as_fielded(team, lineup, players)
        playing, absent = ([players[shirt.player] for shirt in shirts] for shirts in (lineup.playing, lineup.absent))
        squads.append(Squad(side, team, playing, absent, lineup.hires, lineup.petty_cash, answered=_answered(lineup)))
    return _facing(squads)


def _answered(lineup: Lineup) -> tuple[Answered, ...]:
    first_won = len(lineup.prayers) - lineup.won_prayers
    before = (Answered(key, nth) for nth, key in enumerate(lineup.prayers[:first_won], 1))
    return (*before, *(Answered(key, nth, won=True) for nth, key in enumerate(lineup.prayers[first_won:], 1)))


def drafted_squads(
    draft: Draft, teams: list[Team], players: dict[int, Player], rules: HouseRules, tapped: Collection[int | None]
) -> list[Squad]:
    """The rows of `players` are taken back, in memory, to the day of the match."""
    today = {player.pk for player in players.values() if player.on_books}
    sheets = {sheet.side: sheet for sheet in draft.report.team_sheets.all()}
    books, out = _as_settled(draft, teams, players) if draft.corrects else _on_the_day(draft, teams, players)
    hired = [HIRES.validate_python(sheets[side].hires) if side in sheets else () for side in (0, 1)]
    squads = []
    here = draft.fixture.pk
    listed = today | books
    concerned = [player for pk, player in players.items() if pk in listed or player.fixture_id == here]
    for side, team in enumerate(teams):
        sheet = sheets.get(side) or TeamSheet()
        own = [player for player in concerned if player.team_id == team.pk]
        guest_here = [player for player in own if player.fixture_id == here]
        spare = [player for player in own if player.pk in today and player.pk not in books and player not in guest_here]
        for player in spare:
            player.hired = True
        regulars = [
            player for player in own if player.pk in books or (player.pk in sheet.brought_in and player in spare)
        ]
        retired = [] if draft.corrects else [player for player in regulars if player.retired]
        regulars = [player for player in regulars if player not in retired]
        away = {*out, *sheet.left_out}
        absent = [player for player in regulars if player.pk in away]
        playing = [player for player in regulars if player.pk not in away]
        hires = hired[side]
        lost = contested(team.catalogue, hires, hired[1 - side])
        guests = [players[hire.player] for hire in hires if hire.player and hire.key not in lost]
        squad = Squad(side, team, playing, absent, hires, sheet.petty_cash, retired, out, spare, sheet.edits)
        squad.answered, squad.most_players = PRAYERS.validate_python(sheet.prayers), rules.most_players
        squad.promised = part.promised(draft.unsettled, team)
        called = [player for player in guest_here if player.is_journeyman]
        matter = [player for player in called if player.pk in tapped] + [
            player for player in called if player.pk in today
        ]
        chosen = {int(slot): key for slot, key in sheet.journeymen.items()}
        needed = max(rules.fielded - len(playing), 0) + sum(hire.rookies for hire in hires)
        wanted = _slots(needed, matter, chosen, team.roster.linemen[0].key)
        taken = [player.number for player in regulars + retired + ([] if draft.corrects else spare)]
        playing += _journeymen(draft.fixture, squad, called, wanted, taken) + guests
        squads.append(squad)
    _facing(squads)
    for squad in squads:
        if squad.answered and not draft.corrects:  # Those that the gap no longer gives have lapsed.
            squad.lapsed = tuple(one for one in squad.answered if not one.won and one.nth > squad.prayers_due)
            squad.answered = tuple(one for one in squad.answered if one not in squad.lapsed)
    return squads


def _as_settled(draft: Draft, teams: list[Team], players: dict[int, Player]) -> tuple[set[int], set[int]]:
    """A correction starts from the line-ups that were filed, whatever has happened to the rosters since."""
    rewind_to(teams, draft.place)
    rewind_to(players.values(), draft.place)
    books = set()
    for team, lineup in zip(teams, part.read(draft.corrects).lineups if draft.corrects else (), strict=True):
        _as_fielded(team, lineup, players)
        books |= {shirt.player for shirt in lineup.books if players[shirt.player].hired}
    return books, set()


def _on_the_day(draft: Draft, teams: list[Team], players: dict[int, Player]) -> tuple[set[int], set[int]]:
    """Find who is on the books, and who is out. Sitting out an earlier match counts even before it settles."""
    for team_id, place in _overtaken(draft).items():
        keep = partial(_precedes, draft, place)
        rewind([team for team in teams if team.pk == team_id], keep)
        rewind([player for player in players.values() if player.team_id == team_id], keep)
    served = part.sitting_out(draft.unsettled)
    out = {pk for pk, player in players.items() if player.is_out(draft.played_at) and (player.dead or pk not in served)}
    books = {pk for pk, player in players.items() if player.hired and not (player.left or (player.dead and pk in out))}
    return books, out


def _overtaken(draft: Draft) -> dict[int, int]:
    """Map each team whose history has gone past this match to the place in the ledger where it did."""
    teams = draft.fixture.competitors
    team = "revision__fixture__sides__competitor"
    if draft.place:
        return {competitor.pk: draft.place for competitor in teams}
    if draft.is_next:
        return {}
    later = Settlement.objects.played().filter(state=Settlement.State.DONE, revision__played_at__gt=draft.played_at)
    return dict(later.filter(**{f"{team}__in": teams}).values_list(team).annotate(Min("place")))


def _precedes(draft: Draft, place: int, entry: Entry) -> bool:
    if entry.revision_id is None:
        return entry.position < place
    return entry.happened_at <= draft.played_at


def _journeymen(
    fixture: Fixture, squad: Squad, called: list[Player], wanted: dict[int, str], taken: list[int]
) -> list[Player]:
    """Fill each slot with the row that its journeyman has, or with a stand-in. Nobody shares a number."""
    rows = {(player.slot, player.position_key): player for player in sorted(called, key=lambda player: player.pk)}
    journeymen = [rows.get((slot, key)) or _stand_in(fixture, squad, slot, key) for slot, key in sorted(wanted.items())]
    for journeyman in journeymen:
        if journeyman.number in (0, *taken):
            worn = [*taken, *(player.number for player in journeymen)]
            journeyman.is_renumbered = True
            journeyman.number = free_number(worn, max(taken, default=0) % 99 + 1)
    return journeymen


def _stand_in(fixture: Fixture, squad: Squad, slot: int, position: str) -> Player:
    place = {"team": squad.team, "fixture_id": fixture.pk, "slot": slot, "role": HireRole.JOURNEYMAN}
    return Player(id=stand_in_id(squad.side, slot), number=0, position_key=position, **place)


def _slots(needed: int, matter: list[Player], chosen: dict[int, str], default: str) -> dict[int, str]:
    """When fewer journeymen are needed than before, those who `matter` to the report stay."""
    slots = dict.fromkeys([*(player.slot for player in matter), *sorted(chosen), *range(1, needed + 1)])
    return {slot: chosen.get(slot, default) for slot in list(slots)[:needed]}


def enlist(squads: Iterable[Squad]) -> dict[int, int]:
    """Give each journeyman a row. Returns their ids by stand-in id. The caller holds the league's lock."""
    ids = {}
    changed = set()
    for squad in squads:
        for journeyman in squad.journeymen:
            if journeyman.pk < 0:
                journeyman.pk = None
                journeyman.save()
                changed.add(squad.team.league_id)
            elif journeyman.is_renumbered:
                Player.objects.filter(pk=journeyman.pk, hired=False).update(number=journeyman.number)
                changed.add(squad.team.league_id)
            ids[stand_in_id(squad.side, journeyman.slot)] = journeyman.pk
    for pk in changed:
        renew_version(League(pk=pk))
    return ids
