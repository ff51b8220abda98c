"""Tapping a battle into its draft."""

from dataclasses import replace

from django.utils.translation import gettext as _

from leagues.access import Actor
from leagues.errors import Refused, within_limit
from leagues.models import Fixture, Tap
from leagues.reports.drafts import open_draft
from leagues.services import taps
from leagues.services.drafts import drafting
from leagues.services.taps import UNSAID, Seen
from warbands.decisions.steps import Reply, answered
from warbands.report.battle import EVENTS, SCREEN, BattleSection, FallOrFeat
from warbands.report.filed import event_words
from warbands.report.muster import MusterSection, left_out_field
from warbands.rules.battle import MOST_EVENTS, Fall


def _store(tap: Tap, event: FallOrFeat) -> None:
    tap.data = EVENTS.dump_python(event, mode="json")
    tap.save(update_fields=["data"])


def _repeats(event: FallOrFeat, earlier: FallOrFeat) -> bool:
    """The coaches may disagree on a fall's culprit."""
    return event.victim == earlier.victim if isinstance(event, Fall) and isinstance(earlier, Fall) else event == earlier


def _require_first(actor: Actor, section: BattleSection, event: FallOrFeat, seen: Seen) -> None:
    if section.draft.corrects:
        return
    twins = {tap: earlier for tap, earlier in section.taps if not tap.undone and _repeats(event, earlier)}
    taps.require_first(actor, seen, twins, lambda tap: " · ".join(event_words(twins[tap], section.name)))


def tap(actor: Actor, fixture: Fixture, token: str, event: FallOrFeat, seen: Seen = UNSAID) -> Tap:
    """Add an event to the draft. The same token with the same event is the same tap, sent again."""
    key = taps.key_of(token, event)
    with drafting(actor, fixture) as report:
        if sent := report.taps.filter(key=key).first():
            return sent
        section = BattleSection.of(open_draft(fixture))
        within_limit(len(section.events), MOST_EVENTS, _("events in a report"))
        _require_first(actor, section, event, seen)
        if reason := section.why_impossible(event, section.events):
            raise Refused(reason)
        if isinstance(event, Fall):  # Tapped again after its removal, it gets back the choice made on the server's die.
            earlier = (fall for _tap, fall in section.taps if isinstance(fall, Fall) and fall.victim == event.victim)
            chosen = {key: value for fall in earlier for key, value in fall.answers.items() if not value.isdecimal()}
            is_rolled = any(f"warrior:{event.victim}/injury" in roll.occasion for roll in section.muster.rolls)
            event = replace(event, answers=chosen | dict(event.answers)) if is_rolled else event
        return taps.append(actor, report, SCREEN, key, EVENTS.dump_python(event, mode="json"), seen)


def remove(actor: Actor, fixture: Fixture, pk: int) -> None:
    with drafting(actor, fixture) as report:
        report.taps.filter(screen=SCREEN, pk=pk).update(undone=True)


def give_injury(actor: Actor, fixture: Fixture, pk: int, reply: Reply, *, bare: bool = False) -> None:
    """Take one more die of an injury, or with `bare` one more result. The server rolls the rest at settlement."""
    with drafting(actor, fixture):
        section = BattleSection.of(open_draft(fixture))
        logged = next((line for line in section.log if line.tap.pk == pk), None)
        ways = section.draft.ways
        if logged is None or logged.casualty is None or logged.progress is None:
            raise Refused(_("This casualty has just been removed from the report."))
        casualty, progress = logged.casualty, logged.progress
        is_typed = bool(progress.die and not (reply.roll or reply.back))
        if (reply.roll and not ways.server_dice) or (
            is_typed and not (ways.typed_results if bare else ways.typed_dice)
        ):
            raise Refused(_("Enter this injury’s dice or result, as the league allows."))
        if (answers := answered(progress, casualty.fall.answers, reply)) is None:
            return
        casualty.fall = replace(casualty.fall, answers=answers, bare=bool(answers) and (casualty.fall.bare or bare))
        _store(logged.tap, casualty.fall)
        if reply.roll:
            casualty.roll(fixture, section.muster.rolls, may_roll=True)


def roll_old_wounds(actor: Actor, fixture: Fixture) -> None:
    with drafting(actor, fixture, under_way=False):
        muster = MusterSection.of(open_draft(fixture))
        if not muster.draft.ways.server_dice:
            raise Refused(_("In this league the server does not roll."))
        for who in muster.unrolled:
            muster.roll_wound(who.id, may_roll=True)


def take_out(actor: Actor, fixture: Fixture, warrior: int) -> None:
    """Take a warrior out of a correction's line-up. Those whom he put out of action still fell."""
    with drafting(actor, fixture) as report:
        taps.fill_in(report, {left_out_field(warrior): "on"})
        for tap, event in BattleSection.of(open_draft(fixture)).taps:
            if warrior == (event.victim if isinstance(event, Fall) else event.warrior):
                report.taps.filter(pk=tap.pk).update(undone=True)
            elif isinstance(event, Fall) and event.culprit == warrior:
                _store(tap, replace(event, culprit=None))


def put_in(actor: Actor, fixture: Fixture, warrior: int) -> None:
    """Put a warrior into a correction's line-up."""
    with drafting(actor, fixture) as report:
        taps.fill_in(report, {left_out_field(warrior): ""})
