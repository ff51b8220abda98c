"""Which sections a report has: to draft it, to show it once filed, and to compare two of its revisions."""

from collections.abc import Mapping, Sequence

from django.utils.translation import gettext as _

from leagues.models import Fixture, League, Report, Status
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


def sections_in_use(fixture: Fixture, sheet: Sheet | None) -> list[type[Section]]:
    """Leave out those that are switched off, unless this match was begun with them."""
    is_under_way = sheet is None and fixture.report.started_at is not None
    return [
        section
        for section in sections_of(fixture.league, sheet)
        if section.switch not in fixture.league.switched_off
        or section.has_facts(fixture, sheet)
        or (is_under_way and section.is_arranged(fixture))
    ]


def switched_off_for(fixture: Fixture) -> list[str]:
    """List the league's switches that are off, less those that this match, being under way, has kept."""
    off = fixture.league.switched_off
    if not (off and fixture.report.is_editable and fixture.report.started_at):
        return list(off)
    kept = {section.switch for section in sections_in_use(fixture, None)}
    return [key for key in off if key not in kept]


def begin_without_what_is_off(league: League, report: Report) -> None:
    """Unset what was arranged for a match and then switched off, so that switching it on again cannot add it."""
    for section in sections_of(league, None):
        if section.switch in league.switched_off:
            report.values |= dict.fromkeys(section.left_out, "")
            report.writers |= dict.fromkeys(section.left_out, "")


def open_draft(fixture: Fixture, unsaved: Mapping[str, str] | None = None) -> Draft:
    settled = fixture.report.revision if fixture.report.correcting else None
    return Draft(fixture, [*sections_in_use(fixture, Sheet.of(settled) if settled else None), Decider], unsaved or {})


def facts(fixture: Fixture, sheet: Sheet) -> list[str]:
    score = score_words(fixture, sheet)
    score = score if sheet.is_scoreless else _("Score: %(score)s") % {"score": score}
    sections: list[type[Section]] = [] if sheet.forfeit else [When, *sections_in_use(fixture, sheet)]
    found = [score, ruling(fixture, sheet), *(fact for section in sections for fact in section.facts(fixture, sheet))]
    return list(filter(None, found))


def shown(fixture: Fixture, sheet: Sheet) -> list[str]:
    """A filed report's sections, as HTML. Until it is settled, whoever confirms it sees all that it holds."""
    off = fixture.league.switched_off if fixture.report.status == Status.SETTLED else []
    return [section.show(fixture, sheet) for section in sections_in_use(fixture, sheet) if section.switch not in off]
