"""Advances, spells and promotions."""

from dataclasses import dataclass

from ledger.dice import Die
from warbands.rules.asking import Asker
from warbands.rules.band import MOST_HEROES, Band, Fighter
from warbands.rules.catalogue import STATS

# A row's two characteristics. On a 7 the player picks; otherwise a D6 does.
HERO_ROWS = {6: ("S", "A"), 7: ("WS", "BS"), 8: ("I", "Ld"), 9: ("W", "T")}
HENCHMAN_ROWS = {2: ("I",), 3: ("I",), 4: ("I",), 5: ("S",), 6: ("WS", "BS"), 7: ("WS", "BS"), 8: ("A",), 9: ("Ld",)}
CHOSEN_LISTS = 2
# Stored rolls name the dice of these spell lists by a stem each. Those of any other list share the stem "spell".
SPELL_STEMS = {
    family: f"spell_{family}"
    for family in ("sigmar", "necromancy", "chaos", "lesser", "horned_rat", "nurgle", "waaagh")
}


@dataclass(frozen=True)
class AdvanceGain:
    """An advance gives one of these, or none to a warrior who has nothing left to learn."""

    stat: str = ""
    skill: str = ""
    spell: str = ""
    talent: bool = False


def learnable(band: Band, fighter: Fighter) -> list[str]:
    profile = fighter.profile.key
    return [
        key
        for key, skill in band.catalogue.skills.items()
        if skill.family in fighter.lists and key not in fighter.skills and not skill.retired
        if band.faction.key not in skill.not_for and profile not in skill.not_for_warriors
        if profile in (skill.only_warriors or [profile])
        if (band.leads(fighter) or not skill.leader_only) and (fighter.magic or not skill.caster_only)
    ]


def spell_question(family: str) -> str:
    return SPELL_STEMS.get(family, f"spell-{family}")


def random_spell(ask: Asker, fighter: Fighter, family: str) -> str:
    """Roll a spell. One that he knows is rolled again, or kept to lower its difficulty."""
    spells = fighter.catalogue.spells_of(family)
    while True:
        spell = spells[ask.roll(spell_question(family), Die.of(len(spells))) - 1]
        if spell.retired:
            ask.set_aside()
            continue
        if spell.key not in fighter.record.spells:
            return spell.key
        ask.told.append(f"spell:{spell.key}")
        if spell.difficulty and ask.agrees("duplicate", "lower", "reroll"):
            return spell.key


def _one_of(ask: Asker, stats: list[str]) -> AdvanceGain:
    return AdvanceGain(stat=ask.choose("stat", [f"stat:{stat}" for stat in stats])) if stats else AdvanceGain()


def hero_advance(ask: Asker, band: Band, fighter: Fighter) -> AdvanceGain:
    """Roll the advance of a hero or a hired sword."""
    if fighter.open_spells(fighter.record.heir_to) and ask.agrees("heir", "spell", "advance"):
        return AdvanceGain(spell=random_spell(ask, fighter, fighter.record.heir_to))
    total = ask.total("growth")
    uncapped = list(filter(fighter.may_raise, STATS))
    if row := HERO_ROWS.get(total):
        open_ = [stat for stat in row if stat in uncapped]
        if len(open_) == 2 and total != 7:
            return AdvanceGain(stat=row[ask.roll(f"row_{total}") > 3])
        return _one_of(ask, open_ or uncapped)
    options = ["word:spell"] if fighter.open_spells(fighter.magic) else []
    options += [f"skill:{key}" for key in learnable(band, fighter)]
    if not options:
        return _one_of(ask, uncapped)
    chosen = ask.choose("skill", options)
    if f"skill:{chosen}" in options:
        return AdvanceGain(skill=chosen)
    return AdvanceGain(spell=random_spell(ask, fighter, fighter.magic))


def group_advance(ask: Asker, band: Band, group: Fighter) -> AdvanceGain:
    may_promote = len(band.heroes) < MOST_HEROES and not group.record.has_shown_talent
    while may_promote or any(group.may_raise(stat) for row in HENCHMAN_ROWS.values() for stat in row):
        row = HENCHMAN_ROWS.get(ask.total("growth"))
        if row is None and may_promote:
            return AdvanceGain(talent=True)
        if open_ := list(filter(group.may_raise, row or ())):
            return _one_of(ask, open_)
        ask.told[:] = ["word:rolled-again" if row else "word:no-talent"]
    return AdvanceGain()


def choose_lists(ask: Asker, band: Band) -> list[str]:
    """Ask for the skill lists of a henchman who becomes a hero."""
    keys = dict.fromkeys(key for profile in band.faction.warriors.values() for key in profile.lists)
    used = [key for key in keys if not band.catalogue.skill_lists[key].retired]
    chosen: list[str] = []
    for _list in range(min(CHOSEN_LISTS, len(used))):
        chosen.append(ask.choose("list", [f"list:{key}" for key in used if key not in chosen]))
    return chosen
