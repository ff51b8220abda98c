from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, replace

from django.utils.translation import gettext as _

from leagues.access import Actor
from leagues.errors import Refused
from leagues.journal.kinds import ROSTER_RENAMED
from leagues.journal.recording import record_change
from leagues.models import Member
from leagues.models.content import version_at
from leagues.reports.between_matches import has_played
from leagues.services import competitors
from leagues.services.writing import writing
from ledger.history import histories, history
from ledger.models import Cause, Entry
from ledger.posting import effect, reversal
from teams.entries import kinds
from teams.models import HouseRules, Player, Team
from teams.models.catalogues import RulesOfTheDay, catalogue_of
from teams.report.squads import free_number
from teams.rules.building import Brief, Plan, Staff, cost, problems
from teams.rules.rosters import Position, in_shirt_order
from teams.rules.starters import CAPTAIN_SKILL, starter
from teams.services.affiliations import choose, picking
from teams.services.dealing import dealing, post_deal, require_room
from teams.terms import problem_words

HIGHEST_NUMBER = 99


def require_legal(brief: Brief, plan: Plan) -> None:
    if found := [problem_words(brief.roster, problem) for problem in problems(brief, plan)]:
        raise Refused(" ".join(found))


def new_players(team: Team, positions: Iterable[Position], taken: Iterable[int] = ()) -> list[Player]:
    """Create players with the lowest free numbers, the specialists first."""
    numbers = list(taken)
    players = []
    for position in in_shirt_order(positions):
        numbers.append(free_number(numbers))
        players.append(Player(team=team, number=numbers[-1], position_key=position.key))
    require_room(team, len(players))
    return Player.objects.bulk_create(players)


def hiring(player: Player, *, captain: bool = False, paid: int | None = None) -> Entry:
    skills = [CAPTAIN_SKILL] if captain else []
    price = player.position.cost if paid is None else paid
    return effect(player, kinds.HIRED, 0, kinds.PlayerHiring(cost=price, skills=skills))


def captain_of(players: Sequence[Player], plan: Plan) -> Player | None:
    """Pick the present captain if he fits, or else the first player of that position."""
    fitting = [player for player in players if player.position_key == plan.captain]
    return max(fitting, key=lambda player: player.captain, default=None)


def staff_changes(before: Staff, after: Staff) -> dict[str, int]:
    return {item: count - getattr(before, item) for item, count in asdict(after).items()}


def enter_team(
    actor: Actor, name: str, race: str, coach: Member, plan: Plan | None = None, affiliation: str = ""
) -> Team:
    """Without a plan, the roster is ready-made. A team that has a league or god to pick may do so later."""
    with writing(actor.league):
        rules = HouseRules.objects.get(league=actor.league)
        if race not in rules.races:
            raise Refused(_("This race is not allowed in this league."), "race")
        team = Team(name=name, race=race, edition_key=rules.edition_key)
        competitors.admit(actor, team, coach)
        edition = rules.edition
        brief = rules.brief(team.roster)
        plan = plan or starter(brief).plan(edition)
        require_legal(brief, plan)
        players = new_players(team, plan.hires)
        captain = captain_of(players, plan)
        bought = kinds.StartingRoster(players=len(players), **staff_changes(Staff(fans=edition.fans), plan.staff))
        equipped = effect(team, kinds.EQUIPPED, -cost(brief, plan), bought)
        founded = effect(team, kinds.FOUNDED, brief.budget, kinds.StaffChanges(fans=edition.fans))
        picked = [picking(team, affiliation)] if affiliation else []
        hirings = [hiring(player, captain=player is captain) for player in players]
        post_deal(actor, [founded, *picked, equipped, *hirings], Cause.CREATION)
    team.refresh_from_db()
    return team


def present_plan(team: Team) -> Plan:
    players = list(team.players.on_books())
    captain = next((player.position_key for player in players if player.captain), None)
    return Plan(tuple(player.position for player in players), team.staff, captain=captain)


