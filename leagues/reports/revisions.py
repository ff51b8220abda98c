"""What changes from one version of a report to the next."""

from collections import Counter
from dataclasses import dataclass, replace

from leagues.models import Fixture, Revision
from leagues.models.knock_ons import FiledParts
from leagues.reports.drafts import facts
from leagues.reports.match import Difference, substance
from leagues.reports.sheets import Sheet
from leagues.utils.fingerprints import fingerprint_of


@dataclass(frozen=True)
class Changes:
    """Facts of a report, in words."""

    removed: list[str]
    added: list[str]

    def __bool__(self) -> bool:
        return bool(self.removed or self.added)


def changes(fixture: Fixture, before: Sheet, after: Sheet) -> Changes:
    old, new = Counter(facts(fixture, before)), Counter(facts(fixture, after))
    return Changes(list((old - new).elements()), list((new - old).elements()))


def as_filed(revision: Revision) -> Sheet:
    """Its sheet before any change to an earlier match restated it."""
    filed = FiledParts.objects.filter(revision=revision).first()
    return replace(Sheet.of(revision), parts=filed.parts) if filed else Sheet.of(revision)


def changes_made_by(revision: Revision) -> Changes | None:
    earlier = revision.fixture.revisions.filter(number=revision.number - 1).first()
    return changes(revision.fixture, Sheet.of(earlier), as_filed(revision)) if earlier else None


def fingerprint(revision: Revision, sheet: Sheet | None, effects: Difference) -> str:
    """Changes with anything that a preview shows, so that nobody applies what they have not seen."""
    facts_seen = sheet and [sheet.played_at.timestamp(), sheet.score, sheet.parts]
    return fingerprint_of(
        revision.pk, facts_seen, [entry.pk for entry in effects.gone], list(map(substance, effects.new))
    )
