"""A squad is one team in one match: who plays, what it has hired, and what that costs."""

from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass, field, replace
from itertools import count

from django.utils.functional import cached_property
from django.utils.translation import gettext as _
from pydantic import TypeAdapter

from leagues.models import Fixture, League
from leagues.services.writing import renew_version
from leagues.utils.formatting import gold
from teams.models import Player, Team
from teams.queries import players_among, teams_under
from teams.report import sheet as part
from teams.report.purchases import Purchase, objection_words, overspent_words, purchases
from teams.rules.building import MOST_PLAYERS
from teams.rules.events import Hire, HireRole, Lineup, MatchSheet, Shirt, price_of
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
    unsettled: Callable[[], list[Fixture]] = list  # Loads the teams' other filed matches, if this one is a draft.
    spent_since: int = 0  # How much less its treasury holds today than on the day of the match.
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
        return price_of(self.hires)

    @property
    def wallet(self) -> Wallet:
        return Wallet(self.value, self.team.treasury, self.spent, self.petty_cash)

    @property
    def allowance(self) -> Allowance:
        return allowance(self.team.edition, self.wallet, self.opponent.wallet)

    @cached_property
    def promised(self) -> int:
        """Add up the gold that its other matches will take for inducements, once they are settled."""
        return part.promised(self.unsettled(), self.team)

    @property
    def means(self) -> Allowance:
        """Give its allowance without the gold that has gone, or will go, elsewhere."""
        wallet = replace(self.wallet, treasury=self.team.treasury - self.spent_since - self.promised)
        return allowance(self.team.edition, wallet, self.opponent.wallet)

    @property
    def budget(self) -> int:
        return self.means.total

    @property
    def left_to_spend(self) -> int:
        return self.budget - self.spent

    @property
    def paid(self) -> int:
        return self.allowance.paid(self.spent)

    @property
    def shopper(self) -> Shopper:
        team, players = self.team, [player.position for player in self.fielded]
        limits = self.most_players, self.budget
        return Shopper(team.catalogue, team.roster, team.hiring_keys, players, *limits, self.hires)

    @property
    def purchases(self) -> list[Purchase]:
        return list(purchases(self.team, self.hires, contested(self.team.catalogue, self.hires, self.opponent.hires)))

    @cached_property
    def problems(self) -> list[str]:
        """Say what is wrong with its hires, now that the line-ups or the other team's spending may have changed."""
        if not self.hires:
            return []
        found = [f"{self.team} · {objection_words(self.team, one)}" for one in objections(self.shopper)]
        return found + ([self._overspent] if self.left_to_spend < 0 else [])

    @property
    def _overspent(self) -> str:
        way_out = _("Remove an inducement. If the team did pay, a commissioner can adjust its treasury.")
        return " ".join([overspent_words(self.team, -self.left_to_spend), *self.withheld, way_out])

    @property
    def withheld(self) -> list[str]:
        """Say why some of its treasury cannot be spent."""
        reasons = [
            (self.promised, _("%(gold)s of its treasury is kept for a match that is not settled yet.")),
            (self.spent_since, _("%(gold)s of that day’s treasury has been spent since.")),
        ]
        return [words % {"gold": gold(amount)} for amount, words in reasons if amount]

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
        guessed = self.typed_inducements * (edition.hires_are_typed and self.team.roster.apothecary)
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


def facing(squads: list[Squad]) -> list[Squad]:
    squads[0].opponent, squads[1].opponent = squads[1], squads[0]
    return squads


def as_fielded(team: Team, lineup: Lineup, players: dict[int, Player]) -> None:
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
        as_fielded(team, lineup, players)
        playing, absent = ([players[shirt.player] for shirt in shirts] for shirts in (lineup.playing, lineup.absent))
        squads.append(Squad(side, team, playing, absent, lineup.hires, lineup.petty_cash, answered=_answered(lineup)))
    return facing(squads)


def _answered(lineup: Lineup) -> tuple[Answered, ...]:
    first_won = len(lineup.prayers) - lineup.won_prayers
    before = (Answered(key, nth) for nth, key in enumerate(lineup.prayers[:first_won], 1))
    return (*before, *(Answered(key, nth, won=True) for nth, key in enumerate(lineup.prayers[first_won:], 1)))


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
