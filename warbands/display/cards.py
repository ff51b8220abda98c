"""A warrior as rosters show him."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from leagues.rules.names import Name
from leagues.utils.formatting import say
from warbands.models import Warband, Warrior
from warbands.rules.asking import that_hold
from warbands.rules.band import Band, Fighter
from warbands.rules.catalogue import STATS, Profile, Spell
from warbands.terms.names import ABSENCES, FATES, item_words, misses_words, trait_words

NAMED = {"warrior": Warrior.objects.select_related("warband"), "warband": Warband.objects.all()}


@dataclass(frozen=True)
class Characteristic:
    name: str
    value: object
    change: int = 0


def figures(profile: Profile, stats: Mapping[str, int] | None = None) -> list[Characteristic]:
    base = dict(zip(STATS, profile.stats, strict=True))
    return [
        Characteristic(say(STATS[key]), (key == "M" and profile.movement) or value, value - base[key])
        for key, value in (stats or base).items()
    ]


def _part_words(part: Mapping[str, Any]) -> str:
    stats = ", ".join(f"{say(STATS[key])} {value}" for key, value in part["stats"].items())
    return f"{say(Name.read(part))} ({stats})"


def _spell_words(spell: Spell, times: int) -> str:
    return f"{say(spell.name)} ({spell.difficulty - times + 1}+)" if spell.difficulty else say(spell.name)


@dataclass(frozen=True)
class WarriorCard:
    """`others` names the warriors and warbands that he hates or is held by, as "warrior:7"."""

    fighter: Fighter
    leads: bool = False
    others: Mapping[str, str] | None = None

    @cached_property
    def figures(self) -> list[Characteristic]:
        return figures(self.fighter.profile, self.fighter.stats)

    @property
    def lists(self) -> str:
        return ", ".join(say(self.fighter.catalogue.skill_lists[key].name) for key in self.fighter.lists)

    @property
    def roles(self) -> list[str]:
        """List what he is, as far as his name does not say it."""
        who = self.fighter
        kind = say(who.profile.name)
        is_promoted = who.is_hero and not who.profile.is_hero
        is_named = who.name.rstrip(" #0123456789") != kind
        return that_hold({kind: is_named, _("Hero"): is_promoted, _("Leader"): self.leads})

    @property
    def gear(self) -> str:
        return item_words(self.fighter.catalogue, self.fighter.gear)

    @property
    def holdings(self) -> list[tuple[str, str]]:
        who = self.fighter
        catalogue = who.catalogue
        others = self.others or {}
        parts = map(_part_words, who.profile.parts)
        traits = (trait_words(catalogue, key, others.get(key.removeprefix("hates:"), "")) for key in who.traits)
        spells = (_spell_words(catalogue.spells[key], times) for key, times in who.record.spells.items())
        found = {
            _("Equipment"): self.gear,
            _("Skills"): ", ".join(say(catalogue.skills[key].name) for key in who.skills),
            _("Spells and prayers"): ", ".join(spells),
            _("Mutations"): ", ".join(say(catalogue.mutations[key].name) for key in who.record.mutations),
            _("Special"): " · ".join([*traits, *parts]),
        }
        return [holding for holding in found.items() if holding[1]]

    @property
    def alerts(self) -> list[str]:
        who, record = self.fighter, self.fighter.record
        if not who.is_active:
            return [str(FATES[record.fate])]
        sunk = [figure.name for figure in self.figures if figure.value == 0 and figure.change]
        captor = (self.others or {}).get(f"warband:{record.captor}", "")
        alerts = {
            _("Captive of %(team)s") % {"team": captor}: record.captor,
            str(ABSENCES[who.absence]).capitalize() if who.absence else "": record.pits or record.owes,
            misses_words(record.misses): record.misses,
            _("Down to 0: %(stats)s") % {"stats": ", ".join(sunk)}: sunk,
        }
        return that_hold(alerts)


def cards(band: Band, fighters: Iterable[Fighter]) -> list[WarriorCard]:
    fighters = list(fighters)
    named = {key.removeprefix("hates:") for fighter in fighters for key in fighter.traits}
    named |= {f"warband:{fighter.record.captor}" for fighter in fighters if fighter.record.captor}
    others: dict[str, str] = {}
    for sort, rows in NAMED.items():
        if ids := [key.partition(":")[2] for key in named if key.startswith(f"{sort}:")]:
            others |= {f"{sort}:{row.pk}": str(row) for row in rows.filter(pk__in=ids)}
    return [WarriorCard(fighter, band.leads(fighter) and fighter.is_active, others) for fighter in fighters]
