"""The routes of one fixture: its report, and filing, confirming, disputing and taking back."""

import hashlib
import operator
from datetime import datetime
from functools import reduce
from typing import Annotated, Any, Literal

from django import forms
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Router, Status
from pydantic import BaseModel, ConfigDict, Field, StringConstraints, create_model

from leagues import limits
from leagues.access import Actor, Need
from leagues.api.gate import in_league
from leagues.display.trail import traced
from leagues.errors import Invalid, Refused
from leagues.exports.fixtures import FixtureRow, fixture_rows
from leagues.exports.records import EntryRow, entry_rows
from leagues.fields import choices_of
from leagues.forms.report import DisputeForm, SectionForm
from leagues.listings import Ref, Term, row_of
from leagues.models import Fixture, Revision
from leagues.models import Status as ReportStatus
from leagues.plugins import settlement_of, settlement_rules
from leagues.reports.drafts import facts, open_draft
from leagues.reports.notices import draft_notices, filed_notices, losses
from leagues.reports.planner import plan
from leagues.reports.sheets import Sheet
from leagues.services import reports
from leagues.services.drafts import require_editable
from leagues.services.filing import Filing, file_whole
from leagues.views.gates import load_fixture, load_own_fixture

MOST_FIELDS, MOST_EVENTS = 500, 400
FIXTURE = "leagues/{slug}/fixtures/{int:pk}"

router = Router(tags=["reports"])


class RevisionRow(BaseModel):
    """`facts` is the report in words, and `parts` as it is stored."""

    number: int
    filer: str
    filed_at: datetime
    played_at: datetime
    score: list[int]
    facts: list[str]
    parts: dict[str, Any]
    dispute_reason: str
    correction_reason: str


class MatchRow(FixtureRow):
    """Until it is settled, `effects` is what its report would do. `warnings` are for whoever is to confirm it."""

    revisions: list[RevisionRow]
    effects: list[EntryRow]
    warnings: list[str]


def _revision_row(fixture: Fixture, revision: Revision) -> RevisionRow:
    return row_of(RevisionRow, revision, filer=str(revision.filer), facts=facts(fixture, Sheet.of(revision)))


def _match_row(actor: Actor, pk: int) -> MatchRow:
    league, fixture = actor.league, load_fixture(actor, pk)
    filed, posted = fixture.report.filed, league.entries.standing().filter(revision__fixture=fixture)
    effects = (
        plan(fixture, Sheet.of(filed)) if filed and fixture.report.status != ReportStatus.SETTLED else traced(posted)
    )
    return MatchRow(
        **dict(next(fixture_rows(league, [fixture]))),
        revisions=[_revision_row(fixture, revision) for revision in fixture.revisions.select_related("filer")],
        effects=list(entry_rows(league, effects)),
        warnings=[*map(str, filed_notices(fixture)), *(loss.words for loss in losses(fixture))],
    )


@router.get(FIXTURE, response=MatchRow, url_name="match")
def get_match(request: HttpRequest, slug: str, pk: int) -> MatchRow:
    """A fixture, with every revision of its report and its effects."""
    with in_league(request, slug, Need.READ) as actor:
        return _match_row(actor, pk)


class FieldRow(BaseModel):
    name: str
    label: str
    type: Literal["boolean", "number", "choice", "text"]
    value: str
    choices: list[Term]
    errors: list[str]


class DraftRow(BaseModel):
    fields: list[FieldRow]
    line_ups: list[list[Ref]]
    events: int
    score: list[int]
    problems: list[str]
    warnings: list[str]


def _type(field: forms.Field) -> Any:
    types = {forms.BooleanField: "boolean", forms.ChoiceField: "choice", forms.IntegerField: "number"}
    return next((name for kind, name in types.items() if isinstance(field, kind)), "text")


def draft_row(fixture: Fixture) -> DraftRow:
    draft, events = open_draft(fixture), settlement_of(fixture.league).events
    fields = [
        FieldRow(
            name=bound.name,
            label=str(bound.label),
            type=_type(bound.field),
            value=str(bound.data or ""),
            choices=[Term.of(key, label) for key, label in choices_of(bound.field)],
            errors=list(map(str, bound.errors)),
        )
        for section in draft.sections
        for bound in SectionForm(section)
    ]
    line_ups = [[Ref(id=pk, name=name) for pk, name in side] for side in (events.line_ups(draft) if events else ())]
    count = events.count(fixture) if events else 0
    return DraftRow(
        fields=fields,
        line_ups=line_ups,
        events=count,
        score=draft.score,
        problems=draft.problems,
        warnings=list(map(str, draft_notices(draft))),
    )


