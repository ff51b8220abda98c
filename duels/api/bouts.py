from typing import Annotated, Literal

from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Router
from pydantic import BaseModel, ConfigDict, Field

from duels.display.cards import Card, cards
from duels.display.pad import Menu
from duels.report.bout import BoutSection
from duels.rules.bout import Ground
from duels.rules.script import YIELD, MoveChoice, MovePick, Wanted
from duels.services import bouts
from duels.terms import story
from duels.terms.moves import move_name
from leagues.access import Actor, Need
from leagues.api.gate import in_league
from leagues.api.reports import FIXTURE
from leagues.errors import Refused
from leagues.fields import MOST_DICE
from leagues.forms.taps import LARGEST_ID
from leagues.reports.drafts import open_draft
from leagues.services.drafts import why_locked
from leagues.views.gates import load_own_fixture

router = Router(tags=["reports"])
SideNumber = Annotated[int, Field(ge=0, le=1)]


class MoveRow(BaseModel):
    """`chance` is exact, as a fraction. A move with a `refusal` cannot be made now."""

    side: int
    key: str
    name: str
    chance: str | None = None
    working: str = ""
    refusal: str = ""


class DieRow(BaseModel):
    side: int
    die: str
    question: str


class BoutRow(BaseModel):
    """`tap` is the latest that stands: 0 until the bout begins. `result` is empty until it is over."""

    tap: int
    round: int = 0
    fighters: list[Card] = []
    moves: list[MoveRow] = []
    die: DieRow | None = None
    latest: list[str] = []
    winner: int | None = None
    result: str = ""


class StrictBody(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class After(StrictBody):
    """`tap` is the one last read. If another has been made since, the request is refused."""

    tap: Annotated[int, Field(ge=0, le=LARGEST_ID)]


class Beginning(StrictBody):
    start: Literal["near", "close", "far", "joust"] = "near"
    wall: bool = False
    edge: bool = False
    surprise: SideNumber | None = None


class Move(StrictBody):
    side: SideNumber
    key: Annotated[str, Field(pattern=r"^[a-z-]{1,40}$")]


class BoutTap(After):
    """Begin the bout, make a move, or give dice. With `roll`, the server rolls the rest, up to the next choice."""

    begin: Beginning | None = None
    move: Move | None = None
    dice: Annotated[list[int], Field(max_length=MOST_DICE)] = []
    roll: bool = True


def _bout_row(actor: Actor, pk: int) -> BoutRow:
    fixture = load_own_fixture(actor, pk)
    if not actor.may_draft(fixture):
        raise Refused(why_locked(fixture.report))
    section = BoutSection.of(open_draft(fixture))
    if (bout := section.bout) is None:
        return BoutRow(tap=0)
    names, waits = section.names, bout.script.waits
    moves = [
        MoveRow(
            side=button.offer.side,
            key=button.offer.move,
            name=button.name,
            chance=None if button.offer.chance is None else str(button.offer.chance),
            working=button.working,
            refusal=button.reason,
        )
        for button in (Menu(waits, names).buttons if isinstance(waits, MoveChoice) else ())
    ]
    return BoutRow(
        tap=section.last_tap,
        round=bout.state.round,
        fighters=cards(bout, names),
        moves=moves + [MoveRow(side=side, key=YIELD, name=move_name(YIELD)) for side in (0, 1) if bout.may_yield],
        die=DieRow(side=waits.side, die=waits.die.name, question=waits.question) if isinstance(waits, Wanted) else None,
        latest=[line.text for line in story.latest(bout, names)],
        winner=bout.outcome.winner if bout.outcome else None,
        result=section.result,
    )


@router.get(f"{FIXTURE}/bout", response=BoutRow, url_name="bout", operation_id="duels_filing_get_bout")
def get_bout(request: HttpRequest, slug: str, pk: int) -> BoutRow:
    """A duel's bout sheet: the fighters' state, and the moves or the die that it waits for."""
    with in_league(request, slug, Need.PLAY, "duels") as actor:
        return _bout_row(actor, pk)


@router.post(f"{FIXTURE}/bout/taps", response=BoutRow, url_name="bout_tap", operation_id="duels_filing_tap_bout")
def tap_bout(request: HttpRequest, slug: str, pk: int, body: BoutTap) -> BoutRow:
    """One tap. The same body again does nothing more. Once the bout is over, file the report with no fields."""
    with in_league(request, slug, Need.PLAY, "duels") as actor:
        if body.begin and body.move:
            raise Refused(_("The bout has not begun."))
        ground = Ground(**dict(body.begin)) if body.begin else None
        pick = MovePick(body.move.side, body.move.key) if body.move else None
        order = bouts.BoutOrder(ground, pick, tuple(body.dice), body.roll)
        bouts.play_after(actor, load_own_fixture(actor, pk), body.tap, order)
        return _bout_row(actor, pk)


@router.post(f"{FIXTURE}/bout/undo", response=BoutRow, url_name="bout_undo", operation_id="duels_filing_undo_tap")
def undo_tap(request: HttpRequest, slug: str, pk: int, body: After) -> BoutRow:
    """Take back the latest tap. The server's dice come back the same."""
    with in_league(request, slug, Need.PLAY, "duels") as actor:
        bouts.undo(actor, load_own_fixture(actor, pk), body.tap)
        return _bout_row(actor, pk)