def _paid_for_players(team: Team) -> dict[Player, int]:
    """Give what each player cost, in the order in which a rebuilding keeps them: those with a name first."""
    players = sorted(team.players.on_books(), key=lambda player: (not player.name, player.number))
    prices = {
        pk: kinds.HIRED.read(entry).cost
        for pk, career in histories(players).items()
        for entry in career
        if entry.kind == kinds.HIRED
    }
    return {player: prices[player.pk] for player in players}


def _paid_for_rerolls(team: Team) -> list[int]:
    """Give each re-roll's price on the day when the team got it. The latest is the first to go."""
    gains: list[Entry] = []
    for entry in history(team):
        step = kinds.STAFFED.read(entry).rerolls  # Entries of several kinds have it.
        gains = gains + [entry] * step if step >= 0 else gains[:step]
    prices = {}
    for entry in set(gains):
        then = RulesOfTheDay(version_at(team.league, entry.posted_at))
        prices[entry] = catalogue_of(team.edition_key, team.content_version, then).rosters[team.race].reroll_cost
    return [prices[entry] for entry in gains]


def rebuilding_brief(team: Team) -> Brief:
    """All that it has can be kept or traded back at the price that it paid. What it adds is at today's."""
    paid = defaultdict(list)
    for player, price in _paid_for_players(team).items():
        paid[player.position_key].append(price)
    brief = replace(
        HouseRules.objects.get(league=team.league_id).brief(team.roster),
        paid=dict(paid),
        paid_for_rerolls=_paid_for_rerolls(team),
    )
    return replace(brief, budget=team.treasury + cost(brief, present_plan(team)))


def rebuild(actor: Actor, team: Team, plan: Plan, affiliation: str = "") -> None:
    """Players who stay keep their names and numbers. With no `affiliation`, its league or god stays too."""
    with dealing(actor, team):
        if has_played(team):
            raise Refused(_("This team has played, so it now changes by hiring and firing."))
        brief = rebuilding_brief(team)
        require_legal(brief, plan)
        wanted = Counter(position.key for position in plan.hires)
        kept = list[Player]()
        dropped = list[Player]()
        paid = _paid_for_players(team)
        for player in paid:
            (kept if wanted[player.position_key] > 0 else dropped).append(player)
            wanted[player.position_key] -= 1
        positions = (team.roster.positions[key] for key in (+wanted).elements())
        hired = new_players(team, positions, (player.number for player in kept))
        captain = captain_of(kept + hired, plan)
        reappointed = [player for player in kept if player.captain != (player is captain)]
        past = histories(dropped + reappointed)
        effects = [reversal(entry) for career in past.values() for entry in career if entry.kind == kinds.HIRED]
        effects += [hiring(player, captain=player is captain, paid=paid.get(player)) for player in reappointed + hired]
        if effects or plan.staff != team.staff:
            staff = kinds.StaffChanges(**staff_changes(team.staff, plan.staff))
            rebuilt = effect(team, kinds.REBUILT, brief.budget - cost(brief, plan) - team.treasury, staff)
            post_deal(actor, [rebuilt, *effects], Cause.CREATION)
        if affiliation:
            choose(actor, team, affiliation)


def name_team(
    actor: Actor,
    team: Team,
    name: str,
    player_names: Mapping[int, str],
    coach: Member | None = None,
    numbers: Mapping[int, int] | None = None,
) -> None:
    """Names and numbers are labels: they need no entry, and filed reports keep the ones they were filed with."""
    numbers = numbers or {}
    with writing(actor.league):
        competitors.rename(actor, team, name)
        competitors.hand_to(actor, team, coach or team.coach)
        players = list(team.players.all())
        renumbered = [player for player in players if numbers.get(player.pk, player.number) != player.number]
        changed = []
        for player in players:
            former = {"name": player.name, "number": player.number}
            player.name = player_names.get(player.pk, player.name)
            player.number = numbers.get(player.pk, player.number)
            if record_change(actor, ROSTER_RENAMED, player, former, {"name": player.name, "number": player.number}):
                changed.append(player)
        worn = Counter(player.number for player in players if player.on_books)
        for player in renumbered:
            if worn[player.number] > 1:
                words = _("Two players cannot both wear number %(number)s.")
                raise Refused(words % {"number": player.number}, f"number_{player.pk}")
        Player.objects.bulk_update(changed, ["name", "number"], batch_size=200)
