"""The rules pages of both systems, and their calculators for a table with no league."""

from collections.abc import Iterator, Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.gates import public
from duels.rules.martial.checks import D100, MOST_CHANCE, MOST_MODIFIER, plain_check
from duels.rules.martial.tables import ARTS, CHART, CLASSES, HOUSE, MOVES, arts_of
from duels.rules.oeil_noir.criticals import critical_hit
from duels.rules.oeil_noir.tables import TABLES, DieTableRow
from duels.terms.ailments import row_words
from duels.terms.moves import effect_words, move_name
from duels.terms.names import WOUND_CODES, WOUNDS
from duels.terms.sheets import class_words, trait_words
from duels.terms.workings import bands_words, span_words, working_words
from leagues.display.desk import DiceForm, desk_page
from leagues.fields import CountField, DiceField
from leagues.games import Link
from leagues.page_cache import cached_page
from leagues.utils.formatting import percent_words

OEIL_NOIR = Link("oeil_noir_rules", _("Rules for L’Œil Noir"), _("Exchanges, critical hits, missiles and the joust."))
MARTIAL = Link("martial_rules", _("Rules for 007 martial arts"), _("Checks, wounds, and every move and art."))
CRITICAL = Link("desk_critical_hit", _("A critical hit"), _("The detailed table of L’Œil Noir, with its dice."))
EASE = Link("desk_ease_check", _("A check of 007"), _("The success chance, and the quality of a D100."))


def _spans(table: Sequence[DieTableRow]) -> Iterator[tuple[str, Any]]:
    for before, row in zip((0, *(row.up_to for row in table)), table, strict=False):
        yield span_words(before, row.up_to), row


@public
@cached_page
def oeil_noir_page(request: HttpRequest) -> HttpResponse:
    context = {
        "tables": TABLES,
        "classes": map(class_words, TABLES.classes),
        "good_attacks": _spans(TABLES.good_attacks),
        **{
            key: [(faces, row_words(row), any(threat.house for threat in row.harms)) for faces, row in _spans(table)]
            for key, table in (("simple", TABLES.simple), ("detailed", TABLES.detailed))
        },
    }
    return render(request, "duels/rules/oeil_noir.html", context)


@public
@cached_page
def martial_page(request: HttpRequest) -> HttpResponse:
    listed = [move for move in MOVES.values() if not move.leap_of]
    context = {
        "classes": CLASSES,
        "house": HOUSE,
        "chart": [[(WOUND_CODES[wound], WOUNDS[wound]) for wound in row] for row in CHART],
        "legend": [(code, WOUNDS[wound]) for wound, code in WOUND_CODES.items()],
        "moves": [(move, effect_words(move.key), [ARTS[key] for key in arts_of(move)]) for move in listed],
        "arts": [
            (art, trait_words(key), [(move_name(move), move in art.house_moves) for move in art.moves])
            for key, art in ARTS.items()
        ],
    }
    return render(request, "duels/rules/martial.html", context)


class CriticalForm(DiceForm):
    dice = DiceField(
        _(
            "The dice that you rolled, in order. “5 2 4” is 5 on the D20 (an arm), 2 for the side (left), "
            "and 4 for the weeks. Any that are missing get rolled."
        )
    )


def _critical(form: CriticalForm) -> dict[str, Any] | None:
    if (rolled := form.roll(lambda dice: critical_hit(dice, detailed=True))) is None:
        return None
    heading, *lines = row_words(rolled[0].row, rolled[0])
    return {"heading": heading, "lines": lines, "throws": rolled[1]}


class EaseForm(DiceForm):
    chance = CountField(1, MOST_CHANCE, label=_("Primary chance"))
    modifier = CountField(-MOST_MODIFIER, MOST_MODIFIER, label=_("Modifiers, added to EF 5"), required=False)
    dice = DiceField(_("The D100. If it is missing, it gets rolled."))

    field_order = ["chance", "modifier"]


def _ease(form: EaseForm) -> dict[str, Any] | None:
    check = plain_check(form.cleaned_data["chance"], form.cleaned_data["modifier"] or 0)
    if (rolled := form.roll(lambda dice: check.quality(dice.roll(D100, "duel_check")))) is None:
        return None
    heading = gettext("Success: QR%(quality)s") % {"quality": rolled[0]} if rolled[0] else gettext("Failure")
    odds = gettext("The odds were %(chance)s.") % {"chance": percent_words(check.odds())}
    return {"heading": heading, "lines": [working_words(check), bands_words(check), odds], "throws": rolled[1]}


@public
def critical_hit_page(request: HttpRequest) -> HttpResponse:
    return desk_page(request, CRITICAL, CriticalForm, _critical, "duels/desk.html")


@public
def ease_check_page(request: HttpRequest) -> HttpResponse:
    return desk_page(request, EASE, EaseForm, _ease, "duels/desk.html")
