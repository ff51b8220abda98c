from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from accounts.gates import public
from leagues.display.desk import desk_page
from leagues.fields import CountField
from leagues.games import Link
from leagues.page_cache import cached_page
from leagues.rules.errors import Impossible
from leagues.utils.formatting import say
from referees.forms.corps import race_choices
from referees.report.section import duty_fields
from referees.rules.advances import MOST_XP, Assessment, assess, skill_choices
from referees.rules.catalogue import Skill, packaged
from referees.rules.duty import MOST_CALLS, Duty
from referees.terms import GROUPS, grouped, threshold_choices, too_many_turns

RULES = Link("referee_rules", _("Rules for referees"), _("Races, XP, striking-off, advances, skills, and our rulings."))
MATCH_DESK = Link(
    "desk_referee_match", _("A referee’s match"), _("His XP, his advances, and whether he keeps his job.")
)
SKILLS_DESK = Link("desk_referee_skills", _("A referee’s choices"), _("What he may take at his next advance."))


@public
@cached_page
def rules_page(request: HttpRequest) -> HttpResponse:
    catalogue = packaged()
    races = [
        {
            "race": race,
            "groups": [GROUPS[group] for group in race.groups],
            "racial": catalogue.skills_of(race.racial),
            "replacement": catalogue.skills_of(race.replacement) if race.replacement != race.racial else [],
        }
        for race in catalogue.races.values()
    ]
    groups = [
        (label, [(skill, catalogue.skills.get(skill.needs or "")) for skill in skills])
        for label, skills in grouped(catalogue.skills.values())
    ]
    context = {"races": races, "groups": groups, "thresholds": threshold_choices()}
    return render(request, "referees/rules.html", context)


class MatchForm(forms.Form):
    turns_near, turns, shaken = duty_fields().values()
    send_offs = CountField(0, MOST_CALLS, label=_("Players he sent off"), initial=0)
    casualties = CountField(0, MOST_CALLS, label=_("Casualties he caused"), initial=0)
    xp = CountField(0, MOST_XP, label=_("XP before the match"), initial=0)
    thresholds = forms.ChoiceField(label=_("XP for each advance"), choices=threshold_choices)


def _assess(form: MatchForm) -> Assessment | None:
    asked = dict(form.cleaned_data)
    xp, thresholds = asked.pop("xp"), asked.pop("thresholds")
    try:
        return assess(Duty(**asked), xp, thresholds)
    except Impossible:
        form.add_error("turns_near", too_many_turns(asked["turns"]))
        return None


@public
def match_page(request: HttpRequest) -> HttpResponse:
    return desk_page(request, MATCH_DESK, MatchForm, _assess, "referees/desk_match.html")


def _skill_options() -> list[tuple[str, Any]]:
    groups = grouped(packaged().skills.values())
    return [(label, [(skill.key, say(skill.name)) for skill in skills]) for label, skills in groups]


class SkillsForm(forms.Form):
    race = forms.ChoiceField(label=_("Race"), choices=lambda: race_choices(packaged()))
    double = forms.BooleanField(label=_("He rolled a double"), required=False)
    skills = forms.MultipleChoiceField(
        label=_("Skills he already has"), choices=_skill_options, required=False, widget=forms.CheckboxSelectMultiple
    )


def _choices(form: SkillsForm) -> list[tuple[str, list[Skill]]]:
    asked = form.cleaned_data
    catalogue = packaged()
    choices = skill_choices(catalogue, catalogue.races[asked["race"]], asked["skills"], double=asked["double"])
    return grouped(catalogue.skills_of(choices))


@public
def skills_page(request: HttpRequest) -> HttpResponse:
    return desk_page(request, SKILLS_DESK, SkillsForm, _choices, "referees/desk_skills.html")
