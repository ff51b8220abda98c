"""Which sections a report has: to draft it, to show it once filed, and to compare two of its revisions."""

from collections.abc import Mapping, Sequence

from django.utils.translation import gettext as _

from leagues.models import Fixture, League
from leagues.plugins import settlement_of
from leagues.reports.sections import Decider, ImportedResult
from leagues.reports.sheets import Sheet
from leagues.reports.state import Draft, Section, When
from leagues.reports.summary import ruling, score_words


def sections_of(league: League, sheet: Sheet | None) -> Sequence[type[Section]]:
    """Return the sections of a filed report. With no sheet, those of a new one."""
    if sheet and sheet.forfeit:
        return []
    return [ImportedResult] if sheet and sheet.imported else settlement_of(league).sections


def open_draft(fixture: Fixture, unsaved: Mapping[str, str] | None = None) -> Draft:
    settled = fixture.report.revision if fixture.report.correcting else None
    sections = sections_of(fixture.league, Sheet.of(settled) if settled else None)
    return Draft(fixture, [*sections, Decider], unsaved or {})


def facts(fixture: Fixture, sheet: Sheet) -> list[str]:
    score = score_words(fixture, sheet)
    score = score if sheet.is_scoreless else _("Score: %(score)s") % {"score": score}
    sections: list[type[Section]] = [] if sheet.forfeit else [When, *sections_of(fixture.league, sheet)]
    found = [score, ruling(fixture, sheet), *(fact for section in sections for fact in section.facts(fixture, sheet))]
    return list(filter(None, found))


def shown(fixture: Fixture, sheet: Sheet) -> list[str]:
    """A filed report's sections, as HTML."""
    return [section.show(fixture, sheet) for section in sections_of(fixture.league, sheet)]
