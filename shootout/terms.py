from collections.abc import Callable, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext, pgettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from shootout.rules.card import Move, MoveKind
from shootout.rules.play import MOST_ATTEMPTS, Fault, Outcome, Reason, Shootout
from shootout.rules.record import Attempt, Exit, Fate
from teams.rules.events import By
from teams.terms import CAUSES as MATCH_CAUSES

Namer = Callable[[int], str]

OUTCOMES = {
    Outcome.TOUCHDOWN: _("Touchdown"),
    Outcome.SWEEPER_REMOVED: _("Sweeper removed"),
    Outcome.ATTACKER_DOWN: _("Attacker down"),
    Outcome.BALL_LOST: _("Ball lost"),
    Outcome.TIME_OUT: _("Out of time"),
}
FATES = {
    Fate.KNOCKED_OUT: pgettext_lazy("player", "Knocked out"),
    Fate.INJURED: pgettext_lazy("player", "Injured"),
    Fate.SENT_OFF: pgettext_lazy("player", "Sent off"),
}
CAUSES = {by: label for by, label in MATCH_CAUSES.items() if by is not By.REFEREE}
_FAULTS = {
    Fault.OVER: _("The shootout is over, so no attempt can follow. Undo the last one if it was a mistake."),
    Fault.TOO_LONG: _("A shootout has %(limit)s attempts at most."),
    Fault.SWEEPER_NEEDED: _("The Sweeper is out: choose who replaces him."),
    Fault.SWEEPER_STAYS: _("A Sweeper can be changed only when he is out."),
    Fault.NOT_IN_QUEUE: _("The new Sweeper must come from that team’s queue."),
    Fault.NAMED_TWICE: _("A player can have only one place."),
    Fault.SWEEPER_UNHURT: _("A Sweeper who is removed is knocked out or injured: say which."),
    Fault.SWEEPER_UNNAMED: _("Tap the Sweeper first."),
    Fault.HAS_PLAYED: _("Only a player who has yet to play can be taken out of the queue."),
    Fault.NO_REROLL: _("That team has no re-roll left."),
    Fault.ONE_A_TURN: _("A team may use only one re-roll a turn."),
    Fault.OUT_OF_ORDER: _("That is already done, or no longer possible. Here is how things stand."),
}
_MOVES = {
    MoveKind.BEGIN: _("Start of the shootout"),
    MoveKind.READY: _("Ready"),
    MoveKind.LATE: _("Over the minute"),
    MoveKind.RECOUNT: _("Re-rolls left"),
    MoveKind.DROP: _("Out of the queue"),
    MoveKind.TOSS: _("Toss"),
    MoveKind.FIRST: _("First to attack"),
    MoveKind.START: _("Clock started"),
    MoveKind.STOP: _("Clock stopped"),
    MoveKind.REROLL: _("Re-roll"),
    MoveKind.EXITS: _("Who left the pitch"),
    MoveKind.SWEEPER: _("New Sweeper"),
}


def fault_words(fault: Fault) -> str:
    return str(_FAULTS[fault] % {"limit": MOST_ATTEMPTS})


def move_words(move: Move, name: Namer, teams: Sequence[object]) -> str:
    if move.outcome:
        return str(OUTCOMES[move.outcome])
    if move.kind is MoveKind.PICK:
        return name(move.players[0])
    if move.kind in (MoveKind.DROP, MoveKind.SWEEPER):
        return f"{_MOVES[move.kind]} ({name(move.players[0])})"
    has_side = move.kind in (MoveKind.READY, MoveKind.LATE, MoveKind.FIRST, MoveKind.REROLL)
    return f"{_MOVES[move.kind]} ({teams[move.side]})" if has_side else str(_MOVES[move.kind])


def exit_words(who: str, exit_: Exit) -> str:
    causes = {**CAUSES, By.REPLACEMENT: _("By a replacement referee"), By.BIASED: _("By the Biased Referee")}
    label = str(causes[exit_.by]) if exit_.by in causes else ""
    cause = f" ({label[0].lower()}{label[1:]})" if label else ""
    return f"{who} · {FATES[exit_.fate]}{cause}"


def verdict_words(shootout: Shootout[int] | Shootout[str], teams: Sequence[object], scorer: str) -> list[str]:
    """Say why the winner won, and who gets the touchdown."""
    if (verdict := shootout.verdict) is None:
        return []
    if verdict.reason is Reason.ROUND:
        why = gettext("Decided in round %(round)s.") % {"round": shootout.round - 1}
    else:
        why = gettext("%(team)s ran out of players.") % {"team": teams[1 - verdict.winner]}
    if verdict.scorer is None:
        return [why, gettext("Nobody gets a touchdown.")]
    return [why, gettext("%(player)s gets the winning touchdown.") % {"player": scorer}]


@dataclass(frozen=True)
class ToldAttempt:
    round: int
    team: object
    attacker: str
    sweeper: str
    outcome: Outcome
    notes: list[str]

    @property
    def label(self) -> str:
        return str(OUTCOMES[self.outcome])

    @property
    def when(self) -> str:
        return pgettext("shootout", "Round %(number)s") % {"number": self.round}

    @property
    def duel(self) -> str:
        return gettext("%(attacker)s against %(sweeper)s") % {"attacker": self.attacker, "sweeper": self.sweeper}


def tell(
    shootout: Shootout[int], attempts: Sequence[Attempt], teams: Sequence[object], name: Namer
) -> list[ToldAttempt]:
    told = []
    for index, ((duel, outcome), attempt) in enumerate(zip(shootout.played, attempts, strict=True)):
        attacker, sweeper = name(duel.attacker), name(duel.sweeper)
        notes = [gettext("Re-roll: %(team)s") % {"team": teams[side]} for side in attempt.rerolls]
        exits = ((attacker, attempt.attacker), (sweeper, attempt.sweeper))
        notes += [exit_words(who, exit_) for who, exit_ in exits if exit_]
        if attempt.new_sweeper is not None:
            notes.append(gettext("New Sweeper: %(player)s") % {"player": name(attempt.new_sweeper)})
        told.append(ToldAttempt(index // 2 + 1, teams[duel.side], attacker, sweeper, outcome, notes))
    return told
