"""An example tournament in each system of duel: the semi-finals are fought, and the final waits."""

from collections.abc import Sequence
from datetime import timedelta
from itertools import count

from accounts.models import User
from duels.models import DuelRules
from duels.plugin import DUELS
from duels.report.bout import BoutSection
from duels.rules.bout import FighterSheet, Ground, System
from duels.rules.martial import sheet as martial
from duels.rules.martial.tables import MOVES, Effect
from duels.rules.oeil_noir import sheet as oeil_noir
from duels.rules.script import YIELD, MoveChoice, MovePick
from duels.services import bouts, fighters
from leagues.access import Actor
from leagues.models import Fixture, Format, League, Role
from leagues.models.league import new_token
from leagues.reports.drafts import open_draft
from leagues.services import people, reports, seasons
from leagues.services.drafts import Edit, save_values
from leagues.services.leagues import found_league
from ledger.clock import as_of
from ledger.dice import chance
from whistlebook.examples import cast
from whistlebook.examples.play import evening

DAYS = 7
GENTLE = (Effect.TRAVEL, Effect.HOLD, Effect.SHOVE, Effect.DISARM)
MOST_TAPS = 16  # Then whoever is the worse for it yields.


def _hero(calling: str, figures: Sequence[int], weapon: str, armour: str, missile: str = "") -> oeil_noir.Hero:
    return oeil_noir.Hero(dict(zip(oeil_noir.STATS, figures, strict=True)), calling, weapon, armour, missile=missile)


def _agent(figures: Sequence[int], *arts: str) -> martial.Agent:
    stats = dict(zip((*martial.STATS, *martial.LEVELS), figures, strict=True))
    return martial.Agent(stats, arts, blade="fencing" in arts)


HEROES: dict[str, FighterSheet] = {
    "Aldric de Sombreval": _hero("warrior", (13, 9, 10, 11, 13), "two-handed-sword", "leather"),
    "Brunna Fend-l’Enclume": _hero("dwarf", (11, 10, 8, 12, 13), "axe", "padded", "throwing-axe"),
    "Ithaël des Saules": _hero("elf", (10, 12, 11, 13, 9), "sabre", "leather", "bow"),
    "Corbin le Borgne": _hero("adventurer", (12, 10, 9, 11, 11), "sword", "clothes"),
}
AGENTS: dict[str, FighterSheet] = {
    "Marlowe Quill": _agent((11, 12, 10, 12, 11, 6, 4), "karate", "judo"),
    "Sanun the Heron": _agent((10, 13, 9, 11, 9, 5, 3), "thai-boxing"),
    "Big Ottokar": _agent((14, 8, 11, 9, 7, 3, 1), "boxing", "wrestling"),
    "Vesna Kral": _agent((9, 14, 10, 11, 12, 6, 5), "fencing", "acrobatics"),
}


def _fight(actor: Actor, fixture: Fixture, ground: Ground) -> None:
    """Each picks by lot among his likeliest blows and defences."""
    order = bouts.BoutOrder(ground, roll=True)
    for taps in count(1):
        bouts.play(actor, fixture, new_token(), order)
        bout = BoutSection.of(open_draft(fixture)).bout
        if bout is None or not isinstance(waits := bout.script.waits, MoveChoice):
            return
        fierce = [offer for offer in waits.legal if offer.move not in MOVES or MOVES[offer.move].effect not in GENTLE]
        likeliest = sorted(fierce, key=lambda offer: -(offer.chance or 0))[:3]
        offer = chance().choice([offer for offer in likeliest if offer.chance] or likeliest[:1])
        worse = int(bout.state.fighters[1].lost > bout.state.fighters[0].lost)
        pick = MovePick(offer.side, offer.move) if taps < MOST_TAPS or not bout.may_yield else MovePick(worse, YIELD)
        order = bouts.BoutOrder(pick=pick, roll=True)


def _tournament(commissioner: User, name: str, system: System, sheets: dict[str, FighterSheet], ground: Ground) -> None:
    with as_of(evening(League(), -DAYS)):
        league = League(name=name, game_key=DUELS, time_zone="Europe/Paris", is_example=True)
        boss = found_league(commissioner, league, [DuelRules(system=system)])
        people.join(User.objects.get(username=cast.DEMO_ACCOUNTS["auditor"]), people.invite(boss, Role.AUDITOR))
        coaches = (
            people.join(User.objects.get(username=cast_member[2]), people.invite(boss, Role.COACH))
            for cast_member in cast.WARBANDS
        )
        entrants = [
            fighters.enter(boss, *fighter, coach) for fighter, coach in zip(sheets.items(), coaches, strict=True)
        ]
        today = league.today()
        season = seasons.draw_season(boss, str(today.year), entrants, today, DAYS, seasons.Shape(Format.KNOCK_OUT))
    when = evening(league, -1)
    with as_of(when + timedelta(hours=1)):
        for fixture in list(league.fixtures.filter(round__season=season).with_details()):
            filer, other = (Actor.of(competitor.coach.user, league) for competitor in fixture.competitors)
            save_values(filer, fixture, Edit(new_token(), {"played_at": when.strftime("%Y-%m-%dT%H:%M")}, {}))
            _fight(filer, fixture, ground)
            reports.approve(other, fixture, reports.file_report(filer, fixture, open_draft(fixture).score).number)


def tournaments(commissioner: User) -> None:
    _tournament(commissioner, "Tournoi du Pont-aux-Loups", System.OEIL_NOIR, HEROES, Ground())
    _tournament(commissioner, "Harbour Dojo Open", System.MARTIAL, AGENTS, Ground("close", wall=True))
