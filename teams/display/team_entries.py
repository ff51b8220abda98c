from dataclasses import replace

from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from leagues.utils.formatting import gold, signed
from ledger.models import Entry
from ledger.registry import Tone, Wording, question_words, register_wordings
from teams.display.offers import group_words
from teams.entries import kinds
from teams.models import Team
from teams.rules.losses import Mishap
from teams.terms import STAFF


def _equipped(entry: Entry, other: str) -> str:
    roster = kinds.EQUIPPED.read(entry)
    items = [
        ngettext("%(count)s player", "%(count)s players", roster.players) % {"count": roster.players},
        ngettext("%(count)s re-roll", "%(count)s re-rolls", roster.rerolls) % {"count": roster.rerolls},
        *([gettext("an apothecary")] if roster.apothecary else []),
        *(
            f"{STAFF[key]} {signed(step)}"
            for key, step in roster.changes.items()
            if key not in ("rerolls", "apothecary")
        ),
    ]
    return gettext("Bought %(items)s") % {"items": ", ".join(items)}


def _staff_changes(entry: Entry, other: str = "") -> str:
    return ", ".join(f"{STAFF[key]} {signed(step)}" for key, step in kinds.STAFFED.read(entry).changes.items())


def _with_staff_changes(entry: Entry, other: str) -> str:
    words = gettext("Opening balance") if entry.kind == kinds.TEAM_IMPORTED else gettext("Starting roster changed")
    return " · ".join(filter(None, [words, _staff_changes(entry)]))


def _redrafted(entry: Entry, other: str) -> str:
    words = gettext("Redrafted with a budget of %(budget)s") % {"budget": gold(kinds.REDRAFTED.read(entry).budget)}
    return " · ".join(filter(None, [words, _staff_changes(entry)]))


def _signed(entry: Entry, other: str) -> str:
    words = {
        "hired": gettext("Hired %(player)s"),
        "journeyman": gettext("Hired the journeyman %(player)s"),
        "raised": gettext("Raised %(player)s from the dead"),
        "infected": gettext("Took on %(player)s, a victim of its plague"),
    }
    return words[kinds.SIGNED.read(entry).how] % {"player": other}


def _affiliated(entry: Entry, team: Team, other: str) -> str:
    key = kinds.AFFILIATED.read(entry).key
    group = team.roster.group_of(key) or [key]  # The roster may no longer offer it.
    return gettext("Picked %(choice)s") % {"choice": group_words(team.catalogue, group)}


def _induced(entry: Entry, other: str) -> str:
    return gettext("Inducements worth %(gold)s") % {"gold": gold(kinds.INDUCED.read(entry).spent)}


def _winnings_rule(entry: Entry) -> str:
    winnings = kinds.WINNINGS.read(entry)
    if winnings.how == "typed":
        return gettext("This league types its winnings in.")
    if winnings.how == "walkover":
        return gettext("The other team forfeited: D6 × 10k.")
    if winnings.how == "forfeited":
        return gettext("A team that concedes wins nothing.")
    rules = {
        "fame": gettext("Crowds of %(own)s,000 and %(other)s,000: D6 + FAME, and 1 more for a win or a draw, × 10k."),
        "fame-conceded": gettext("The other team conceded, so this one takes both teams’ winnings."),
        "attendance": gettext("Fan Factors %(own)s and %(other)s: half the attendance, and touchdowns, × 10k."),
        "attendance-conceded": gettext(
            "Fan Factors %(own)s and %(other)s: after a concession, the whole attendance, and touchdowns, × 10k."
        ),
    }
    rule = rules[winnings.how] % {"own": winnings.crowds[0], "other": winnings.crowds[1]}
    return rule + " " + gettext("10k more, as nobody stalled.") if winnings.bonus else rule


