"""Resolves a play, as the match stands."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from ledger.dice import Dice
from referees.rules import calls
from referees.rules.benches import IN_AN_ARGUMENT, SCRUTINY_NEEDS_ARMOUR, Bench, Favour
from referees.rules.calls import Foul, FoulCall, Outcome
from referees.rules.pitch import SECOND_HALF, Pitch
from referees.rules.plays import Blow, Play, PlayerRef, PlayKind, Result, Sight
from teams.rules.casualties import Victim, suffer
from teams.rules.editions import Edition
from teams.rules.events import REGENERATED
from teams.rules.hires import Prayer


class PlayBar(StrEnum):
    """Says why a play cannot be made now."""

    OVER = "over"
    DUE = "due"
    AWAY = "away"
    DOWN = "down"
    NOT_DOWN = "not-down"
    NO_REROLL = "no-reroll"
    STRICT = "strict"
    BIASED = "biased"
    COACH_OFF = "coach-off"
    NO_BRIBE = "no-bribe"
    TOO_LATE = "too-late"


ROLLS_DUE = (PlayKind.INJURY, PlayKind.REPLACEMENT, PlayKind.PUNISH)
GIFTS = (PlayKind.FREE_BRIBES, PlayKind.EXTRA_BRIBE)
AT_ANY_TIME = (PlayKind.CASUALTY, PlayKind.ARGUE, PlayKind.BRIBE, PlayKind.REROLL)
ON_HIS_FEET = (PlayKind.OWN_FOUL, PlayKind.OWN_WEAPON)
IN_PERSON = (PlayKind.TURN, PlayKind.BLOCKED, PlayKind.FOULED, PlayKind.FELL, PlayKind.REROLL, *ON_HIS_FEET)
# The rolls that are his own, and so can take his re-roll. The others are the coaches'.
HIS_ROLLS = ("sight", "watch", "alert", "dreadful", "gang", "anger", "agile", "own_penalty", "own_foul")


@dataclass(frozen=True)
class Scene:
    pitch: Pitch
    score: Sequence[int]
    able: Sequence[Sequence[int]]  # Each side's players who are still in the match.
    edition: Edition
    victim: Victim
    is_knock_out: bool = False
    benches: Sequence[Bench] = (Bench(), Bench())

    def bar(self, play: Play) -> PlayBar | None:
        pitch, kind = self.pitch, play.kind
        is_level = self.score[0] == self.score[1]
        if kind in GIFTS:
            return None
        if kind in ROLLS_DUE:
            return None if pitch.due is kind else PlayBar.TOO_LATE
        if kind in (PlayKind.ARGUE, PlayKind.BRIBE):
            return self._bar_to_contest(play)
        if pitch.due and kind not in AT_ANY_TIME:
            return PlayBar.DUE
        if kind is PlayKind.OVERTIME:
            is_due = pitch.is_over and pitch.half == SECOND_HALF and is_level and self.is_knock_out
            return None if is_due else PlayBar.TOO_LATE
        # After the whistle come the secret weapons, and perhaps a shootout with fouls of its own.
        if (
            pitch.is_over
            and kind not in (PlayKind.CASUALTY, PlayKind.WEAPON)
            and not (kind is PlayKind.FOUL and is_level)
        ):
            return PlayBar.OVER
        bars = {
            PlayBar.AWAY: pitch.is_away and kind in IN_PERSON,
            PlayBar.DOWN: pitch.down_for and kind in (*ON_HIS_FEET, PlayKind.BLOCKED, PlayKind.FELL),
            PlayBar.NOT_DOWN: kind is PlayKind.FOULED and not pitch.down_for,
            PlayBar.NO_REROLL: kind is PlayKind.REROLL and not pitch.may_reroll,
            PlayBar.TOO_LATE: kind is PlayKind.OWN_WEAPON
            and not (play.weapon in pitch.skills and self._own_penalty(play)),
        }
        return next((bar for bar, applies in bars.items() if applies), None)

    def bribes_left(self, side: int) -> int:
        return self.benches[side].bribes_after(self.pitch.bribes[side]).left

    def prayers(self, side: int) -> list[Prayer]:
        return self.benches[side].prayers_left(self.pitch.prayers_held[side])

    def _has(self, side: int, favour: Favour) -> bool:
        if favour is Favour.BIASED_REFEREE:
            return self.benches[side].has_biased_referee
        return any(prayer.key == favour for prayer in self.prayers(side))

    def asks_armour(self, side: int) -> bool:
        """Say whether this side's fouls are seen if they break armour."""
        return self.edition.key in SCRUTINY_NEEDS_ARMOUR and self._has(1 - side, Favour.SCRUTINY)

    def favours(self, play: Play) -> tuple[Favour, ...]:
        """List the favours that change how an argument's dice are read, or that make the referee see a foul."""
        if play.kind is PlayKind.ARGUE and play.against:
            side = self.pitch.sendings[play.against].who.side
            return tuple(favour for favour in IN_AN_ARGUMENT if self._has(side, favour))
        if play.kind is not PlayKind.FOUL or not play.who or self.silence(play.who.side):
            return ()
        escapes = self.asks_armour(play.who.side) and play.sight is not Sight.BROKE_ARMOUR
        return (Favour.SCRUTINY,) if self._has(1 - play.who.side, Favour.SCRUTINY) and not escapes else ()

    def _is_behind(self, side: int) -> bool:
        return self.score[side] < self.score[1 - side]

    def _bar_to_contest(self, play: Play) -> PlayBar | None:
        sending = self.pitch.sendings.get(play.against or (0, 0))
        if sending is None or (play.kind is PlayKind.ARGUE and sending.argued):
            return PlayBar.TOO_LATE
        if play.kind is PlayKind.BRIBE:
            return None if self.bribes_left(sending.who.side) else PlayBar.NO_BRIBE
        if not calls.may_argue(sending.official.skills, behind=self._is_behind(sending.who.side)):
            return PlayBar.STRICT if "strict" in sending.official.skills else PlayBar.BIASED
        return PlayBar.COACH_OFF if sending.who.side in self.pitch.coaches_off else None

    def resolve(self, play: Play, dice: Dice) -> Result:
        """Roll a play that has all its facts, and that nothing bars."""
        rules: dict[PlayKind, Callable[[Play, Dice], Result]] = {
            PlayKind.FOUL: self._foul,
            PlayKind.ARGUE: self._contest,
            PlayKind.BRIBE: self._contest,
            PlayKind.GET_THE_REF: self._get_the_ref,
            PlayKind.WEAPON: self._weapon,
            PlayKind.BLOCKED: self._struck,
            PlayKind.FOULED: self._struck,
            PlayKind.PUNISH: self._punish,
            PlayKind.OWN_FOUL: self._own,
            PlayKind.OWN_WEAPON: self._own,
            PlayKind.REPLACEMENT: lambda play, dice: Result(key=calls.replacement(self.pitch.catalogue, dice).key),
            PlayKind.INJURY: self._injury,
        }
        return rules[play.kind](play, dice) if play.kind in rules else Result()

    def silence(self, side: int) -> Outcome | None:
        """Say why the referee can call no foul of this side now, if he cannot."""
        pitch = self.pitch
        if pitch.down_for or pitch.lecturing_for:
            return Outcome.DOWN if pitch.down_for else Outcome.LECTURING
        return Outcome.INTIMIDATED if any(shock.side == side for shock in pitch.shaken) else None

    def _foul(self, play: Play, dice: Dice) -> Result:
        who = play.who or PlayerRef(0)
        skills = self.pitch.official.skills
        foul = Foul(
            double=play.sight is Sight.DOUBLE,
            watching=self.pitch.watches,
            in_sight=play.sight is not Sight.UNSEEN,
            assists=len(play.assists),
            under_scrutiny=Favour.SCRUTINY in self.favours(play),
            biased_referee=self._has(1 - who.side, Favour.BIASED_REFEREE) and not self.pitch.lecturing_for,
        )
        silence = self.silence(who.side) or (None if calls.sees(skills, foul) else Outcome.UNSEEN)
        call = calls.second_look(FoulCall(), foul, dice) if silence else calls.call_foul(skills, foul, dice)
        if call.assistant is None:
            result = _sending(who) if call.fouler else Result(silence or Outcome.LET_OFF)
            return replace(result, by_biased=call.by_biased)
        helper = PlayerRef(who.side, play.assists[call.assistant])
        if call.fouler:
            return Result(Outcome.BOTH_OFF, sent=(who, helper), by_biased=call.by_biased)
        return Result(Outcome.ASSISTANT_OFF, sent=(helper,))

    def _contest(self, play: Play, dice: Dice) -> Result:
        sending = self.pitch.sendings[play.against or (0, 0)]
        if play.kind is PlayKind.BRIBE:
            return Result(calls.bribe(sending.official.skills, dice))
        behind = self._is_behind(sending.who.side)
        return Result(calls.argue(sending.official.skills, dice, behind=behind, favours=self.favours(play)))

    def fans(self, counted: Sequence[int] | None) -> list[int]:
        return [0 if side in self.pitch.fanless else fans for side, fans in enumerate(counted or (0, 0))]

    def _get_the_ref(self, play: Play, dice: Dice) -> Result:
        return Result(*calls.get_the_ref(self.pitch.official.skills, self.fans(play.fans), dice))

    def _own_penalty(self, play: Play) -> int:
        return self.pitch.catalogue.skills[play.weapon].penalty

    def penalty_number(self, play: Play) -> int:
        printed = self._own_penalty(play) if play.kind is PlayKind.OWN_WEAPON else play.penalty or 0
        return printed and calls.penalty_number(self.pitch.judge(play.kind).skills, printed)

    def _weapon(self, play: Play, dice: Dice) -> Result:
        if self.pitch.lecturing_for and not self.pitch.closing:
            return Result(Outcome.LECTURING)
        return _sending(play.who if calls.weapon(self.pitch.judge(play.kind).skills, play.penalty or 0, dice) else None)

    def _struck(self, play: Play, dice: Dice) -> Result:
        is_helpless = play.kind is PlayKind.FOULED or play.blow in (Blow.KNOCKED_OUT, Blow.HURT)
        if not (is_helpless and "assistant" in self.pitch.skills):
            return Result()
        return Result(Outcome.LECTURING) if self.pitch.lecturing_for else _sending(play.who)

    def _punish(self, play: Play, dice: Dice) -> Result:
        pitch = self.pitch
        who = self.pitch.grudges[0].who
        if pitch.lecturing_for:
            return Result(Outcome.LECTURING)
        if not pitch.is_forgetting:
            is_there = who.player is None or who.player in self.able[who.side]
            return _sending(who if is_there and calls.punish(pitch.skills, dice) else None)
        side = calls.blame(pitch.skills, self.fans(play.fans), dice)
        if side is None:
            return Result(Outcome.LET_OFF)
        players = self.able[side]
        scapegoat = players[dice.pick(len(players), ("home_culprit", "away_culprit")[side])] if players else None
        return Result(Outcome.SENT_OFF, side, sent=(PlayerRef(side, scapegoat),))

    def _own(self, play: Play, dice: Dice) -> Result:
        if play.kind is PlayKind.OWN_FOUL:
            leaves = calls.own_foul(dice)
        else:
            leaves = calls.own_weapon(self.pitch.skills, self._own_penalty(play), dice)
        return Result(Outcome.LEAVES if leaves else Outcome.STAYS)

    def _injury(self, play: Play, dice: Dice) -> Result:
        harms = suffer(self.edition, self.victim, dice).harms
        return Result(key=harms[0].key if harms else REGENERATED)


def _sending(who: PlayerRef | None) -> Result:
    return Result(Outcome.SENT_OFF, sent=(who,)) if who else Result(Outcome.LET_OFF)
