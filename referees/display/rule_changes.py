"""The changes of a league's rules that touched a referee, and what each gave him or took."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from leagues.display.journal import JournalLine, describe
from leagues.journal.kinds import HOUSE_RULES_CHANGED
from leagues.journal.values import columns
from leagues.models import JournalRow, League
from leagues.utils.formatting import list_words
from ledger.history import standing_among
from referees.display.career import Deed
from referees.entries.totals import RefereeTotals, tally
from referees.journal import AIMS_CHANGED
from referees.rules.advances import THRESHOLDS, advances_earned

RULES = (HOUSE_RULES_CHANGED, AIMS_CHANGED)


@dataclass(frozen=True)
class RuleChange:
    line: JournalLine
    effect: list[str]  # In sentences.


def _career(deeds: Sequence[Deed], row: JournalRow, time: str) -> RefereeTotals | None:
    """Fold the deeds up to a row, by one of their two times. None: he was not in the corps."""
    until = standing_among([deed for deed in reversed(deeds) if getattr(deed, time) <= row.at])
    career = tally(until)
    return career if until and not (career.dead or career.moved) else None


def _effect(career: RefereeTotals, old: str, new: str) -> Iterator[str]:
    earned = [advances_earned(career.xp, table) for table in (old, new)]
    kept = max(career.advances, career.advances_brought)
    before, after = (max(count, kept) for count in earned)
    moved = range(min(before, after) + 1, max(before, after) + 1)
    figures = {"xp": career.xp, "nth": list_words(map(str, moved))}
    if after > before:
        words = ngettext(
            "With %(xp)s XP, he gained advance no. %(nth)s.",
            "With %(xp)s XP, he gained advances no. %(nth)s.",
            len(moved),
        )
    elif after < before:
        words = ngettext(
            "With %(xp)s XP, he lost advance no. %(nth)s.", "With %(xp)s XP, he lost advances no. %(nth)s.", len(moved)
        )
    else:
        words = _("With %(xp)s XP, he neither gained nor lost an advance.")
    yield words % figures
    if earned[1] < min(kept, earned[0]):
        yield _("He kept those that he had already taken or brought with him.")
    if ahead := THRESHOLDS[new][after:]:
        yield _("The next was then at %(xp)s XP.") % {"xp": ahead[0]}


def _explain(row: JournalRow, then: RefereeTotals | None, now: RefereeTotals | None) -> list[str]:
    """A later correction, or a late report, may have changed the XP that he had that day."""
    if "thresholds" not in row.new:
        return []
    tables = row.old["thresholds"], row.new["thresholds"]
    effect = list(_effect(now, *tables)) if now else [_("His career here had ended by then.")]
    if then and (now is None or then.xp != now.xp):
        effect += [_("That counts what was corrected or reported later. As known then:"), next(_effect(then, *tables))]
    return effect


def rule_changes(league: League, rows: Sequence[JournalRow], deeds: Sequence[Deed]) -> list[RuleChange]:
    """List the changes of the corps' rules that were made while he was in it, the latest first."""
    names = columns(league.corps_rules).keys() - {"aims"}  # Those guide a proposal, and bind no referee.
    found = []
    for row in (row for row in reversed(rows) if row.kind in RULES and row.new.keys() & names):
        then, now = _career(deeds, row, "posted_at"), _career(deeds, row, "happened_at")
        if then or now:
            old, new = ({name: values[name] for name in values.keys() & names} for values in (row.old, row.new))
            row.old, row.new = old, new  # The other rules that changed with these are not about him.
            found.append(RuleChange(describe(league, [row], links=False)[0], _explain(row, then, now)))
    return found
