"""Between seasons the commissioner opens a break, in which each team heals and is hired again."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from leagues.access import Actor, require
from leagues.conflicts.outlook import matches_of
from leagues.errors import Refused
from leagues.models import Entrant, Revision
from leagues.reports.between_matches import last_match
from leagues.services.dice import rolling
from leagues.services.writing import writing
from ledger.history import histories, history
from ledger.models import Cause
from ledger.posting import effect, post
from teams.entries import kinds
from teams.entries.funds import funding_results, funds_from
from teams.models import HouseRules, Player, Team
from teams.queries import teams_of
from teams.report import sheet as part
from teams.rules.building import Brief, Kept, Plan, cost
from teams.rules.editions import RULINGS
from teams.rules.redraft import Funds, heals, price_to_keep
from teams.services.dealing import dealing, post_deal
from teams.services.mistakes import close_last_match
from teams.services.rosters import captain_of, hiring, new_players, require_legal, staff_changes


def open_break(actor: Actor, teams: Iterable[Team], *, redraft: bool = True) -> None:
    ids = [team.pk for team in teams]
    require(all(actor.runs(team.league_id) for team in teams))
    with writing(actor.league):
        if HouseRules.objects.get(league=actor.league).edition.redraft is None:
            raise Refused(_("This edition has no redraft."))
        idle = Team.objects.filter(pk__in=ids, to_heal=False, to_redraft=False)
        opening = kinds.BreakOpening(redraft=redraft)
        post_deal(actor, [effect(team, kinds.BREAK_OPENED, 0, opening) for team in idle], Cause.REDRAFT)


def withdraw(actor: Actor, team: Team) -> None:
    require(actor.runs(team.league_id))
    with writing(actor.league):
        team.refresh_from_db()
        if team.to_heal or team.to_redraft:
            post_deal(actor, [effect(team, kinds.BREAK_WITHDRAWN)], Cause.REDRAFT)


def lapse(revision: Revision) -> None:
    """A break cannot be kept for later: it ends with the team's first match of a new season."""
    fixture = revision.fixture
    for team in (team for team in teams_of(fixture).values() if team.to_heal or team.to_redraft):
        if all(match.season_id != fixture.round.season_id for match in matches_of(team)):
            post(fixture.league_id, [effect(team, kinds.BREAK_WITHDRAWN)], Cause.REDRAFT, None)


def heals_first(team: Team) -> bool:
    return team.edition.redraft is not None and team.edition.redraft.heals_first


def heals_next(team: Team) -> bool:
    return team.to_heal and (heals_first(team) or not team.to_redraft)


def redrafts_next(team: Team) -> bool:
    return team.to_redraft and not heals_next(team)


def has_played_since_resting(team: Team) -> bool:
    last = last_match(team)
    rests = (entry for entry in (history(team) if last else ()) if entry.kind == kinds.TEAM_RESTED)
    return last is not None and all(rest.pk < (last.place or 0) for rest in rests)


@dataclass(frozen=True)
class Ill:
    """An ill may heal. It is a niggling injury, a retired player's lost characteristic, or a Hatred."""

    player: Player
    nth: int
    ill: str
    of: str = ""

    @property
    def question(self) -> str:
        return f"healing-{self.player.pk}-{self.nth}"


def ills(team: Team) -> Iterator[Ill]:
    for player in team.players.on_books():
        found = [("niggling", "")] * player.niggling
        found += [("stat", stat) for stat, step in player.changes if step < 0 and player.retired]
        found += [("hatred", keyword) for keyword in player.hatreds]
        yield from (Ill(player, nth, *ill) for nth, ill in enumerate(found, 1))


def heal(actor: Actor, team: Team, typed: Mapping[str, int]) -> None:
    with dealing(actor, team):
        rules = team.edition.redraft
        if not (team.to_heal and rules):
            return
        if not heals_next(team):
            raise Refused(_("Under these rules, a team is hired again before it heals."))
        close_last_match(actor, team)
        nth = 1 + sum(entry.kind == kinds.TEAM_RESTED for entry in history(team))
        effects = [effect(team, kinds.TEAM_RESTED)]
        for player in team.players.on_books():
            effects.append(effect(player, kinds.RESTED, 0, kinds.SeasonRest(was_out=not player.is_available)))
        with rolling(actor.league, f"team:{team.pk}/healing:{nth}", typed) as dice:
            for ailment in ills(team):
                healed = heals(dice, ailment.question, apothecary=team.apothecary and ailment.ill != "hatred")
                niggles = ailment.ill == "stat" and rules.healing_leaves_niggling
                rolled = kinds.HealingRoll(heals=healed, ill=ailment.ill, of=ailment.of, leaves_niggling=niggles)
                effects.append(effect(ailment.player, kinds.HEALING, 0, rolled, throws=dice.throws[-1:]))
        post_deal(actor, effects, Cause.REDRAFT)


def funds(team: Team) -> Funds:
    """The matches that count are those settled since its last redraft."""
    rules = HouseRules.objects.get(league=team.league_id)
    since = max((entry.pk for entry in history(team) if entry.kind == kinds.REDRAFTED), default=0)
    results = funding_results(team, histories(Entrant.objects.filter(competitor=team)))
    results = [entry for entry in results if entry.position > since]
    return funds_from(team.edition, rules.budget, team.treasury, results, rules.redraft_cap)


def redraft_brief(team: Team, had: Funds) -> Brief:
    brief = HouseRules.objects.get(league=team.league_id).brief(team.roster)
    return replace(brief, budget=had.budget, buys_fans=False)


def keepable(team: Team) -> dict[Player, Kept]:
    seasons = {
        (shirt.player, match.season_id)
        for match in matches_of(team)
        for lineup in part.read(match.sheet).lineups
        for shirt in lineup.books
    }
    served = Counter(player for player, _season in seasons)
    return {
        player: Kept(player.position, price_to_keep(player.value, served[player.pk]), player.captain)
        for player in team.players.on_books()
    }


def redraft(actor: Actor, team: Team, keep: Collection[int], plan: Plan) -> None:
    """`plan` gives the new players and the staff. Those who are not kept leave, and their careers stay on record."""
    with dealing(actor, team):
        if not redrafts_next(team):
            raise Refused(_("This team has no redraft to make now."))
        close_last_match(actor, team)
        offers = keepable(team)
        had = funds(team)
        brief = redraft_brief(team, had)
        kept = {player: offer for player, offer in offers.items() if player.pk in keep}
        plan = replace(plan, kept=tuple(kept.values()), staff=replace(plan.staff, fans=team.fans))
        require_legal(brief, plan)
        hired = new_players(team, plan.hires, (player.number for player in kept))
        captain = captain_of(hired, plan)
        staff = staff_changes(team.staff, plan.staff)
        budget = kinds.RedraftBudget(
            budget=had.budget, base=had.base, treasury=had.treasury, cap=had.cap, rulings=RULINGS, **staff
        )
        released = kinds.PlayerDeparture(why=kinds.RELEASED)
        effects = [
            effect(team, kinds.REDRAFTED, brief.budget - cost(brief, plan) - team.treasury, budget),
            *(effect(player, kinds.KEPT, 0, kinds.Retention(price=offer.price)) for player, offer in kept.items()),
            *(effect(player, kinds.LEFT, 0, released) for player in offers if player not in kept),
            *(hiring(player, captain=player is captain) for player in hired),
        ]
        post_deal(actor, effects, Cause.REDRAFT)
