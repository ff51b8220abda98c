"""A bout of either system: how it is set up, and where its steps have brought it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Annotated

from pydantic import Field

from duels.rules.health import Condition
from duels.rules.martial.bout import STARTS, Fight
from duels.rules.martial.ring import Combatant
from duels.rules.martial.sheet import Agent
from duels.rules.oeil_noir.bout import GAPS, HeroDuel
from duels.rules.oeil_noir.duellist import Duellist
from duels.rules.oeil_noir.sheet import Hero
from duels.rules.outcome import BoutOutcome
from duels.rules.script import BoutStep, IllegalStep, Over, Script, Supply

FighterSheet = Annotated[Hero | Agent, Field(discriminator="system")]


class System(StrEnum):
    OEIL_NOIR = "oeil-noir"
    MARTIAL = "007"

    @property
    def starts(self) -> tuple[str, ...]:
        return tuple(GAPS) if self is System.OEIL_NOIR else STARTS


@dataclass(frozen=True)
class Contender:
    """A contender is a fighter as he enters a bout."""

    sheet: FighterSheet
    condition: Condition = field(default_factory=Condition)

    def steps_in(self, side: int) -> Duellist | Combatant:
        sheet, came = self.sheet, self.condition
        return Duellist(side, sheet, came) if isinstance(sheet, Hero) else Combatant(side, sheet, came)


@dataclass(frozen=True)
class Ground:
    """Walls, an edge and a surprise count in 007 only."""

    start: str = "near"
    wall: bool = False
    edge: bool = False
    surprise: int | None = None


@dataclass(frozen=True)
class Setup:
    """The setup is all that a bout depends on. It is fixed as the bout begins."""

    contenders: tuple[Contender, Contender]
    ground: Ground = Ground()
    detailed_criticals: bool = True
    stun_until_passed: bool = False

    @property
    def system(self) -> System:
        return System(self.contenders[0].sheet.system)


@dataclass(frozen=True)
class Bout:
    setup: Setup
    script: Script
    state: HeroDuel | Fight
    outcome: BoutOutcome | None

    @property
    def may_yield(self) -> bool:
        return self.script.waits is not None and self.script.waits.may_yield


def _state(setup: Setup, script: Script) -> HeroDuel | Fight:
    ground = setup.ground
    fighters = [contender.steps_in(side) for side, contender in enumerate(setup.contenders)]
    if setup.system is System.OEIL_NOIR:
        heroes = [fighter for fighter in fighters if isinstance(fighter, Duellist)]
        return HeroDuel(script, heroes, ground.start, setup.detailed_criticals)
    agents = [fighter for fighter in fighters if isinstance(fighter, Combatant)]
    apart = ground.start != "close"
    return Fight(script, agents, setup.stun_until_passed, apart, ground.wall, ground.edge, ground.surprise)


def replay(setup: Setup, steps: Iterable[BoutStep], supply: Supply | None = None) -> Bout:
    """Play the steps of a bout. Raise `IllegalStep` at the first one that the rules do not allow."""
    script = Script(steps, supply)
    state = _state(setup, script)
    try:
        script.run(state.play)
    except Over as over:
        if script.taken < len(script.steps):
            raise IllegalStep(script.steps[script.taken], "over") from None
        tolls = tuple(fighter.toll for fighter in state.fighters)
        return Bout(setup, script, state, BoutOutcome(over.winner, over.ending, tolls, state.round))
    return Bout(setup, script, state, None)
