"""Mordheim's rules page, and its calculators for a table with no campaign."""

from dataclasses import dataclass
from itertools import groupby
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.gates import public
from leagues.display.desk import DiceForm, desk_page
from leagues.fields import CountField, DiceField
from leagues.games import Link
from leagues.page_cache import cached_page
from leagues.utils.formatting import say
from ledger.dice import D66
from warbands.forms import faction_field
from warbands.rules import prices
from warbands.rules.asking import Asker
from warbands.rules.band import HENCHMAN_TRACK, HERO_TRACK, MOST_HEROES
from warbands.rules.catalogue import packaged
from warbands.rules.injuries import Injury, hero_injury, injury_of
from warbands.rules.succession import MOST_LD, MOST_XP, Claimant, outcome
from warbands.terms.names import INJURIES, wound_words

RULES = Link("mordheim_rules", _("Rules for Mordheim"), _("Serious injuries, captives, leaders and our rulings."))
HERO_INJURY = Link(
    "desk_hero_injury", _("A hero’s serious injury"), _("The D66, with every roll that follows from it.")
)
SUCCESSION = Link("desk_succession", _("A leader’s successor"), _("Who takes over a Mordheim warband."))

EFFECTS = {
    Injury.DEAD: _("He leaves the roster, and his equipment is lost."),
    Injury.MULTIPLE: _("D6 more rolls. Death, capture and multiple injuries are rolled again."),
    Injury.LEG_WOUND: _("M −1."),
    Injury.ARM_WOUND: _("1: the arm is lost, so one-handed weapons only. 2–6: he misses the next battle."),
    Injury.MADNESS: _("1–3: stupidity. 4–6: frenzy. For good."),
    Injury.SMASHED_LEG: _("1: he can no longer run, but may charge. 2–6: he misses the next battle."),
    Injury.CHEST_WOUND: _("T −1."),
    Injury.BLINDED: _("BS −1. 1–3: the left eye. 4–6: the right. A second time, he retires."),
    Injury.OLD_BATTLE_WOUND: _("Before every battle, a D6: on a 1 he sits it out."),
    Injury.NERVOUS_CONDITION: _("I −1."),
    Injury.HAND_INJURY: _("WS −1."),
    Injury.DEEP_WOUND: _("He misses D3 battles, and does nothing else meanwhile."),
    Injury.ROBBED: _("He loses all his weapons, armour and equipment."),
    Injury.FULL_RECOVERY: _("No effect."),
    Injury.BITTER_ENMITY: _(
        "He hates, for good: 1–3 the hero who did it, or the enemy leader if it was a henchman; 4 the enemy leader; "
        "5 that warband; 6 all warbands of its type."
    ),
    Injury.CAPTURED: _("He is held by the enemy."),
    Injury.HARDENED: _("He is immune to fear."),
    Injury.HORRIBLE_SCARS: _("He causes fear."),
    Injury.SOLD_TO_THE_PITS: _("He fights a Pit Fighter."),
    Injury.SURVIVES: _("+1 XP."),
}


@public
@cached_page
def rules_page(request: HttpRequest) -> HttpResponse:
    spans = ((injury, list(faces)) for injury, faces in groupby(D66.faces, injury_of))
    chart = [
        ("–".join(map(str, sorted({faces[0], faces[-1]}))), INJURIES[injury], EFFECTS[injury])
        for injury, faces in spans
    ]
    tracks = [", ".join(map(str, track)) for track in (HERO_TRACK, HENCHMAN_TRACK)]
    return render(request, "warbands/rules.html", {"chart": chart, "tracks": tracks, "wyrdstone": prices.WYRDSTONE})


@dataclass(frozen=True)
class DeskResult:
    lines: list[tuple[str, object, Any]]  # What happens, what that means, and its dice.


class HeroInjuryForm(DiceForm):
    lost_eye = forms.BooleanField(label=_("He has lost an eye already"), required=False)
    dice = DiceField(
        _("The D66 as one number, then the dice that follow, such as “23 1”. Any that are missing get rolled.")
    )

    field_order = ["lost_eye"]


def _injury(form: HeroInjuryForm) -> DeskResult | None:
    rolled = form.roll(lambda dice: hero_injury(Asker(dice), lost_eye=form.cleaned_data["lost_eye"]))
    return rolled and DeskResult([(wound_words(wound), EFFECTS[wound.injury], wound.throws) for wound in rolled[0]])


class SuccessionForm(DiceForm):
    """It asks for the type of warband first, and then offers that type's warriors."""

    warband = faction_field(packaged())

    def __init__(self, data: Any) -> None:
        super().__init__(data)
        self.faction = packaged().factions.get((data or {}).get("warband", ""))
        self.rows = range(1, MOST_HEROES) if self.faction else range(0)
        profiles = (profile for profile in (self.faction.warriors.values() if self.faction else ()) if profile.race)
        types = [("", "–"), *((profile.key, say(profile.name)) for profile in profiles if not profile.leads)]
        if any(self.data.get(f"type-{nth}", "") not in dict(types) for nth in self.rows):
            self.data = {"warband": self.data["warband"]}  # These heroes were those of another type of warband.
        for nth in self.rows:
            self.fields |= {
                f"type-{nth}": forms.ChoiceField(label=gettext("Hero %(number)s") % {"number": nth}, choices=types),
                f"ld-{nth}": CountField(0, MOST_LD, label=_("Ld")),
                f"xp-{nth}": CountField(0, MOST_XP, label=_("XP")),
            }
            for stem in ("type", "ld", "xp"):
                self.fields[f"{stem}-{nth}"].required = False

    @property
    def heroes(self) -> list[list[forms.BoundField]]:
        return [[self[f"{stem}-{nth}"] for stem in ("type", "ld", "xp")] for nth in self.rows]


def _succession(form: SuccessionForm) -> DeskResult | None:
    data = form.cleaned_data
    faction = form.faction
    heroes = {}
    if faction is None or "type-1" not in form.data:
        return None
    for nth in [nth for nth in form.rows if data[f"type-{nth}"]]:
        profile, ld, xp = faction.warriors[data[f"type-{nth}"]], data[f"ld-{nth}"], data[f"xp-{nth}"]
        name = f"{form[f'type-{nth}'].label}, {say(profile.name)}"
        heroes[name] = Claimant(profile, profile.stats[-1] if ld is None else ld, profile.xp if xp is None else xp)
    if (rolled := form.roll(lambda dice: outcome(Asker(dice), faction, list(heroes.values())))) is None:
        return None
    found, throws = rolled
    if found.collapses:
        return DeskResult([(gettext("The warband collapses."), "", throws)])
    if found.leader is None:
        return DeskResult([(gettext("No hero can lead: the commissioner decides."), "", throws)])
    leads = gettext("%(other)s is the leader") % {"other": list(heroes)[found.leader]}
    magic = gettext("In place of his first advance as leader, he may take a random spell or prayer.")
    return DeskResult([(leads, magic if found.may_learn_magic else "", throws)])


@public
def hero_injury_page(request: HttpRequest) -> HttpResponse:
    return desk_page(request, HERO_INJURY, HeroInjuryForm, _injury, "warbands/desk.html")


@public
def succession_page(request: HttpRequest) -> HttpResponse:
    return desk_page(request, SUCCESSION, SuccessionForm, _succession, "warbands/desk_succession.html")
