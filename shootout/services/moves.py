from collections.abc import Sequence
from dataclasses import replace

from django.utils import timezone
from django.utils.translation import gettext as _

from leagues.access import Actor
from leagues.errors import Refused
from leagues.models import Fixture
from leagues.models.league import new_token
from leagues.reports.drafts import open_draft
from leagues.reports.replays import dice_prefix
from leagues.services import taps
from leagues.services.drafts import drafting
from leagues.services.taps import UNSAID, Seen
from ledger.dice import Die
from ledger.rolls import LeagueDice
from shootout.report.section import AGREED, ShootoutSection
from shootout.report.sheet import MOVES, PART
from shootout.rules.card import CardStage, Move, MoveKind, ShootoutCard
from shootout.rules.play import Illegal
from shootout.rules.record import Fate
from shootout.terms import fault_words
from teams.report.events import event_taps
from teams.report.squads import Squad, enlist, known_id
from teams.report.suspects import suspects
from teams.rules.events import BY_SKILL, Act, By, Happening, Phase
from teams.services import events

COIN = Die.of(2)
TIMING = (MoveKind.START, MoveKind.STOP, MoveKind.REROLL)


def toss_occasion(fixture: Fixture) -> str:
    return f"{dice_prefix(fixture)}{PART}"


def make(actor: Actor, fixture: Fixture, token: str, move: Move, seen: Seen = UNSAID, *, attests: bool = False) -> None:
    """Record a move, tapped at `move.at` if the phone says. `attests` means that both coaches agreed off screen."""
    key = taps.key_of(token, replace(move, at=0))
    with drafting(actor, fixture) as report:
        if taps.was_sent(report, key):
            return
        if attests:
            taps.fill_in(report, {AGREED: "on"})
        section = ShootoutSection.of(open_draft(fixture))
        card = section.card
        if obstacle := next(iter(section.contradictions if move.kind is not MoveKind.DROP else ()), section.obstacle):
            raise Refused(obstacle)
        _require_unrecorded(actor, section, move, seen)
        if card.stage is CardStage.ATTEMPT and move.kind is (
            MoveKind.STOP if card.clock.since is None else MoveKind.START
        ):
            return  # Both coaches pressed it.
        move = _completed(section, move)
        by_key = {key: move}
        if move.kind is MoveKind.ATTEMPT and card.stage is CardStage.ATTEMPT and card.clock.since is not None:
            by_key = {
                new_token(): Move(MoveKind.STOP, at=move.at),
                key: move,
            }  # So that Undo finds the clock as it stood.
        for tap_key, made in by_key.items():
            try:
                card.play(made)
            except Illegal as illegal:
                raise Refused(fault_words(illegal.fault)) from illegal
            taps.append(actor, report, PART, tap_key, MOVES.dump_python(made, mode="json"), seen)
        for event in (
            _events(card, section.match.squads) if move.kind is MoveKind.EXITS and section.match.squads else ()
        ):
            events.add(section.match, new_token(), event)


def turn_of(section: ShootoutSection) -> int:
    """Return the tap that brought on the present pair of players. A form that names another is out of date."""
    changes = (
        tap.pk
        for tap, move in reversed(section.moves)
        if move.kind in (MoveKind.FIRST, MoveKind.ATTEMPT, MoveKind.DROP)
    )
    return next(changes, 0)


def _require_unrecorded(actor: Actor, section: ShootoutSection, move: Move, seen: Seen) -> None:
    if move.kind in (MoveKind.ATTEMPT, MoveKind.EXITS, MoveKind.REROLL, MoveKind.LATE, MoveKind.RECOUNT):
        latest = section.moves[-1][0] if section.moves else None
        twins = {tap: made for tap, made in section.moves if (made.kind, made.side) == (move.kind, move.side)}
        taps.require_first(actor, seen, twins, lambda tap: section.words(twins[tap]), latest)
    turn = turn_of(section)
    # A phone that ended an attempt may time the next one before its page has shown it.
    is_ahead = any(tap.pk == turn > (seen.about or 0) and taps.is_own(actor, seen, tap) for tap in section.taps)
    if not (is_ahead and move.kind in TIMING):
        taps.require_current(seen, turn, may_override=move.kind in (MoveKind.ATTEMPT, MoveKind.REROLL))


