"""An example Mordheim campaign: four warbands, a few battles, and all that follows from them."""

from collections.abc import Sequence
from datetime import timedelta

from accounts.models import User
from leagues.access import Actor
from leagues.models import Format, League, Role, Stage
from leagues.models.league import new_token
from leagues.reports.drafts import open_draft
from leagues.services import fixtures, people, reports, seasons
from leagues.services.drafts import Edit, save_values
from leagues.services.leagues import found_league
from ledger.clock import as_of
from ledger.dice import chance
from warbands.decisions.pending import matters
from warbands.decisions.situation import WarbandSituation
from warbands.decisions.steps import Reply
from warbands.entries.books import books_of
from warbands.models import CampaignRules, Warband
from warbands.plugin import MORDHEIM
from warbands.report.muster import MusterSection
from warbands.rules.battle import Fall
from warbands.services import battles, deciding, recruiting, trading
from whistlebook.examples import cast
from whistlebook.examples.play import evening

DAYS = 7

# Each battle's warbands, the winner first; then who falls: a side, his rank among those present, and his typed dice.
Mishap = tuple[int, int, dict[str, str]]
BATTLES: Sequence[tuple[tuple[int, ...], Sequence[Mishap]]] = (
    ((0, 1), [(1, 1, {"serious-1": "32"}), (1, -1, {}), (0, -1, {"henchman-1": "1"})]),
    ((2, 3), [(1, 0, {"serious-1": "13"}), (0, 2, {"serious-1": "56"}), (1, -1, {})]),
    ((3, 0), [(1, 2, {"serious-1": "16", "multiple_injuries-1": "2", "serious-2": "22", "serious-3": "64"})]),
    ((0, 1, 2), [(1, 2, {"serious-1": "61"}), (2, 1, {"serious-1": "65"}), (0, 1, {"serious-1": "35"}), (2, -1, {})]),
)


def decide(boss: Actor, warband: Warband, keys: Sequence[str]) -> None:
    """Every matter of these kinds, with the server's dice and choices made by lot."""
    while matter := next(
        (matter for matter in matters(WarbandSituation(books_of(warband))) if matter.key in keys), None
    ):
        progress = deciding.run(matter)
        options = progress.options[:1] if matter.key == "upkeep" else progress.options
        reply = Reply(progress.question, chance().choice(options) if options else "", roll=not options)
        deciding.decide(Actor.of(warband.coach.user, boss.league), warband, matter.key, matter.subject, reply)


def found(boss: Actor, name: str, faction: str, coach: str, roster: Sequence[tuple[str, str, int, str]]) -> Warband:
    member = people.join(User.objects.get(username=coach), people.invite(boss, Role.COACH))
    actor = Actor(boss.league, member.user, member)
    warband = recruiting.found(actor, name, faction, member, roster[0][1])
    for index, (profile, its_name, count, gear) in enumerate(roster):
        pk = recruiting.recruit(actor, warband, profile, name=its_name, count=count) if index else None
        for item in gear.split():
            trading.buy(actor, warband, item, pk or warband.warriors.get().pk)
    decide(boss, warband, ["spell"])
    return warband


def _arrange(boss: Actor, warbands: Sequence[Warband]) -> int:
    return fixtures.arrange(boss, boss.league.seasons.latest("pk").rounds.get(), warbands, Stage.LEAGUE).pk


def fight(boss: Actor, warbands: Sequence[Warband], mishaps: Sequence[Mishap], days_ago: int) -> None:
    pk = _arrange(boss, warbands)
    fixture, when = boss.league.fixtures.with_details().get(pk=pk), evening(boss.league, -days_ago)
    filer, *others = (Actor.of(warband.coach.user, boss.league) for warband in warbands)
    battles.roll_old_wounds(filer, fixture)
    hosts = MusterSection.of(open_draft(fixture)).hosts
    for side, rank, dice in mishaps:
        culprit = chance().choice(hosts[0 if side else 1].present[:3]).fighter.id
        battles.tap(filer, fixture, new_token(), Fall(hosts[side].present[rank].fighter.id, culprit, dice))
    values = {"won_by": "0", "played_at": when.strftime("%Y-%m-%dT%H:%M")}
    save_values(filer, fixture, Edit(new_token(), values, {}))
    revision = reports.file_report(filer, fixture, open_draft(fixture).score)
    for coach in others:
        reports.approve(coach, fixture, revision.number)


def campaign(commissioner: User) -> None:
    """The last battle's sequence is left for its coaches."""
    with as_of(evening(League(), -DAYS * (len(BATTLES) + 1))):
        league = League(name="Les Cendres de la Comète", game_key=MORDHEIM, time_zone="Europe/Paris", is_example=True)
        boss = found_league(commissioner, league, [CampaignRules()])
        people.join(User.objects.get(username=cast.DEMO_ACCOUNTS["auditor"]), people.invite(boss, Role.AUDITOR))
        warbands = [found(boss, *warband) for warband in cast.WARBANDS]
        deadline = league.today() + timedelta(days=60)
        seasons.draw_season(boss, str(deadline.year), warbands, deadline, DAYS, seasons.Shape(Format.OPEN))
    for left, (sides, mishaps) in zip(range(len(BATTLES), 0, -1), BATTLES, strict=True):
        fighting = [warbands[side] for side in sides]
        with as_of(evening(league, -DAYS * left) + timedelta(hours=2)):
            fight(boss, fighting, mishaps, DAYS * left)
            for warband in fighting if left > 1 else ():
                decide(boss, warband, ["advance", "explore", "wyrdstone", "upkeep"])
    _arrange(boss, [warbands[0], warbands[3]])
