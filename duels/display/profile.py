"""A fighter as he is at some moment, for his page and for the listings."""

from dataclasses import dataclass
from datetime import datetime

from django.utils.functional import cached_property

from duels.models import Fighter
from duels.rules.bout import Contender
from duels.rules.career import FighterCareer
from duels.rules.martial import sheet as martial
from duels.rules.martial.tables import CLASSES, MOVES, arts_of
from duels.rules.oeil_noir.duellist import Duellist
from duels.rules.oeil_noir.sheet import Hero
from duels.rules.oeil_noir.tables import TABLES
from duels.terms.ailments import end_words, fitness_words, harm_words, lost_words
from duels.terms.moves import effect_words, move_name
from duels.terms.names import STAT_NAMES, STATS
from duels.terms.sheets import LABELS, style_words, trait_words
from leagues.utils.formatting import say


@dataclass(frozen=True)
class SheetFigure:
    key: str
    short: object
    label: object
    value: int | str
    whole: int | None = None  # What it is when he is whole, if that is more.


@dataclass(frozen=True)
class FighterProfile:
    fighter: Fighter
    moment: datetime

    @cached_property
    def career(self) -> FighterCareer:
        return self.fighter.career

    @cached_property
    def contender(self) -> Contender:
        return Contender(self.career.sheet, self.career.health.on(self.moment))

    @property
    def style(self) -> str:
        return style_words(self.career.sheet)

    @property
    def bouts(self) -> int:
        return sum(self.career.bouts.values())

    @property
    def fitness(self) -> str:
        return fitness_words(self.career.health, self.moment)

    @property
    def health(self) -> str:
        return "" if self.contender.condition.dead else lost_words(self.career.sheet, self.contender.condition.lost)

    @property
    def ailments(self) -> list[tuple[str, str]]:
        """List his ailments, each with the time when it ends."""
        ailing = [] if self.contender.condition.dead else self.career.health.ailing(self.moment)
        return [(harm_words(dated.ailment), end_words(dated.until)) for dated in ailing]

    @property
    def recovery(self) -> list[tuple[datetime, str]]:
        course = [] if self.contender.condition.dead else self.career.health.recovery(self.moment)
        return [(since, lost_words(self.career.sheet, lost)) for since, lost in course if since > self.moment]

    @property
    def characteristics(self) -> list[SheetFigure]:
        who = self.contender.steps_in(0)
        if not isinstance(who, Duellist):
            return [SheetFigure(key, STATS[key], STAT_NAMES[key], who.sheet.stats[key]) for key in martial.STATS]
        values = ((key, who.value(key), full) for key, full in who.sheet.values.items())
        return [SheetFigure(key, key, STAT_NAMES[key], now, full if full > now else None) for key, now, full in values]

    @property
    def derived(self) -> list[SheetFigure]:
        sheet = self.career.sheet
        if isinstance(sheet, Hero):
            return [
                SheetFigure("EV", "EV", LABELS["own_life"], sheet.life),
                SheetFigure("PI", "PI", LABELS["own_damage"], str(sheet.damage)),
                SheetFigure("PR", "PR", LABELS["own_protection"], sheet.protection),
            ]
        return [
            SheetFigure("speed", STATS["speed"], "", sheet.speed),
            SheetFigure("damage_class", STATS["damage_class"], "", CLASSES[sheet.damage_class]),
            *(SheetFigure(key, STATS[key], "", sheet.chance(key)) for key in martial.LEVELS),
        ]

    @property
    def arms(self) -> list[str]:
        sheet = self.career.sheet
        if not isinstance(sheet, Hero):
            return [str(LABELS["blade"])] if sheet.blade else []
        arms = [say(TABLES.weapons[sheet.weapon].name), say(TABLES.armours[sheet.armour].name)]
        if sheet.shield:
            arms.append(str(LABELS["shield"]))
        if sheet.missile:
            arms.append(f"{say(TABLES.missiles[sheet.missile].name)} ({sheet.missile_damage})")
        return [*arms, str(LABELS["left_handed"])] if sheet.left_handed else arms

    @property
    def moves(self) -> list[tuple[str, str]]:
        """List the moves that his arts teach, with their effects."""
        sheet = self.career.sheet
        taught = (
            move for move in MOVES.values() if not isinstance(sheet, Hero) and arts_of(move) and sheet.knows(move)
        )
        return [(move_name(move.key), effect_words(move.key)) for move in taught if not move.leap_of]

    @property
    def traits(self) -> list[str]:
        sheet = self.career.sheet
        return [] if isinstance(sheet, Hero) else [trait for art in sheet.arts for trait in trait_words(art)]
