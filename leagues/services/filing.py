"""Filing a whole report in one request, through the services that its page uses."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext as _

from leagues import limits
from leagues.access import Actor, require
from leagues.errors import Invalid, Refused, blaming
from leagues.fields import MomentField
from leagues.models import Fixture, Revision
from leagues.plugins import settlement_of
from leagues.reports.drafts import open_draft
from leagues.reports.state import Draft
from leagues.services.drafts import drafting, refresh_report, require_editable
from leagues.services.reports import file_report, require_filer
from leagues.services.taps import fill_in
from leagues.services.writing import writing


@dataclass(frozen=True)
class Filing:
    """A whole report. `key` is the request's name, a colon and its digest. With no `events`, the draft's stay."""

    key: str
    played_at: datetime | None
    fields: Mapping[str, str | bool | int | None]
    score: Sequence[int] | None
    replace: bool
    events: Sequence[Any] | None

    @property
    def texts(self) -> dict[str, str]:
        """The fields as they would be typed on the page."""
        texts = {
            name: "on"
            if value is True
            else ""
            if value is None or value is False
            else str(value)[: limits.VALUE_LENGTH]
            for name, value in self.fields.items()
        }
        if when := self.played_at:
            is_near = timezone.is_aware(when) and limits.FIRST_YEAR <= when.year <= limits.LAST_YEAR
            when = timezone.localtime(when) if is_near else when
            texts["played_at"] = MomentField.text_of(when)
        return texts


def _set_fields(actor: Actor, fixture: Fixture, texts: Mapping[str, str]) -> None:
    if unreadable := [name for name, text in texts.items() if not (name + text).isprintable()]:
        raise Invalid([(f"fields.{unreadable[0]!a}", _("This holds invisible characters. Type it again."))])
    with drafting(actor, fixture) as report:
        fill_in(report, texts)


def _set_events(actor: Actor, fixture: Fixture, filing: Filing, listed: Sequence[Any]) -> None:
    events = settlement_of(actor.league).events
    if events is None or not all(isinstance(event, tuple(events.kinds)) for event in listed):
        raise Invalid([("events", _("These events belong to another game."))])
    if events.count(fixture) and not filing.replace:
        raise Refused(_("The draft has events already. Leave “events” out to keep them, or set “replace”."))
    with blaming("events"):
        events.replace(actor, fixture, listed)


def _check(draft: Draft, filing: Filing) -> None:
    known = draft.defaults
    unknown = _("This report has no such field. It has: %(keys)s.") % {"keys": ", ".join(known)}
    problems = [(f"fields.{name}", unknown) for name in filing.fields if name not in known][:1]
    for section in draft.sections:
        for name, field in section.fields.items():
            place = name if name == "played_at" else f"fields.{name}"
            problems += [(place, error) for error in section.errors_of(name)]
            given = filing.fields.get(name)
            if isinstance(field, forms.BooleanField) and not isinstance(given, bool | None):
                problems.append((place, _("Give true or false.")))
    if problems := problems + [("report", problem) for problem in draft.problems]:
        raise Invalid(problems)


def file_whole(actor: Actor, fixture: Fixture, filing: Filing) -> bool:
    """Returns whether it filed. If it is refused, the draft is left as it was."""
    require(actor.reports_on(fixture))
    with writing(actor.league):
        name = filing.key.partition(":")[0]
        if earlier := fixture.revisions.filter(filer=actor.account, request_key__startswith=f"{name}:").first():
            if earlier.request_key != filing.key:
                raise Refused(_("This key has been used for another report."))
            return False
        require_editable(refresh_report(fixture))
        _set_fields(actor, fixture, filing.texts)
        if filing.events is not None:
            _set_events(actor, fixture, filing, filing.events)
        draft = open_draft(fixture)
        require_filer(actor, draft)
        _check(draft, filing)
        with blaming("score"):
            revision = file_report(actor, fixture, draft.score if filing.score is None else filing.score)
        Revision.objects.filter(pk=revision.pk).update(request_key=filing.key)
        return True
