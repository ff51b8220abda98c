from datetime import datetime, time

from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from duels.rules.bout import Contender, FighterSheet
from duels.rules.health import Ailment, BodilyHarm, FighterHealth, Unit
from duels.rules.martial.tables import Wound
from duels.rules.oeil_noir.criticals import Critical
from duels.rules.oeil_noir.sheet import Hero
from duels.rules.oeil_noir.tables import CriticalRow, Rolled, Threat
from duels.rules.outcome import BoutToll
from duels.terms.names import WOUNDS
from leagues.utils.dates import date_words

_HARMS = {
    (BodilyHarm.UNCONSCIOUS, ""): _("Unconscious"),
    (BodilyHarm.ARM, ""): _("Arm useless"),
    (BodilyHarm.ARM, "left"): _("Left arm useless"),
    (BodilyHarm.ARM, "right"): _("Right arm useless"),
    (BodilyHarm.LEG, ""): _("Leg useless: can only crawl"),
    (BodilyHarm.LEG, "left"): _("Left leg useless: can only crawl"),
    (BodilyHarm.LEG, "right"): _("Right leg useless: can only crawl"),
    (BodilyHarm.LOSS, ""): "%(stats)s −%(amount)s",
    (BodilyHarm.SLOW, ""): _("Speed −%(amount)s%%"),
    (BodilyHarm.FEVER, ""): _("Wound fever: nothing heals"),
}
PLACES = {
    ("arm", ""): _("Arm"),
    ("arm", "left"): _("Left arm"),
    ("arm", "right"): _("Right arm"),
    ("leg", ""): _("Leg"),
    ("leg", "left"): _("Left leg"),
    ("leg", "right"): _("Right leg"),
    ("chest", ""): _("Chest"),
    ("head", ""): _("Head"),
}


def harm_words(ailment: Ailment | Threat) -> str:
    words = str(_HARMS[ailment.harm, getattr(ailment, "limb", "")])
    return words % {"stats": ", ".join(ailment.stats), "amount": ailment.amount}


def _length_words(count: Rolled, unit: Unit) -> str:
    many = count if isinstance(count, int) else 2
    words = {
        Unit.TURN: ngettext("for %(count)s turn", "for %(count)s turns", many),
        Unit.DAY: ngettext("for %(count)s day", "for %(count)s days", many),
        Unit.WEEK: ngettext("for %(count)s week", "for %(count)s weeks", many),
        Unit.LASTING: gettext("for good"),
    }
    return words[unit] % {"count": count}


def ailment_words(ailment: Ailment | Threat) -> str:
    return f"{harm_words(ailment)}, {_length_words(ailment.count, ailment.unit)}"


def row_words(row: CriticalRow, critical: Critical | None = None) -> list[str]:
    """Say what a row of a critical table does: in general, or with the dice of one hit."""
    words = [str(PLACES[row.place, critical.limb if critical else ""])] if row.place else []
    if row.bonus:
        words.append(f"PI +{row.bonus}")
    words += _blood_words(row.bleeding, row.fever)
    words += map(ailment_words, critical.ailments if critical else row.harms)
    return [*words, gettext("Dead")] if row.dead else words


def _blood_words(bleeding: int, fever: int) -> list[str]:
    effects = [(gettext("Bleeds %(points)s EV a turn"), bleeding), (gettext("Fever +%(points)s"), fever)]
    return [words % {"points": points} for words, points in effects if points]


def lost_words(sheet: FighterSheet, lost: int) -> str:
    if isinstance(sheet, Hero):
        return gettext("%(left)s EV of %(life)s") % {"left": max(0, sheet.life - lost), "life": sheet.life}
    return str(WOUNDS[Wound(lost or Wound.NONE)])


def condition_words(contender: Contender) -> str:
    """Describe his wounds and ailments, or return nothing if he has none."""
    condition = contender.condition
    lost = [lost_words(contender.sheet, condition.lost)] if condition.lost else []
    return gettext("Dead") if condition.dead else " · ".join([*lost, *map(harm_words, condition.ailments)])


def toll_words(sheet: FighterSheet, toll: BoutToll) -> str:
    told = [lost_words(sheet, toll.lost), *_blood_words(toll.bleeding, toll.fever), *map(ailment_words, toll.ailments)]
    return gettext("Dead") if toll.dead else " · ".join(told)


def moment_words(moment: datetime) -> str:
    return date_words(moment, "j F Y" if moment.time() == time() else "j F Y, H:i")


def end_words(until: datetime | None) -> str:
    return gettext("until %(date)s") % {"date": moment_words(until)} if until else gettext("for good")


def fitness_words(health: FighterHealth, moment: datetime) -> str:
    """Say when he died or will be fit, or return nothing if he is fit."""
    if health.died and health.died <= moment:
        return gettext("Died on %(date)s") % {"date": date_words(health.died, "j F Y")}
    fit = health.fit_at(moment)
    return gettext("Unfit until %(date)s") % {"date": moment_words(fit)} if fit else ""
