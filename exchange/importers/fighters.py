"""Duellists whom only a result names. Each gets an ordinary sheet, which his coach can then put right."""

from django.utils.translation import gettext as _

from duels import entries
from duels.models import Fighter
from duels.rules.bout import System
from duels.rules.martial import sheet as martial
from duels.rules.martial.sheet import Agent
from duels.rules.oeil_noir import sheet as oeil_noir
from duels.rules.oeil_noir.sheet import Hero
from exchange.importers.counts import Counted
from exchange.importers.run import RACE, Run
from exchange.parsers.parsed_file import Location
from exchange.review import Alike, Option
from ledger.posting import effect

ORDINARY = "ordinary"
SHEETS: dict[System, Hero | Agent] = {
    System.OEIL_NOIR: oeil_noir.Hero(dict.fromkeys(oeil_noir.STATS, 10)),
    System.MARTIAL: martial.Agent(dict.fromkeys(martial.STATS, 10) | dict.fromkeys(martial.LEVELS, 1)),
}


def races(run: Run) -> list[Option]:
    return [(ORDINARY, _("an ordinary sheet, to be changed later"))]


def same_race(run: Run) -> Alike:
    return Alike(RACE, _("Enter all that remain, each with"), races(run))


def race_named(run: Run, name: str) -> str:
    return ORDINARY


def enter(run: Run, place: Location, name: str, race: str, coach: str | None) -> None:
    run.admit(fighter := Fighter(name=name), coach)
    sheet = SHEETS[System(run.actor.league.duel_rules.system)]
    run.post([effect(fighter, entries.ENTERED, 0, entries.NewSheet(sheet=sheet))])
    run.new[Counted.TEAM] += 1
