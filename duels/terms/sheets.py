from dataclasses import asdict

from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from duels.rules.bout import FighterSheet
from duels.rules.martial.sheet import MOST_ARTS
from duels.rules.martial.tables import ARTS
from duels.rules.oeil_noir.sheet import CLASS_NEEDS, Hero
from duels.rules.oeil_noir.tables import TABLES
from duels.terms.names import STAT_NAMES
from leagues.utils.formatting import say

LABELS = {
    "calling": _("Class"),
    "weapon": _("Weapon"),
    "armour": pgettext_lazy("worn", "Armour"),
    "shield": _("Shield"),
    "missile": _("Missile weapon"),
    "left_handed": _("Left-handed"),
    "attack": _("Attack (AT)"),
    "parry": _("Parry (PRD)"),
    "own_life": _("Life (EV)"),
    "own_damage": _("Weapon’s damage (PI)"),
    "own_missile_damage": _("Missile’s damage (PI)"),
    "own_protection": _("Protection (PR)"),
    "arts": _("Martial arts"),
    "blade": _("Carries a blade"),
}


def _needs_words(calling: str) -> str:
    return ", ".join(f"{stat} {CLASS_NEEDS}+" for stat in TABLES.classes[calling].needs)


def class_words(key: str) -> str:
    calling = TABLES.classes[key]
    return " · ".join(filter(None, [say(calling.name), f"EV {calling.life}", _needs_words(key)]))


def style_words(sheet: FighterSheet) -> str:
    """Name his class, or his arts."""
    if isinstance(sheet, Hero):
        return say(TABLES.classes[sheet.calling].name)
    return ", ".join(say(ARTS[art].name) for art in sheet.arts) or gettext("No martial art")


def faults(sheet: FighterSheet) -> dict[str, str]:
    """Return the requirements that the sheet does not meet, by field."""
    if isinstance(sheet, Hero):
        if has := ", ".join(f"{key} {sheet.stats[key]}" for key in sheet.too_low):
            said = {"needs": _needs_words(sheet.calling), "has": has}
            return {"calling": gettext("This class needs %(needs)s, and the sheet has %(has)s.") % said}
        lacks_a_hand = sheet.shield and TABLES.weapons[sheet.weapon].two_handed
        return {"shield": gettext("The weapon takes both hands.")} if lacks_a_hand else {}
    if sheet.has_too_many_arts:
        words = gettext("A fighter has %(most)s arts at most, and Thai boxing counts as two.")
        return {"arts": words % {"most": MOST_ARTS}}
    for art in (ARTS[key] for key in sheet.arts_beyond_him):
        words = gettext("%(art)s needs Speed %(speed)s and DEX %(dex)s, and the sheet has %(own)s and %(own_dex)s.")
        own = {"own": sheet.speed, "own_dex": sheet.stats["DEX"]}
        return {"arts": words % {"art": say(art.name), "speed": art.least_speed, "dex": art.least_dex, **own}}
    return {"blade": gettext("Only a fencer can fight with a blade.")} if sheet.has_useless_blade else {}


def _shown(key: str, value: object) -> str:
    tables = {"calling": TABLES.classes, "weapon": TABLES.weapons, "armour": TABLES.armours, "missile": TABLES.missiles}
    if isinstance(value, bool):
        return gettext("Yes") if value else gettext("No")
    if isinstance(value, tuple):
        return ", ".join(say(ARTS[art].name) for art in value) or "–"
    if value in ("", None):
        return "–"
    return say(tables[key][value].name) if key in tables else str(value)  # type: ignore[index]


def change_words(was: FighterSheet, now: FighterSheet) -> str:
    before, after, labels = asdict(was) | was.stats, asdict(now) | now.stats, STAT_NAMES | LABELS
    changed = (key for key in labels if before.get(key) != after.get(key))
    return " · ".join(
        f"{labels[key]} {_shown(key, before.get(key))} → {_shown(key, after.get(key))}" for key in changed
    )


_TRAITS = {
    "telling_blows": _(
        "A punch or kick that hits on a multiple of 10 (of 5 with a chance of 20 or more) forces one more pain check, "
        "at EF QR + 4."
    ),
    "pain": _("Pain checks +%(value)s."),
    "surprise": _("A surprise attack that hits on a multiple of 10 has WL +%(value)s."),
    "balance": _("Balance +%(value)s."),
    "against_punches": _("Pain and stun checks against punches +%(value)s."),
    "knock_outs": _("A punch that hits on a multiple of 10 is also a knock-out."),
    "rides_blows": _("With STR 11–13, a check at EF 3 takes %(value)s level off a blunt wound."),
    "fencer": _("Checks with a blade +1 from a chance of 15, +2 from 25."),
    "wall_throws": _("A throw into a wall has a further WL +%(value)s."),
}


def trait_words(art: str) -> list[str]:
    return [_TRAITS[key] % {"value": value} for key, value in ARTS[art].traits.items()]