def _closed(entry: Entry, other: str) -> str:
    closing = kinds.CLOSED.read(entry)
    if closing.mishap is None or closing.treasury is None:
        return gettext("After-match sequence finished")
    words = {
        Mishap.NONE: gettext("No expensive mistake, with %(gold)s in the treasury"),
        Mishap.MINOR: gettext("Expensive mistake: a minor incident, with %(gold)s in the treasury"),
        Mishap.MAJOR: gettext("Expensive mistake: a major incident, with %(gold)s in the treasury"),
        Mishap.CATASTROPHE: gettext("Expensive mistake: a catastrophe, with %(gold)s in the treasury"),
    }
    return words[closing.mishap] % {"gold": gold(closing.treasury)}


def _adjusted(entry: Entry, other: str) -> str:
    change = kinds.TEAM_ADJUSTED.read(entry)
    if change.figure == "treasury":
        return f"{gettext('Treasury')} {gold(change.before)} → {gold(change.after)}"
    return f"{STAFF[change.figure]} {change.before} → {change.after}"


def _to_be_rolled(entry: Entry, other: str) -> str:
    return gettext("%(what)s: to be rolled") % {"what": question_words(kinds.TO_BE_ROLLED.read(entry).question)}


def _opened(entry: Entry, other: str) -> str:
    may_redraft = kinds.BREAK_OPENED.read(entry).redraft
    return gettext("May heal and redraft") if may_redraft else gettext("May heal, without a redraft")


def register() -> None:
    coins = _("gp")
    wordings = (
        Wording(kinds.FOUNDED, _("Starting treasury"), unit=coins),
        Wording(kinds.TEAM_IMPORTED, _("Opening balance"), unit=coins, words=_with_staff_changes),
        Wording(kinds.EQUIPPED, _("Starting roster"), unit=coins, words=_equipped),
        Wording(kinds.REBUILT, _("Starting roster changed"), unit=coins, words=_with_staff_changes, hides_zero=True),
        Wording(kinds.STAFFED, _("Re-rolls and staff"), unit=coins, words=_staff_changes, hides_zero=True),
        Wording(kinds.SIGNED, _("Player bought"), unit=coins, words=_signed, hides_zero=True),
        Wording(
            kinds.INDUCED,
            _("Inducements"),
            _("The treasury pays only what the inducement money does not."),
            coins,
            _induced,
        ),
        Wording(kinds.AFFILIATED, _("League or god"), words_about=_affiliated),
        Wording(kinds.WINNINGS, _("Winnings"), _winnings_rule, coins),
        Wording(kinds.FANS, _("Fans"), words=lambda entry, other: _staff_changes(entry) or gettext("Fans unchanged")),
        Wording(
            kinds.SPIRALLED,
            _("Spiralling expenses"),
            _("10k from a team value of 1,750k, and 10k more for each 150k above."),
            coins,
            tone=Tone.BAD,
        ),
        Wording(
            kinds.APOTHECARY_CALLED,
            _("Apothecary called"),
            words=lambda entry, other: gettext("Called the apothecary for %(player)s") % {"player": other},
        ),
        Wording(
            kinds.REGENERATION_CALLED,
            _("Regeneration, rolled again"),
            words=lambda entry, other: gettext("Regeneration rolled again for %(player)s") % {"player": other},
        ),
        Wording(kinds.REROLLED, _("Winnings, rolled again")),
        Wording(
            kinds.CLOSED,
            _("Expensive mistakes"),
            unit=coins,
            words=_closed,
            tone=lambda entry: Tone.BAD if entry.amount else Tone.PLAIN,
            hides_zero=True,
        ),
        Wording(kinds.PRIZE, _("Season’s prize"), unit=coins),
        Wording(kinds.BREAK_OPENED, _("Break between seasons"), words=_opened),
        Wording(kinds.BREAK_WITHDRAWN, _("Healing and redraft withdrawn")),
        Wording(kinds.TEAM_RESTED, _("Rested between seasons")),
        Wording(kinds.REDRAFTED, _("Redraft"), _("What is left of the budget is the new treasury."), coins, _redrafted),
        Wording(kinds.TEAM_ADJUSTED, _("Team adjusted by hand"), unit=coins, words=_adjusted, hides_zero=True),
        Wording(kinds.TO_BE_ROLLED, _("To be rolled"), words=_to_be_rolled),
    )
    register_wordings(*(replace(wording, in_thousands=bool(wording.unit)) for wording in wordings))
