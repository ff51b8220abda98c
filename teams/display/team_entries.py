"""A team's entries, in words."""

from dataclasses import replace

from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from leagues.utils.formatting import gold, signed
from ledger.models import Entry
from ledger.registry import Tone, Wording, question_words, register_wordings
from teams.entries import kinds as team_kinds
from teams.rules.losses import Mishap
from teams.terms import STAFF


def _equipped(entry: Entry, other: str) -> str:
    data = entry.data
    items = [
        ngettext("%(count)s player", "%(count)s players", data["players"]) % {"count": data["players"]},
        ngettext("%(count)s re-roll", "%(count)s re-rolls", data["rerolls"]) % {"count": data["rerolls"]},
        *([gettext("an apothecary")] if data["apothecary"] else []),
        *(f"{STAFF[key]} {signed(data[key])}" for key in ("assistants", "cheerleaders", "fans") if data.get(key)),
    ]
    return gettext("Bought %(items)s") % {"items": ", ".join(items)}


def _staff_changes(entry: Entry, other: str = "") -> str:
    return ", ".join(f"{STAFF[key]} {signed(entry.data[key])}" for key in team_kinds.COUNTED if entry.data.get(key))


def _rebuilt(entry: Entry, other: str) -> str:
    return " · ".join(filter(None, [gettext("Starting roster changed"), _staff_changes(entry)]))


def _imported(entry: Entry, other: str) -> str:
    return " · ".join(filter(None, [gettext("Opening balance"), _staff_changes(entry)]))


def _redrafted(entry: Entry, other: str) -> str:
    words = gettext("Redrafted with a budget of %(budget)s") % {"budget": gold(entry.data["budget"])}
    return " · ".join(filter(None, [words, _staff_changes(entry)]))


def _signed(entry: Entry, other: str) -> str:
    words = {
        "hired": gettext("Hired %(player)s"),
        "journeyman": gettext("Hired the journeyman %(player)s"),
        "raised": gettext("Raised %(player)s from the dead"),
    }
    return words[entry.data["how"]] % {"player": other}


def _induced(entry: Entry, other: str) -> str:
    return gettext("Inducements worth %(gold)s") % {"gold": gold(entry.data["spent"])}


def _winnings_rule(entry: Entry) -> str:
    data = entry.data
    if data["how"] == "typed":
        return gettext("This league types its winnings in.")
    if data["how"] == "walkover":
        return gettext("The other team forfeited: D6 × 10k.")
    if data["how"] == "forfeited":
        return gettext("A team that concedes wins nothing.")
    rules = {
        "fame": gettext("Crowds of %(own)s,000 and %(other)s,000: D6 + FAME, and 1 more for a win or a draw, × 10k."),
        "fame-conceded": gettext("The other team conceded, so this one takes both teams’ winnings."),
        "attendance": gettext("Fan Factors %(own)s and %(other)s: half the attendance, and touchdowns, × 10k."),
        "attendance-conceded": gettext(
            "Fan Factors %(own)s and %(other)s: after a concession, the whole attendance, and touchdowns, × 10k."
        ),
    }
    rule = rules[data["how"]] % {"own": data["crowds"][0], "other": data["crowds"][1]}
    return rule + " " + gettext("10k more, as nobody stalled.") if data["bonus"] else rule


def _fans(entry: Entry, other: str) -> str:
    return _staff_changes(entry) or gettext("Fans unchanged")


def _closed(entry: Entry, other: str) -> str:
    if not entry.data.get("mishap"):
        return gettext("After-match sequence finished")
    words = {
        Mishap.NONE: gettext("No expensive mistake, with %(gold)s in the treasury"),
        Mishap.MINOR: gettext("Expensive mistake: a minor incident, with %(gold)s in the treasury"),
        Mishap.MAJOR: gettext("Expensive mistake: a major incident, with %(gold)s in the treasury"),
        Mishap.CATASTROPHE: gettext("Expensive mistake: a catastrophe, with %(gold)s in the treasury"),
    }
    return words[entry.data["mishap"]] % {"gold": gold(entry.data["treasury"])}


def _adjusted(entry: Entry, other: str) -> str:
    figure, before, after = (entry.data[key] for key in ("figure", "before", "after"))
    if figure == "treasury":
        return f"{gettext('Treasury')} {gold(before)} → {gold(after)}"
    return f"{STAFF[figure]} {before} → {after}"


def _to_be_rolled(entry: Entry, other: str) -> str:
    return gettext("%(what)s: to be rolled") % {"what": question_words(entry.data["question"])}


def _opened(entry: Entry, other: str) -> str:
    return gettext("May heal and redraft") if entry.data["redraft"] else gettext("May heal, without a redraft")


def register() -> None:
    coins = _("gp")
    kinds = (
        Wording(team_kinds.FOUNDED, _("Starting treasury"), unit=coins),
        Wording(team_kinds.TEAM_IMPORTED, _("Opening balance"), unit=coins, words=_imported),
        Wording(team_kinds.EQUIPPED, _("Starting roster"), unit=coins, words=_equipped),
        Wording(team_kinds.REBUILT, _("Starting roster changed"), unit=coins, words=_rebuilt, hides_zero=True),
        Wording(team_kinds.STAFFED, _("Re-rolls and staff"), unit=coins, words=_staff_changes, hides_zero=True),
        Wording(team_kinds.SIGNED, _("Player bought"), unit=coins, words=_signed, hides_zero=True),
        Wording(
            team_kinds.INDUCED,
            _("Inducements"),
            _("The treasury pays only what the inducement money does not."),
            coins,
            _induced,
        ),
        Wording(team_kinds.WINNINGS, _("Winnings"), _winnings_rule, coins),
        Wording(team_kinds.FANS, _("Fans"), words=_fans),
        Wording(
            team_kinds.SPIRALLED,
            _("Spiralling expenses"),
            _("10k from a team value of 1,750k, and 10k more for each 150k above."),
            coins,
            tone=Tone.BAD,
        ),
        Wording(
            team_kinds.APOTHECARY_CALLED,
            _("Apothecary called"),
            words=lambda entry, other: gettext("Called the apothecary for %(player)s") % {"player": other},
        ),
        Wording(team_kinds.REROLLED, _("Winnings, rolled again")),
        Wording(
            team_kinds.CLOSED,
            _("Expensive mistakes"),
            unit=coins,
            words=_closed,
            tone=lambda entry: Tone.BAD if entry.amount else Tone.PLAIN,
            hides_zero=True,
        ),
        Wording(team_kinds.PRIZE, _("Season’s prize"), unit=coins),
        Wording(team_kinds.BREAK_OPENED, _("Break between seasons"), words=_opened),
        Wording(team_kinds.BREAK_WITHDRAWN, _("Healing and redraft withdrawn")),
        Wording(team_kinds.TEAM_RESTED, _("Rested between seasons")),
        Wording(
            team_kinds.REDRAFTED, _("Redraft"), _("What is left of the budget is the new treasury."), coins, _redrafted
        ),
        Wording(team_kinds.TEAM_ADJUSTED, _("Team adjusted by hand"), unit=coins, words=_adjusted, hides_zero=True),
        Wording(team_kinds.TO_BE_ROLLED, _("To be rolled"), words=_to_be_rolled),
    )
    register_wordings(*(replace(kind, in_thousands=bool(kind.unit)) for kind in kinds))
