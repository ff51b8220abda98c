from collections.abc import Sequence

from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from duels.rules.bout import System
from duels.rules.martial.tables import Wound
from duels.rules.outcome import BoutOutcome, Ending

SYSTEMS = {System.OEIL_NOIR: "L’Œil Noir", System.MARTIAL: _("007 martial arts")}

# Those of L'Œil Noir keep their French letters in English.
STATS = {
    **{key: key for key in ("CO", "IN", "CH", "AD", "FO", "AT", "PRD")},
    "STR": pgettext_lazy("007", "STR"),
    "DEX": "DEX",
    "WIL": pgettext_lazy("007", "WIL"),
    "PER": "PER",
    "INT": "INT",
    "hand_to_hand": _("Hand-to-Hand"),
    "evasion": pgettext_lazy("007", "Evasion"),
    "speed": pgettext_lazy("007", "Speed"),
    "damage_class": _("Damage class"),
    "climbing": _("Climbing"),
    "chance": _("Primary chance"),
}
STAT_NAMES = {
    "CO": _("Courage"),
    "IN": _("Intelligence"),
    "CH": _("Charisma"),
    "AD": pgettext_lazy("Œil Noir", "Dexterity"),
    "FO": pgettext_lazy("duels", "Strength"),
    "AT": pgettext_lazy("duels", "Attack"),
    "PRD": _("Parry"),
    "STR": pgettext_lazy("duels", "Strength"),
    "DEX": pgettext_lazy("007", "Dexterity"),
    "WIL": _("Willpower"),
    "PER": _("Perception"),
    "INT": _("Intelligence"),
    "hand_to_hand": _("Hand-to-Hand level"),
    "evasion": _("Evasion level"),
}
WOUNDS = {
    Wound.NONE: _("No wound"),
    Wound.STUN: _("Stun"),
    Wound.LIGHT: _("Light wound"),
    Wound.MEDIUM: _("Medium wound"),
    Wound.HEAVY: _("Heavy wound"),
    Wound.INCAPACITATED: _("Incapacitated"),
    Wound.KILLED: _("Killed"),
}
WOUND_CODES = {
    Wound.STUN: pgettext_lazy("wound", "ST"),
    Wound.LIGHT: pgettext_lazy("wound", "LW"),
    Wound.MEDIUM: pgettext_lazy("wound", "MW"),
    Wound.HEAVY: pgettext_lazy("wound", "HW"),
    Wound.INCAPACITATED: pgettext_lazy("wound", "IN"),
    Wound.KILLED: pgettext_lazy("wound", "KL"),
}
ENDINGS = {
    Ending.YIELD: _("By yielding"),
    Ending.INCAPACITY: _("By incapacity"),
    Ending.KNOCK_OUT: _("By a knock-out"),
    Ending.EDGE: _("By a fall over the edge"),
    Ending.UNHORSED: _("By a fall from the saddle"),
    Ending.FLIGHT: _("By flight"),
    Ending.DEATH: _("By death"),
}
STARTS = {
    "near": _("A few paces apart"),
    "close": _("Toe to toe"),
    "far": _("Across the field, with time to shoot"),
    "joust": _("A joust"),
}
DICE = {
    "duel_sheet": _("Characteristics"),
    "duel_initiative": _("Who goes first"),
    "duel_attack": pgettext_lazy("duels", "Attack"),
    "duel_parry": _("Parry"),
    "duel_fumble": pgettext_lazy("duels", "Fumble"),
    "duel_good": _("Good attack"),
    "duel_critical": _("Critical hit"),
    "duel_side": _("Left or right"),
    "duel_length": _("How long"),
    "duel_loss": _("How much is lost"),
    "duel_damage": _("Damage"),
    "duel_charge": _("Charge"),
    "duel_shot": _("Shot"),
    "duel_dodge": _("Dodge"),
    "duel_speed": _("Fast pass"),
    "duel_riding": _("Riding"),
    "duel_fever": _("Fever"),
    "duel_fever_days": _("Days of fever"),
    "duel_night": _("Nights"),
    "duel_check": pgettext_lazy("007", "Check"),
    "duel_draw": pgettext_lazy("007", "The draw"),
    "duel_strike": pgettext_lazy("duels", "Attack"),
    "duel_block": _("Defence"),
    "duel_breakfall": _("Breakfall"),
    "duel_balance": pgettext_lazy("007", "Balance"),
    "duel_climb": _("Climbing"),
    "duel_travel": pgettext_lazy("007", "Evasion"),
    "duel_release": pgettext_lazy("007", "Release"),
    "duel_pain": _("Pain"),
    "duel_stun": _("Stun"),
    "duel_rounds": _("How long"),
    "duel_knock_out": pgettext_lazy("007", "Knock-out"),
    "duel_shake": _("Shaking it off"),
}


def ending_words(outcome: BoutOutcome, names: Sequence[str]) -> str:
    won = gettext("No winner") if outcome.winner is None else gettext("%(name)s wins") % {"name": names[outcome.winner]}
    return f"{won} · {ENDINGS[outcome.ending]}"