@router.get(f"{FIXTURE}/draft", response=DraftRow, url_name="draft")
def get_draft(request: HttpRequest, slug: str, pk: int) -> DraftRow:
    """The fields that its report has, and the line-ups that its events can name. Naming a referee adds fields."""
    with in_league(request, slug, Need.PLAY) as actor:
        fixture = load_own_fixture(actor, pk)
        require_editable(fixture.report)
        return draft_row(fixture)


class Report(BaseModel):
    """`fields` sets those of the draft, by name. `score`, if given, has to be what the report adds up to."""

    model_config = ConfigDict(extra="forbid")

    played_at: datetime | None = None
    fields: Annotated[
        dict[
            Annotated[str, StringConstraints(max_length=limits.VALUE_LENGTH)],
            Annotated[str, StringConstraints(max_length=limits.VALUE_LENGTH)] | bool | int | None,
        ],
        Field(max_length=MOST_FIELDS),
    ] = {}
    score: Annotated[list[int], Field(max_length=MOST_FIELDS)] | None = None
    replace: bool = Field(default=False, description="Whether `events` may replace those that the draft has.")


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:32]


def filing_routes() -> Router:
    """Once the games have registered their events."""
    routes = Router(tags=["reports"])
    kinds = [kind for rules in settlement_rules.values() if rules.events for kind in rules.events.kinds]
    event = Annotated[reduce(operator.or_, kinds), Field(discriminator="act")]  # type: ignore[valid-type]
    listed: Any = (Annotated[list[event], Field(max_length=MOST_EVENTS)] | None, None)  # type: ignore[valid-type]
    whole = create_model("FiledReport", __base__=Report, __doc__=Report.__doc__, events=listed)

    @routes.post(f"{FIXTURE}/report", response={200: MatchRow, 201: MatchRow}, url_name="file_report")
    def file_report(request: HttpRequest, slug: str, pk: int, body: whole) -> Status[MatchRow]:  # type: ignore[valid-type]
        """File it whole, or not at all. The same body again, or the same `Idempotency-Key` header, files nothing."""
        with in_league(request, slug, Need.PLAY) as actor:
            report: Any = body
            said = _digest(report.model_dump_json())
            key = _digest(request.headers["Idempotency-Key"]) if "Idempotency-Key" in request.headers else said
            filing = Filing(f"{key}:{said}", **dict(report))
            is_new = file_whole(actor, load_own_fixture(actor, pk), filing)
            return Status(201 if is_new else 200, _match_row(actor, pk))

    return routes


class Answer(BaseModel):
    """It names the revision that has been read, and is refused if there is a later one."""

    model_config = ConfigDict(extra="forbid")

    revision: Annotated[int, Field(ge=1, le=limits.REVISIONS)]


class Confirmation(Answer):
    accept_losses: bool = Field(default=False, description="Confirm even if that forfeits a warband’s exploration.")


class Dispute(Answer):
    reason: str


@router.post(f"{FIXTURE}/confirm", response=MatchRow, url_name="confirm")
def confirm_report(request: HttpRequest, slug: str, pk: int, body: Confirmation) -> MatchRow:
    """As an opponent or a commissioner. A match of more than two sides waits for every coach, or a commissioner."""
    with in_league(request, slug, Need.PLAY) as actor:
        fixture = load_own_fixture(actor, pk)
        if (filed := fixture.report.filed) is None:
            raise Refused(_("This match has no filed report to confirm."))
        if not reports.may_answer(actor, fixture, filed):
            raise PermissionDenied(_("You filed this report. An opponent or a commissioner confirms it."))
        give_word = reports.confirm if actor.commissions else reports.approve
        try:
            give_word(actor, fixture, body.revision, accept_losses=body.accept_losses)
        except reports.Unwarned as warning:
            how = _("To confirm all the same, set “accept_losses”.")
            raise Refused(f"{warning} {how}") from warning
        return _match_row(actor, pk)


@router.post(f"{FIXTURE}/dispute", response=MatchRow, url_name="dispute")
def dispute_report(request: HttpRequest, slug: str, pk: int, body: Dispute) -> MatchRow:
    """Send it back to its draft, with a reason."""
    with in_league(request, slug, Need.PLAY) as actor:
        fixture, form = load_own_fixture(actor, pk), DisputeForm(dict(body))
        if not form.is_valid():
            raise Invalid([("reason", str(form.errors["reason"][0]))])
        reports.dispute(actor, fixture, body.revision, form.cleaned_data["reason"])
        return _match_row(actor, pk)


@router.post(f"{FIXTURE}/take-back", response=MatchRow, url_name="take_back")
def take_report_back(request: HttpRequest, slug: str, pk: int, body: Answer) -> MatchRow:
    """As its filer or a commissioner, until it is confirmed."""
    with in_league(request, slug, Need.PLAY) as actor:
        reports.take_back(actor, load_own_fixture(actor, pk), body.revision)
        return _match_row(actor, pk)
