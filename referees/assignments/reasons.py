"""Says why a referee was picked, and why one cannot be, in the reader's language."""

from collections.abc import Collection, Iterator, Sequence
from datetime import datetime

from django.utils import timezone
from django.utils.translation import gettext, gettext_lazy, ngettext

from leagues.models import Competitor, Fixture
from leagues.utils.dates import date_words
from referees.assignments.situation import SeasonBoard
from referees.models import Commitment, Referee
from referees.rules.board import Bar, Merits, Stakes
from referees.rules.proposals import RefereePick

MOST_NAMED = 5
BARS = {
    Bar.DEAD: gettext_lazy("Dead"),
    Bar.STRUCK_OFF: gettext_lazy("Struck off"),
    Bar.OWN_TEAM: gettext_lazy("His player’s team"),
    Bar.DECLINED: gettext_lazy("Declined"),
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


REFUSALS = {
    Bar.DEAD: gettext_lazy("%(name)s is dead."),
    Bar.STRUCK_OFF: gettext_lazy("%(name)s has been struck off in this league."),
    Bar.OWN_TEAM: gettext_lazy("The player of %(name)s coaches %(team)s."),
    Bar.DECLINED: gettext_lazy("%(name)s has declined this match."),
    Bar.AWAY: gettext_lazy("%(name)s is unavailable on %(date)s."),
    Bar.INTEREST: gettext_lazy("%(name)s has declared a conflict with %(team)s."),
    Bar.BUSY: gettext_lazy("%(name)s has no room left in this round: the league’s limit is %(most)s."),
}


def some_of(rows: Sequence[object]) -> str:
    """Name the first few, and count the rest."""
    more = [f"+{len(rows) - MOST_NAMED}"] if len(rows) > MOST_NAMED else []
    return ", ".join([*map(str, rows[:MOST_NAMED]), *more])


def refusal(board: SeasonBoard, bar: Bar, referee: int, fixture: int) -> str:
    official = board.situation.officials[referee]
    his = official.own_teams if bar is Bar.OWN_TEAM else official.interests
    teams = board.fixture(fixture).competitors if his else []
    return REFUSALS[bar] % {
        "name": board.referees[referee],
        "date": date_words(board.engagements[fixture].day, "j F Y"),
        "team": ", ".join(team.name for team in teams if team.pk in his),
        "most": board.situation.per_round,
    }


def barred_from_draft(fixture: Fixture, corps: Collection[Referee]) -> dict[int, str]:
    """Say, for each referee whom this fixture's draft may not name, why not."""
    found = {}
    refusals = Commitment.objects.filter(fixture=fixture, state=Commitment.State.DECLINED)
    declined = set(refusals.values_list("referee", flat=True))
    for referee in corps:
        if own := [team.name for team in fixture.competitors if team.coach_id == referee.player_id]:
            found[referee.pk] = REFUSALS[Bar.OWN_TEAM] % {"name": referee, "team": ", ".join(own)}
        elif referee.pk in declined:
            found[referee.pk] = REFUSALS[Bar.DECLINED] % {"name": referee}
    return found


def cautions(referee: Referee, fixture: Fixture, played_at: datetime) -> list[str]:
    """Warn of what would have barred this referee. A report says what happened, so it may name him all the same."""
    day = timezone.localdate(played_at, fixture.league.zone)
    declared = set(referee.interests.values_list("competitor", flat=True))
    found = [
        REFUSALS[Bar.INTEREST] % {"name": referee, "team": team} for team in fixture.competitors if team.pk in declared
    ]
    if referee.absences.filter(first__lte=day, last__gte=day).exists():
        found.append(gettext("%(name)s was declared unavailable on that day.") % {"name": referee})
    return found


def merits_words(merits: Merits, teams: Sequence[Competitor]) -> Iterator[str]:
    others = ngettext("%(count)s other match this season.", "%(count)s other matches this season.", merits.matches)
    yield others % {"count": merits.matches} if merits.matches else gettext("No other match this season.")
    if not any(merits.times):
        yield gettext("Both teams are new to him this season.")
    else:
        met = (f"{team} ({count})" for team, count in zip(teams, merits.times, strict=True) if count)
        yield gettext("This season he also referees: %(teams)s.") % {"teams": ", ".join(met)}
    yield gettext("A team is of his own race.") if merits.kin else gettext("Neither team is of his race.")
    if merits.stakes:
        yield gettext("The match is important, so his level (%(level)s) was weighed too.") % {"level": merits.level}


def why_empty(board: SeasonBoard, pick: RefereePick) -> str:
    found = []
    for bar in reversed(Bar):
        if names := [board.referees[key].name for key, his in pick.barred.items() if his is bar]:
            found.append(f"{BARS[bar]} ({some_of(names)})")
    if not found:
        return gettext("The league has no referee.")
    return gettext("No referee is left for it. %(reasons)s.") % {"reasons": ". ".join(found)}


def reasons(board: SeasonBoard, pick: RefereePick) -> list[str]:
    key = pick.fixture.key
    found = []
    if pick.unpinned and pick.fixture.referee:
        why = refusal(board, pick.unpinned, pick.fixture.referee, key)
        found.append(gettext("The pinned choice cannot stay.") + " " + why)
    if pick.merits is None:
        return [*found, why_empty(board, pick)]
    if pick.stays and board.postings[key].drafted is not None:
        return [gettext("The coaches’ draft names him.")]
    if pick.stays:
        return [gettext("Pinned.") if key in board.pinned else gettext("The match is under way.")]
    return [*found, *merits_words(pick.merits, board.fixture(key).competitors)]
