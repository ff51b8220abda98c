from dataclasses import dataclass, replace
from functools import partial

from django.utils.translation import gettext as _

from duels.report.bout import BoutSection
from duels.report.taps import SCREEN, BoutTapData, next_die
from duels.rules.bout import Ground, Setup, System, replay
from duels.rules.script import Cast, IllegalStep, MovePick
from duels.terms.moves import refusal_words
from leagues.access import Actor
from leagues.errors import Refused
from leagues.models import Fixture
from leagues.reports.drafts import open_draft
from leagues.services import taps
from leagues.services.drafts import drafting
from leagues.services.taps import UNSAID, Seen
from leagues.utils.formatting import cannot_show
from ledger.dice import ImpossibleRoll
from ledger.registry import question_words


@dataclass(frozen=True)
class BoutOrder:
    """An order is what one tap asks. A `ground` begins the bout. With `roll`, the server rolls what `dice` leave."""

    ground: Ground | None = None
    pick: MovePick | None = None
    dice: tuple[int, ...] = ()
    roll: bool = False
    own_dice: bool = False


def _setup(section: BoutSection, ground: Ground | None) -> Setup:
    if reason := section.why_no_bout or section.why_restart:
        raise Refused(reason)
    if ground is None and section.taps:
        return section.setup
    if ground is None or section.taps:
        raise Refused(_("The bout has already begun.") if section.taps else _("The bout has not begun."))
    system = section.fresh.system
    if ground.start not in system.starts or (system is System.OEIL_NOIR and ground != Ground(ground.start)):
        raise Refused(_("A bout of this system cannot begin that way."))
    return replace(section.fresh, ground=ground)


def _require_new_die(actor: Actor, section: BoutSection, order: BoutOrder, seen: Seen) -> None:
    """Refuse a die that both coaches tapped, since by the second tap the sheet is asking for the next one."""
    if not (order.dice and section.taps):
        return
    latest, tapped = section.taps[-1]
    typed = [step.throw for step in tapped.steps if isinstance(step, Cast) and not step.throw.roll]
    if tuple(throw.value for throw in typed) == order.dice:
        words = f"{question_words(typed[0].question)} ({typed[0].die}) · {typed[0].value}"
        taps.require_first(actor, seen, [latest], lambda tap: words, latest)


def play(actor: Actor, fixture: Fixture, token: str, order: BoutOrder, seen: Seen = UNSAID) -> None:
    with drafting(actor, fixture) as report:
        key = taps.key_of(token, order)
        if taps.was_sent(report, key):
            return
        section = BoutSection.of(open_draft(fixture))
        _require_new_die(actor, section, order, seen)
        taps.require_current(seen, section.last_tap, may_override=True)
        setup = _setup(section, order.ground)
        steps = section.steps
        if order.dice and not section.draft.ways.may_type:
            raise Refused(_("In this league the server rolls the dice."))
        typed = list(order.dice)
        dice = partial(next_die, fixture, typed=typed, may_roll=order.roll and section.draft.ways.server_dice)
        try:
            bout = replay(setup, [*steps, *filter(None, [order.pick])], dice)
        except IllegalStep as illegal:
            raise Refused(refusal_words(illegal, section.names)) from None
        except ImpossibleRoll as error:
            raise Refused(cannot_show(error.die, error.value)) from None
        new = tuple(bout.script.steps[len(steps) :])
        if typed or not (new or order.ground):
            raise Refused(_("No more dice are needed now.") if typed or order.roll else _("Type in this die."))
        tapped = BoutTapData(new, setup if order.ground else None, order.own_dice)
        taps.append(actor, report, SCREEN, key, tapped.data, seen)


def play_after(actor: Actor, fixture: Fixture, last_tap: int, order: BoutOrder) -> None:
    """Play for a caller that has no token, and names the last tap that it read instead."""
    undone = fixture.report.taps.filter(undone=True).count()  # After an undo, the same order is a new tap.
    play(actor, fixture, f"{last_tap}/{undone}", order, Seen(about=last_tap))


def undo(actor: Actor, fixture: Fixture, pk: int, seen: Seen = UNSAID) -> None:
    with drafting(actor, fixture) as report:
        log = list(report.taps.filter(screen=SCREEN))
        taps.undo(log, pk, [tap.pk for tap in log if not tap.undone][-1:], seen)


def wipe(actor: Actor, fixture: Fixture, seen: Seen = UNSAID) -> None:
    """Undo every tap."""
    with drafting(actor, fixture) as report:
        standing = report.taps.filter(screen=SCREEN, undone=False)
        if last := standing.last():
            taps.require_current(seen, last.pk)
        standing.update(undone=True)
