"""A battle's events, as the API takes them."""

from collections.abc import Sequence
from typing import Annotated, Literal

from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Router
from pydantic import BaseModel, ConfigDict, Field

from leagues.access import Actor, Need
from leagues.api.gate import in_league
from leagues.api.reports import DraftRow, draft_row
from leagues.errors import Refused, blaming
from leagues.models import Fixture
from leagues.models.league import new_token
from leagues.plugins import Events
from leagues.reports.drafts import open_draft
from leagues.reports.state import Draft
from leagues.services.drafts import drafting
from leagues.views.gates import load_own_fixture
from warbands.decisions.steps import Reply
from warbands.report.battle import SCREEN, BattleSection
from warbands.report.muster import MusterSection
from warbands.rules.battle import OBJECTIVES, Fall, Feat
from warbands.services import battles

router = Router(tags=["reports"])


class BattleEvent(BaseModel):
    """`dice` are an injury's, in the order of the rules. The server rolls what is missing."""

    model_config = ConfigDict(extra="forbid")

    act: Literal["out-of-action", "feat"]
    warrior: int
    culprit: int | None = None
    dice: Annotated[list[int | Literal["keep", "reroll"]], Field(max_length=40)] = []


def _add(actor: Actor, fixture: Fixture, event: BattleEvent) -> None:
    if event.act == "feat":
        scenario = BattleSection.of(open_draft(fixture)).scenario
        if scenario not in OBJECTIVES:
            raise Refused(_("This feat belongs to another scenario."))
        battles.tap(actor, fixture, new_token(), Feat(scenario, event.warrior))
        return
    tap = battles.tap(actor, fixture, new_token(), Fall(event.warrior, event.culprit))
    for value in event.dice:
        progress = BattleSection.of(open_draft(fixture)).log[-1].progress
        if not (progress and progress.question):
            raise Refused(_("This injury needs fewer dice."))
        reply = Reply(progress.question, str(value) if isinstance(value, int) else f"word:{value}")
        battles.give_injury(actor, fixture, tap.pk, reply)


def _replace(actor: Actor, fixture: Fixture, listed: Sequence[BattleEvent]) -> None:
    with drafting(actor, fixture) as report:
        report.taps.filter(screen=SCREEN).update(undone=True)
    for index, event in enumerate(listed):
        with blaming(f"events.{index}"):
            if min(event.warrior, event.culprit or 1) < 1:
                raise Refused(_("That warrior is not in this warband, or no longer."))
            _add(actor, fixture, event)


def _line_ups(draft: Draft) -> list[list[tuple[int, str]]]:
    hosts = MusterSection.of(draft).hosts
    return [[(ranked.fighter.id, ranked.fighter.name) for ranked in host.present] for host in hosts]


EVENTS = Events(
    [BattleEvent], lambda fixture: fixture.report.taps.filter(screen=SCREEN, undone=False).count(), _replace, _line_ups
)


@router.post(
    "leagues/{slug}/fixtures/{int:pk}/old-wounds",
    response=DraftRow,
    url_name="old_wounds",
    operation_id="warbands_filing_roll_old_wounds",
)
def roll_old_wounds(request: HttpRequest, slug: str, pk: int) -> DraftRow:
    """Have the server roll a battle's old wounds. Asking again gives the same dice."""
    with in_league(request, slug, Need.PLAY, "warbands") as actor:
        fixture = load_own_fixture(actor, pk)
        battles.roll_old_wounds(actor, fixture)
        return draft_row(fixture)
