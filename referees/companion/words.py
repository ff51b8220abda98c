"""Puts the companion's plays, results and states in the reader's language."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext, ngettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from leagues.utils.formatting import say
from referees.companion.log import Call
from referees.rules.benches import Favour
from referees.rules.calls import Outcome
from referees.rules.catalogue import Catalogue
from referees.rules.pitch import FIRST_HALF, OVERTIME, SECOND_HALF, Pitch, Until
from referees.rules.plays import Blow, Play, PlayerRef, PlayKind, Result, Sight
from referees.rules.scene import PlayBar
from teams.models import Player
from teams.report.sheet import given_words
from teams.rules.events import By, Given
from teams.terms import CAUSES

HALVES = {FIRST_HALF: _("First half"), SECOND_HALF: _("Second half"), OVERTIME: _("Overtime")}
KINDS = {
    PlayKind.TOUCHDOWN: _("Touchdown"),
    PlayKind.CASUALTY: _("Casualty"),
    PlayKind.FOUL: _("Foul"),
    PlayKind.GET_THE_REF: _("Get the Ref!"),
    PlayKind.WEAPON: _("Secret weapon"),
    PlayKind.BLOCKED: _("He is blocked"),
    PlayKind.FOULED: _("He is fouled"),
    PlayKind.FELL: _("He falls"),
    PlayKind.OWN_FOUL: _("He fouls"),
    PlayKind.REROLL: _("He re-rolls at the table"),
    PlayKind.DRIVE: _("End of the drive"),
    PlayKind.HALF: _("End of the half"),
    PlayKind.OVERTIME: _("Overtime"),
    PlayKind.ARGUE: _("Argue the call"),
    PlayKind.BRIBE: _("Bribe"),
    PlayKind.FREE_BRIBES: _("A free bribe each"),
    PlayKind.EXTRA_BRIBE: _("One more bribe"),
    PlayKind.PUNISH: _("He deals with his attacker"),
    PlayKind.REPLACEMENT: _("A replacement comes on"),
    PlayKind.INJURY: _("His injury"),
}
WHO = {
    PlayKind.TOUCHDOWN: _("Who scored?"),
    PlayKind.CASUALTY: _("Who was hurt?"),
    PlayKind.FOUL: _("Who fouled?"),
    PlayKind.WEAPON: _("Whose weapon?"),
    PlayKind.BLOCKED: _("Who blocked him?"),
    PlayKind.FOULED: _("Who fouled him?"),
}
SIGHTS = {
    Sight.DOUBLE: _("A double on the foul’s dice"),
    Sight.NO_DOUBLE: _("No double"),
    Sight.UNSEEN: _("More than 9 squares from him"),
    Sight.BROKE_ARMOUR: _("It broke armour, double or not"),
}
FAVOURS = {
    Favour.BIASED_REFEREE: _("Biased Referee: +1 to the die, except on a 1"),
    Favour.FRIENDS: _("Friends with the Ref: arguing works on 5+"),
    Favour.SCRUTINY: _("Under Scrutiny: the foul is seen"),
}
BLOWS = {
    Blow.NONE: _("He is unharmed"),
    Blow.DOWN: _("He is knocked down"),
    Blow.STUNNED: _("He is stunned"),
    Blow.KNOCKED_OUT: _("He is knocked out"),
    Blow.HURT: _("He is a casualty"),
}
OUTCOMES = {
    Outcome.DOWN: _("No call: he is down"),
    Outcome.LECTURING: _("No call: he is giving a lecture"),
    Outcome.INTIMIDATED: _("No call: this team’s fans have shaken him"),
    Outcome.UNSEEN: _("No call: he neither watches nor has it in sight"),
    Outcome.LET_OFF: _("Nobody is sent off"),
    Outcome.SENT_OFF: pgettext_lazy("player", "Sent off"),
    Outcome.ASSISTANT_OFF: _("One who assisted is sent off"),
    Outcome.BOTH_OFF: _("The fouler and one who assisted are sent off"),
    Outcome.OVERTURNED: _("The call is overturned"),
    Outcome.STANDS: _("The call stands"),
    Outcome.COACH_SENT_OFF: _("The call stands, and the coach is sent off too"),
    Outcome.NOT_ALLOWED: _("He hears no argument from this team"),
    Outcome.BRIBED: _("The bribe works, and is spent"),
    Outcome.BRIBED_AND_KEPT: _("The bribe works, and is kept"),
    Outcome.BRIBE_WASTED: _("The bribe is spent, and the call stands"),
    Outcome.DODGED: _("He dodges the fans"),
    Outcome.REPELLED: _("He throws out the fans of %(team)s"),
    Outcome.SHAKEN: _("He is shaken by the fans of %(team)s"),
    Outcome.LEAVES: _("He leaves the pitch"),
    Outcome.STAYS: _("He stays on the pitch"),
}
BARS = {
    PlayBar.OVER: _("The match is over. Undo the final whistle if it was a mistake."),
    PlayBar.DUE: _("A roll is due first."),
    PlayBar.AWAY: _("He is off the pitch, and his replacement has no figure."),
    PlayBar.DOWN: _("He is down, so he can only be fouled."),
    PlayBar.NOT_DOWN: _("He can be fouled only while he is down."),
    PlayBar.NO_REROLL: _("He has no re-roll in this half."),
    PlayBar.STRICT: _("Nobody can argue with a strict referee."),
    PlayBar.BIASED: _("The team that is behind cannot argue with a biased referee."),
    PlayBar.COACH_OFF: _("This coach has been sent off, and argues no more."),
    PlayBar.NO_BRIBE: _("This team has no bribe left. If it has one that is not counted, tap “Add a bribe”."),
    PlayBar.TOO_LATE: _("That is already done, or no longer possible. Here is how things stand."),
}
QUESTIONS = {
    "sight": _("Short-sighted: he misses it on 5+"),
    "watch": _("Watching: caught on 4+"),
    "alert": _("Alert: caught after all on 5+"),
    "dreadful": _("Dreadful: sent off only on 4+"),
    "biased_referee": _("Biased Referee: he sends the fouler off on 5+"),
    "gang": _("Gang foul: caught on the number of assists or less"),
    "culprit": _("Which of those who assisted"),
    "home_culprit": _("Which home player"),
    "away_culprit": _("Which away player"),
    "anger": _("Back on his feet: caught on 4+"),
    "argue": _("6 overturns the call, 1 sends the coach off"),
    "unpredictable": _("Unpredictable: 5+ overturns the call, 1–2 sends the coach off"),
    "stubborn": _("Stubborn: a 6 only earns this final roll"),
    "understanding": _("Understanding: a failure gets this final roll"),
    "bribe": _("The bribe works on 2+"),
    "bribe_pure": _("Pure: the bribe works only on 4+"),
    "bribe_kept": _("Corrupt: the bribe is kept on 4+"),
    "agile": _("Agile: he dodges on 4+"),
    "home_crowd": _("Home coach’s dice, plus fans"),
    "away_crowd": _("Away coach’s dice, plus fans"),
    "penalty": _("Penalty roll, on two dice"),
    "own_penalty": _("Penalty roll, on two dice"),
    "own_foul": _("His foul: he leaves on a double"),
    "replacement": _("Race of the replacement"),
}
_SHAKEN = {
    Until.DRIVE_ENDS: _("Shaken until the drive ends: no foul of %(team)s is called."),
    Until.HALF_ENDS: _("Shaken until the half ends: no foul of %(team)s is called."),
    Until.MATCH_ENDS: _("Shaken until the match ends: no foul of %(team)s is called."),
}
_AWAY = {
    Until.DRIVE_ENDS: _("Off the pitch until the next kick-off."),
    Until.HALF_ENDS: _("Knocked out: back for the second half."),
    Until.OVERTIME: _("Knocked out: back only for overtime."),
    Until.MATCH_ENDS: _("Off the pitch for the rest of the match."),
}


def conditions(pitch: Pitch, teams: Sequence[object]) -> Iterator[str]:
    """Say what ails the referee or the teams, and for how long."""
    if pitch.away_until:
        yield str(_AWAY[pitch.away_until])
    if pitch.down_for:
        yield ngettext(
            "Down, and calling nothing: he gets up in %(count)s turn.",
            "Down, and calling nothing: he gets up in %(count)s turns.",
            pitch.down_for,
        ) % {"count": pitch.down_for}
    if pitch.lecturing_for:
        yield ngettext(
            "Lecturing: nobody is sent off until he has played %(count)s more turn.",
            "Lecturing: nobody is sent off until he has played %(count)s more turns.",
            pitch.lecturing_for,
        ) % {"count": pitch.lecturing_for}
    yield from dict.fromkeys(_SHAKEN[shock.until] % {"team": teams[shock.side]} for shock in pitch.shaken)
    for side in sorted(pitch.fanless):
        yield gettext("The fans of %(team)s count as 0.") % {"team": teams[side]}
    for side in sorted(pitch.coaches_off):
        yield gettext("The coach of %(team)s is sent off.") % {"team": teams[side]}


@dataclass(frozen=True)
class Teller:
    catalogue: Catalogue
    teams: Sequence[object]
    players: Mapping[int, Player]

    def name(self, who: PlayerRef) -> str:
        team = self.teams[who.side]
        if who.player is None or who.player not in self.players:
            return gettext("A player of %(team)s") % {"team": team}
        return f"{self.players[who.player].label} ({team})"

    def title(self, play: Play) -> str:
        if play.kind is PlayKind.TURN:
            where = gettext("Near the ball") if play.near else gettext("Far from the ball")
            return gettext("%(where)s, watching") % {"where": where} if play.watching else where
        return say(self.catalogue.skills[play.weapon].name) if play.weapon else str(KINDS[play.kind])

    def _subject(self, play: Play) -> str:
        """Name whom a play is about: a player, or the team that gains a bribe."""
        if play.who is None:
            return ""
        return str(self.teams[play.who.side]) if play.kind is PlayKind.EXTRA_BRIBE else self.name(play.who)

    def facts(self, play: Play, penalty: int, favours: Sequence[Favour]) -> str:
        said: list[object] = [self._subject(play), play.sight and SIGHTS[play.sight]]
        if play.who and play.by:
            is_named = play.by is By.BLOCK or play.culprit
            culprit = self.name(PlayerRef(1 - play.who.side, play.culprit)) if is_named else CAUSES.get(play.by)
            said.append(gettext("Culprit: %(name)s") % {"name": culprit})
            said.append(is_named and play.by is not By.BLOCK and CAUSES.get(play.by))
        said += [
            play.assists and gettext("Assists: %(count)s") % {"count": len(play.assists)},
            play.blow and BLOWS[play.blow],
            penalty and gettext("Penalty %(number)s+") % {"number": penalty},
            play.fans and gettext("Fans: %(home)s and %(away)s") % {"home": play.fans[0], "away": play.fans[1]},
            *(FAVOURS[favour] for favour in favours),
        ]
        return " · ".join(map(str, filter(None, said)))

    def summary(self, call: Call) -> str:
        play = call.play
        said = (self.title(play), self._subject(play), self.result(play.kind, call.result))
        return " · ".join(filter(None, said))

    def result(self, kind: PlayKind, result: Result) -> str:
        if result.by_biased and result.sent:
            his = gettext("Sent off by the Biased Referee: %(player)s") % {"player": self.name(result.sent[0])}
            return f"{his} · {self.result(kind, Result(sent=result.sent[1:]))}" if result.sent[1:] else his
        if result.by_biased and result.outcome is Outcome.SENT_OFF:
            return gettext("Sent off by the Biased Referee")
        if result.sent:
            return gettext("Sent off: %(players)s") % {"players": ", ".join(map(self.name, result.sent))}
        if kind is PlayKind.REPLACEMENT:
            return say(self.catalogue.races[result.key].name)
        if kind is PlayKind.INJURY:
            return given_words(Given(result=result.key), misses=False)
        if result.outcome is Outcome.SENT_OFF and result.side is not None:
            return gettext("Sent off: %(players)s") % {"players": self.name(PlayerRef(result.side))}
        return str(OUTCOMES.get(result.outcome, "") % {"team": self.teams[result.side or 0]})