def _completed(section: ShootoutSection, move: Move) -> Move:
    """Give a move the server's coin, the journeymen's ids, and a moment that the clock can believe."""
    card, draft = section.card, section.draft
    now = timezone.now().timestamp()
    earliest = card.clock.since or (section.moves[-1][1].at if section.moves else now)
    move = replace(move, at=max(min(move.at or now, now), earliest))
    if (
        move.kind is MoveKind.READY
    ):  # A team was punctual or late once and for all, however far back the sheet is undone.
        undone = (MOVES.validate_python(tap.data) for tap in section.taps if tap.undone)
        earlier = [made.at for made in undone if (made.kind, made.side) == (move.kind, move.side)]
        move = replace(move, at=next((at for at in earlier if at >= earliest), move.at))
    if move.kind in (MoveKind.PICK, MoveKind.READY):
        enlist(section.match.squads)
        players = [known_id(section.match.squads, player) for player in move.players]
        if move.kind is MoveKind.READY:  # "The others" were listed before the shirts that were tapped just ahead of it.
            players = [player for player in players if player not in card.picks[move.side]]
        move = replace(move, players=tuple(players))
        for player in move.players:
            if reason := section.why_unable(move.side, player):
                raise Refused(reason)
    elif move.kind is MoveKind.TOSS:
        if not draft.ways.server_dice:
            raise Refused(_("In this league the server does not roll."))
        dice = LeagueDice(draft.league.pk, toss_occasion(draft.fixture), {}, may_roll=True, fixture_id=draft.fixture.pk)
        move = replace(move, side=dice.roll(COIN, "toss") - 1)
    elif move.kind is MoveKind.FIRST and card.stage is CardStage.TOSS and must_toss(section):
        raise Refused(_("Toss the coin first."))
    return move


def must_toss(section: ShootoutSection) -> bool:
    """A sheet filled in after the match tells of a toss that is long over."""
    ways = section.draft.ways
    return section.card.is_timed and section.card.toss is None and not (ways.typed_dice or ways.typed_results)


def is_suspect(squads: Sequence[Squad], side: int, culprit: int, by: By | None) -> bool:
    """Tell whether a Prayer or a skill makes it matter that he caused a casualty in this way."""
    if not (by and squads):
        return False
    squad = squads[side]
    return any(player.pk == culprit for player in suspects(squad, by, squad.playing, squad.prayer_list))


def _events(card: ShootoutCard, squads: Sequence[Squad] = ()) -> list[Happening]:
    """List the last attempt's casualties and sendings-off, for the match's report."""
    if card.shootout is None:
        return []
    duel, _outcome = card.shootout.played[-1]
    attempt = card.attempts[-1]
    found = []
    for exit_, side, player, opponent in (
        (attempt.attacker, duel.side, duel.attacker, duel.sweeper),
        (attempt.sweeper, 1 - duel.side, duel.sweeper, duel.attacker),
    ):
        if exit_ and exit_.fate is not Fate.KNOCKED_OUT:
            act = Act.CASUALTY if exit_.fate is Fate.INJURED else Act.SEND_OFF
            is_named = exit_.by in (By.BLOCK, *BY_SKILL) or is_suspect(squads, 1 - side, opponent, exit_.by)
            culprit = opponent if is_named else None
            found.append(Happening(act, side, player, exit_.by, culprit, phase=Phase.SHOOTOUT))
    return found


def undoable(section: ShootoutSection) -> dict[int | None, tuple[int, Move]]:
    """Return the last move, under None. While both coaches prepare at once, add each side's last."""
    found: dict[int | None, tuple[int, Move]] = {}
    for tap, move in section.moves:
        found[None] = (tap.pk, move)
        if section.card.stage is CardStage.PREPARING and move.kind is not MoveKind.BEGIN:
            found[move.side] = (tap.pk, move)
    return found


def undo(actor: Actor, fixture: Fixture, pk: int, seen: Seen = UNSAID, *, side: int | None = None) -> None:
    """Undo a move. With a `side`, it must be one of that team's."""
    with drafting(actor, fixture) as report:
        section = ShootoutSection.of(open_draft(fixture))
        moves = {tap.pk: move for tap, move in section.moves}
        latest = [
            last
            for last, move in undoable(section).values()
            if side is None or (move.side == side and move.kind is not MoveKind.BEGIN)
        ]
        if undone := taps.undo(section.taps, pk, latest, seen):
            players = (
                [event.player for event in _events(section.card)] if moves[undone.pk].kind is MoveKind.EXITS else []
            )
            event_taps(report).filter(data__phase=Phase.SHOOTOUT, data__player__in=players).update(undone=True)


def clear(actor: Actor, fixture: Fixture, last_seen: int | None = None) -> None:
    with drafting(actor, fixture) as report:
        standing = report.taps.filter(screen=PART, undone=False)
        if last_seen is not None and standing.filter(pk__gt=last_seen).exists():
            raise Refused(_("Something else has been recorded since, so nothing was undone."))
        standing.update(undone=True)
        event_taps(report).filter(data__phase=Phase.SHOOTOUT).update(undone=True)
