"""Why a referee was picked, and why one cannot be, in the reader's language."""

from collections.abc import Iterator, Sequence

from django.utils.formats import date_format
from django.utils.translation import gettext, gettext_lazy, ngettext

from leagues.models import Competitor
from referees.rules.board import Bar, Merits, Stakes
from referees.rules.proposals import Pick
from referees.situation import Board

BARS = {
    Bar.DEAD: gettext_lazy("Dead"),
    Bar.STRUCK_OFF: gettext_lazy("Struck off"),
    Bar.AWAY: gettext_lazy("Unavailable that day"),
    Bar.INTEREST: gettext_lazy("Declared conflict"),
    Bar.BUSY: gettext_lazy("Busy in this round"),
}
STAKES = {
    Stakes.ORDINARY: "",
    Stakes.TOP_OF_THE_TABLE: gettext_lazy("Top of the table"),
    Stakes.KNOCK_OUT: gettext_lazy("Knock-out"),
    Stakes.GREAT: gettext_lazy("Key match"),
}


def refusal(board: Board, bar: Bar, referee: int, fixture: int) -> str:
    match, interests = board.fixture(fixture), board.situation.officials[referee].interests
    words = {
        Bar.DEAD: gettext("%(name)s is dead."),
        Bar.STRUCK_OFF: gettext("%(name)s has been struck off in this league."),
        Bar.AWAY: gettext("%(name)s is unavailable on %(date)s."),
        Bar.INTEREST: gettext("%(name)s has declared a conflict with %(team)s."),
        Bar.BUSY: gettext("%(name)s has no room left in this round: the league allows %(most)s."),
    }
    return words[bar] % {
        "name": board.referees[referee],
        "date": date_format(board.engagements[fixture].day, "j F Y"),
        "team": ", ".join(each.name for each in match.competitors if each.pk in interests),
        "most": board.situation.per_round,
    }


def merits_words(merits: Merits, teams: Sequence[Competitor]) -> Iterator[str]:
    others = ngettext("%(count)s other match this season.", "%(count)s other matches this season.", merits.matches)
    yield others % {"count": merits.matches} if merits.matches else gettext("No other match this season.")
    if not any(merits.times):
        yield gettext("He has had neither team.")
    for team, count in zip(teams, merits.times, strict=True):
        if count:
            yield gettext("He has %(team)s in %(count)s of them.") % {"team": team, "count": count}
    yield gettext("A team is of his own race.") if merits.kin else gettext("Neither team is of his race.")
    if merits.stakes:
        yield gettext("Level %(level)s, for an important match.") % {"level": merits.level}


def why_empty(pick: Pick) -> str:
    counts = [f"{BARS[bar]} ({pick.bars[bar]})" for bar in Bar if pick.bars[bar]]
    if not counts:
        return gettext("The league has no referee.")
    return gettext("No referee is left for it. %(reasons)s.") % {"reasons": ", ".join(counts)}


def reasons(board: Board, pick: Pick) -> list[str]:
    key, found = pick.fixture.key, []
    if pick.unpinned and pick.fixture.referee:
        found.append(
            gettext("The pinned choice cannot stay.") + " " + refusal(board, pick.unpinned, pick.fixture.referee, key)
        )
    if pick.merits is None:
        return [*found, why_empty(pick)]
    if pick.kept:
        return [gettext("Pinned.") if key in board.pinned else gettext("The match is under way.")]
    return [*found, *merits_words(pick.merits, board.fixture(key).competitors)]
