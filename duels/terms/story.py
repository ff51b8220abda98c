from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from django.utils.translation import gettext_lazy as _

from duels.rules.bout import Bout
from duels.rules.script import BoutStep, Cast, MovePick, StoryLine
from duels.terms.ailments import row_words
from duels.terms.moves import move_name
from duels.terms.names import WOUNDS
from duels.terms.workings import working_words
from leagues.utils.formatting import signed
from ledger.dice import Throw
from ledger.registry import question_words

TITLES = {"exchange": _("Exchange %(number)s"), "pass": _("Pass %(number)s"), "round": _("Combat round %(number)s")}
LINES = {
    "picks": _("%(name)s: %(move)s."),
    "rolls-off": _("%(name)s rolls off."),
    "goes-first": _("%(name)s goes first."),
    "attack-made": _("%(name)s hits."),
    "attack-failed": _("%(name)s misses."),
    "parry-made": _("%(name)s parries."),
    "parry-failed": _("%(name)s fails to parry."),
    "no-parry": _("%(name)s cannot parry."),
    "attack-lost": _("%(name)s loses this attack."),
    "fumble-stumbles": _("%(name)s stumbles: the next parry is at −2."),
    "fumble-bearings": _("%(name)s is disoriented, and loses the next attack."),
    "fumble-drops": _("%(name)s drops the weapon, and loses the next attack and parry."),
    "good-attack": _("A good attack: PI +%(points)s."),
    "good-critical": _("A good attack: a critical hit."),
    "critical": _("%(name)s: %(critical)s."),
    "loses": _("%(name)s loses %(points)s EV, and has %(life)s left."),
    "absorbs": _("%(name)s loses no EV."),
    "bleeds": _("%(name)s bleeds %(points)s EV, and has %(life)s left."),
    "cornered": _("%(name)s is cornered."),
    "room": _("%(name)s has room again."),
    "readies": _("%(name)s readies a missile."),
    "shot-made": _("%(name)s’s shot is on target."),
    "shot-failed": _("%(name)s misses."),
    "dodge-made": _("%(name)s dodges."),
    "dodge-failed": _("%(name)s fails to dodge."),
    "riding-made": _("%(name)s stays in the saddle."),
    "riding-failed": _("%(name)s fails the riding test."),
    "unhorsed": _("%(name)s falls from the saddle."),
    "remount": _("Both have fallen, and mount again."),
    "draws": _("%(name)s draws."),
    "strike-made": _("%(name)s succeeds: QR%(quality)s."),
    "strike-failed": _("%(name)s misses."),
    "block-made": _("%(name)s stops it: QR%(quality)s against QR%(against)s."),
    "block-weak": _("%(name)s does not stop it: QR%(quality)s against QR%(against)s."),
    "block-failed": _("%(name)s does not stop it."),
    "breakfall-made": _("%(name)s rolls with it: QR%(quality)s."),
    "breakfall-failed": _("%(name)s fails to roll with it."),
    "chart": _("Class %(damage_class)s at QR%(quality)s: %(read)s."),
    "chart-shifted": _("Class %(damage_class)s at QR%(quality)s: %(read)s. With WL %(levels)s: %(wound)s."),
    "shake-made": _("%(name)s shakes some of it off."),
    "shake-failed": _("%(name)s does not shake it off."),
    "reduced": _("It comes down to: %(wound)s."),
    "holds-wound": _("%(name)s now has: %(wound)s."),
    "pain-made": _("%(name)s masters the pain."),
    "pain-failed": _("%(name)s is in too much pain to act."),
    "stun-made": _("%(name)s resists the stun."),
    "stun-failed": _("%(name)s is stunned."),
    "stunned-for": _("Whole rounds that %(name)s will lose: %(rounds)s."),
    "already-stunned": _("%(name)s is stunned already, and stuns do not add up."),
    "comes-round": _("%(name)s comes round."),
    "knock_out-made": _("%(name)s stays conscious."),
    "knock_out-failed": _("%(name)s is knocked out."),
    "telling-blow": _("Karate: a round number forces one more pain check."),
    "boxer-blow": _("Boxing: a round number is also a knock-out."),
    "held-grab": _("%(name)s is grabbed."),
    "held-weapon": _("%(name)s’s blade is held."),
    "held-lock": _("%(name)s is in a lock."),
    "held-painful": _("%(name)s is in a painful hold."),
    "held-damaging": _("%(name)s is in a damaging hold."),
    "hold-bites": _("The hold hurts %(name)s again: %(wound)s."),
    "release-made": _("%(name)s breaks the hold."),
    "release-failed": _("%(name)s stays held."),
    "freed": _("%(name)s is free."),
    "disarmed": _("%(name)s is disarmed."),
    "shoved": _("%(name)s is sent out of the melee."),
    "climb-made": _("%(name)s catches hold of the edge."),
    "climb-failed": _("%(name)s finds no hold on the edge."),
    "balance-made": _("%(name)s stays standing."),
    "balance-failed": _("%(name)s is thrown off balance."),
    "floored": _("%(name)s falls."),
    "goes-over": _("%(name)s goes over the edge."),
    "travel-made": _("%(name)s brings it off."),
    "travel-failed": _("%(name)s stays put."),
}
_HARMFUL = ("loses", "bleeds", "critical", "holds-wound", "unhorsed", "goes-over", "knock_out-failed", "stun-failed")


@dataclass(frozen=True)
class ToldLine:
    text: str
    working: str
    throws: tuple[Throw, ...]
    tone: str


@dataclass
class ToldRound:
    title: str
    lines: list[ToldLine] = field(default_factory=list)


def tell(line: StoryLine, names: Sequence[str]) -> ToldLine:
    said: dict[str, Any] = line.values | {"name": names[line.side]}
    said |= {key: WOUNDS[said[key]] for key in ("read", "wound") if key in said}
    if "move" in said:
        said["move"] = move_name(said["move"])
    if "levels" in said:
        said["levels"] = signed(said["levels"])
    if critical := said.get("critical"):
        said["critical"] = " · ".join(row_words(critical.row, critical))
    tone = "bad" if line.key in _HARMFUL else "said" if line.key == "picks" else ""
    return ToldLine(LINES[line.key] % said, working_words(line.working), line.throws, tone)


def rounds(bout: Bout, names: Sequence[str]) -> list[ToldRound]:
    told = [ToldRound(str(_("Before the first blow")))]
    for line in bout.script.story:
        if line.key in TITLES:
            told.append(ToldRound(TITLES[line.key] % line.values))
        else:
            told[-1].lines.append(tell(line, names))
    return [round_ for round_ in told if round_.lines]


def title(bout: Bout) -> str:
    """Return the title of the round under way."""
    return next((TITLES[line.key] % line.values for line in reversed(bout.script.story) if line.key in TITLES), "")


def latest(bout: Bout, names: Sequence[str]) -> list[ToldLine]:
    """Tell what has happened since the last move was picked."""
    picked = max((nth for nth, step in enumerate(bout.script.steps, 1) if isinstance(step, MovePick)), default=0)
    return [tell(line, names) for line in bout.script.story if line.steps >= picked and line.key not in TITLES]


def taken_back(moves: Sequence[Sequence[BoutStep]], names: Sequence[str]) -> list[ToldLine]:
    told = []
    for steps in moves:
        picks = (step for step in steps if isinstance(step, MovePick))
        lines = (LINES["picks"] % {"name": names[pick.side], "move": move_name(pick.move)} for pick in picks)
        throws = tuple(step.throw for step in steps if isinstance(step, Cast))
        told.append(ToldLine(next(lines, str(question_words(throws[0].question))), "", throws, ""))
    return told
