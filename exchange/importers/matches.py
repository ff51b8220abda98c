"""Import fixtures and results. A result counts in the table, but changes no roster: those bring their own balances."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace
from datetime import date, datetime, time, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from exchange import limits
from exchange.importers.closing import close_if_over
from exchange.importers.lexicon import LEFT_OUT, Lexicon
from exchange.importers.pairing import KnownFixture, pair_up
from exchange.importers.preview import season_tables
from exchange.importers.run import NEW, Novelty, Run
from exchange.importers.seasons import (
    Calendar,
    Meeting,
    by_competitor,
    first_day,
    is_under_way,
    season_for,
    season_name,
)
from exchange.parsers.parsed_file import Location, MatchRead, SideRead
from exchange.parsers.words import in_each_language
from exchange.review import Alike, Option
from leagues import games
from leagues.errors import Refused
from leagues.models import Competitor, Fixture, Format, Season, Stage
from leagues.models.reports import DECIDER, FORFEIT, IMPORTED, WINNER
from leagues.reports.sheets import Forfeit, Imported, Sheet, blank_sheet
from leagues.reports.state import CLOCK_SLACK
from leagues.services.calendar import add_fixtures, current
from leagues.services.importing import record_results
from leagues.services.writing import spelling
from leagues.utils.dates import date_words
from ledger.progress import counted, now_in
from referees.models import SWITCH_KEY
from referees.services.assignments import assign

NOON = time(12)


@dataclass(frozen=True)
class Entering:
    """How a game takes in a competitor that only a result names."""

    same_race: Callable[[Run], Alike]
    race_named: Callable[[Run, str], str]
    enter: Callable[[Run, Location, str, str, str | None], None]


def _competitor(run: Run, place: Location, side: SideRead, entering: Entering) -> Competitor | None:
    key = spelling(side.name)
    if key in run.competitors:
        return run.competitors[key]
    others = Lexicon(run.competitors, [(team.name, spelt) for spelt, team in run.competitors.items()], partial=True)
    near, is_same = others.find(side.name)
    known = sorted(run.competitors.items(), key=lambda pair: pair[0] != near)
    alike = replace(entering.same_race(run), prefix=f"{NEW}:")
    new = [(f"{NEW}:{race}", _("A new team: %(race)s") % {"race": name}) for race, name in alike.options]
    old: list[Option] = [(f"={spelt}", team.name) for spelt, team in known]
    race = side.race and entering.race_named(run, side.race)
    guess = f"={near}" if is_same else f"{NEW}:{race}" if race and race in dict(alike.options) else ""
    options = [*old[: bool(near)], *new, *old[bool(near) :]]
    prompt = _("Which team is “%(name)s”?") % {"name": side.name}
    # A name close to another's may be a misspelling, so it is never made a new team along with the rest.
    answer = run.review.ask(("team", key), prompt, options, guess, alike=None if near else alike)
    if answer.startswith(NEW):
        entering.enter(run, place, side.name, answer.partition(":")[2], side.coach)
        return run.competitors[key]
    return run.competitors[answer[1:]] if answer else None


def _meetings(run: Run, matches: Sequence[MatchRead], entering: Entering) -> list[Meeting]:
    found: dict[str, Competitor | None] = {}
    meetings = []
    most = run.actor.league.game.most_sides
    for read in counted(matches, len(matches), _("Reading the matches")):
        with run.about(read.place):
            for side in (side for side in read.sides if side.name not in found):
                found[side.name] = None
                found[side.name] = _competitor(run, read.place, side, entering)
            sides = [team for side in read.sides if (team := found[side.name])]
            if len(read.sides) > most:
                raise Refused(_("A match has %(most)s sides at most.") % {"most": most})
            if len({side.pk for side in sides}) < len(sides):
                raise Refused(_("A team cannot play itself."))
            if len(sides) == len(read.sides):
                meetings.append(Meeting(read, sides, _score(run, read)))
    return meetings


def _score(run: Run, read: MatchRead) -> list[int]:
    scores = [side.score or 0 for side in read.sides]
    if run.actor.league.game.has_score:
        return scores
    best = [side for side, score in enumerate(scores) if score == max(scores)]
    came = [side for side in range(len(scores)) if side not in read.absent]
    winners = [read.winner] if read.winner is not None else came if read.absent else best
    return [int(winners == [side]) for side in range(len(scores))]


def _moment(run: Run, when: date) -> datetime:
    moment = when if isinstance(when, datetime) else datetime.combine(when, NOON)
    return moment if timezone.is_aware(moment) else moment.replace(tzinfo=run.actor.league.zone)


def _played_at(run: Run, when: date) -> datetime:
    """Date a result. Noon only stands in for a time that is not given, so it gives way while it is still morning."""
    moment = _moment(run, when)
    return moment if isinstance(when, datetime) else min(moment, timezone.now().replace(second=0, microsecond=0))


def _is_to_come(run: Run, when: date) -> bool:
    """Tell whether a date is in the future, allowing a time the slack that it has in a report."""
    if isinstance(when, datetime):
        return _moment(run, when) > timezone.now() + CLOCK_SLACK
    return when > run.actor.league.today()


def _refuse_future(run: Run, meeting: Meeting) -> None:
    league, read = run.actor.league, meeting.read
    words = _("This is in the future, but the match has a result. In the league’s time zone it is now %(now)s.")
    now = date_words(timezone.localtime(timezone=league.zone), "j N Y, H:i")
    run.review.refuse(read.time_cell if meeting.day == league.today() else read.date_cell, words % {"now": now})


def _decider(run: Run, text: str) -> str:
    labels = {key: showdown.label for key, showdown in games.registered[run.actor.league.game_key].showdowns.items()}
    named = Lexicon(labels, [(name, key) for key, label in labels.items() for name in in_each_language(label)])
    key = named.settle(run.review, ("decider",), _("What decided the match, with “%(name)s”?"), text, optional=True)
    return "" if key == LEFT_OUT else key


def _sheet(run: Run, meeting: Meeting, order: Sequence[int], undated: datetime) -> Sheet:
    """Build a result's sheet. `order` gives, for each of the fixture's sides, which of the row's it is."""
    league, read = run.actor.league, meeting.read
    if league.game.has_score and read.sides[0].score is None and not read.absent:
        raise Refused(_("This result needs its score."))
    score = meeting.score
    sheet = blank_sheet(league, _played_at(run, read.when) if read.when else undated, [score[side] for side in order])
    tallies = [
        {tally.key: read.sides[side].tallies.get(tally.key, 0) for tally in league.game.tallies} for side in order
    ]
    sheet.parts[IMPORTED] = asdict(Imported(tallies, undated=read.when is None))
    if read.absent:
        sheet.parts[FORFEIT] = asdict(Forfeit(sorted(map(order.index, read.absent)), run.file_name or "–"))
    elif league.game.has_score and read.winner is not None and score.count(max(score)) > 1:
        sheet.parts[WINNER] = order.index(read.winner)
        sheet.parts |= {DECIDER: key} if read.decider and (key := _decider(run, read.decider)) else {}
    return sheet


def _unchanged_words(run: Run, meeting: Meeting, known: KnownFixture) -> str:
    """Say why the league's own fixture stays as it is, or return "" if it takes this result."""
    read, fixture, report = meeting.read, known.fixture, known.fixture.report
    scores = by_competitor(fixture.competitors, report.filed.score) if report.filed else {}
    was_filed = any(filed == meeting.scores for _day, filed in known.reports)
    if not read.is_played:
        is_moved = isinstance(read.when, datetime) and _moment(run, read.when) != fixture.scheduled_at
        return _("Kept, with the league’s date") if is_moved and not scores else _("Already here")
    if scores == meeting.scores:
        return _("Already here")
    if known.is_free:
        return _("Voided here") if was_filed else ""
    if not was_filed:
        words = _("The league has %(match)s with another result or a draft, and keeps it.")
        run.review.warn(read.place, words % {"match": meeting})
    own = "–".join(str(scores[side.pk]) for side in meeting.sides) if scores else report.get_status_display()
    return _("Kept as it is here: %(result)s") % {"result": own}


def _new_fixtures(run: Run, calendar: Calendar, meetings: Sequence[Meeting]) -> list[tuple[Meeting, Fixture]]:
    season = calendar.season
    placed = defaultdict(list)
    is_drawn = season.format in (Format.SWISS, Format.KNOCK_OUT) or season.brackets.exists()
    for meeting in counted(meetings, len(meetings), _("Placing the matches")):
        read = meeting.read
        with run.about(read.place):
            if is_drawn and read.stage != Stage.FRIENDLY:
                raise Refused(_("%(season)s draws its own fixtures, and this is not one of them.") % {"season": season})
            if read.stage == Stage.KNOCK_OUT and not read.is_played:
                run.review.warn(read.place, _("A knock-out match still to play is left out. Draw the play-offs here."))
                continue
            entrants = calendar.enter(meeting)
            placed[read.stage].append((meeting, (calendar.round_for(meeting), entrants)))
    calendar.date_rounds()
    added: list[tuple[Meeting, Fixture]] = []
    for stage, staged in placed.items():
        staged_meetings, places = zip(*staged, strict=True)
        added += zip(staged_meetings, add_fixtures(season, places, Stage(stage)), strict=True)
    return added


def _schedule(run: Run, fixtures: Sequence[tuple[Meeting, Fixture]]) -> None:
    league = run.actor.league
    timed = [(meeting.read.when, fixture) for meeting, fixture in fixtures if isinstance(meeting.read.when, datetime)]
    if any(meeting.day for meeting, _fixture in fixtures if not isinstance(meeting.read.when, datetime)):
        words = _("A fixture keeps its date only if it has a time. A date alone sets a new round’s deadline.")
        run.review.warn("", words)
    for when, fixture in timed:
        fixture.scheduled_at = _moment(run, when)
    Fixture.objects.bulk_update([fixture for _when, fixture in timed], ["scheduled_at"], batch_size=200)
    corps = {spelling(referee.name): referee for referee in league.referees.all()}
    refereed = [pair for pair in fixtures if pair[0].read.referee]
    if refereed and SWITCH_KEY in league.switched_off:
        run.review.warn("", _("This league plays without referees, so the file’s are left out."))
        return
    if len(refereed) > limits.ASSIGNMENTS:
        raise Refused(_("A file can assign %(most)s referees in a season at most.") % {"most": limits.ASSIGNMENTS})
    for meeting, fixture in refereed:
        try:
            if (referee := corps.get(spelling(meeting.read.referee or ""))) is None:
                raise Refused(_("The league has no referee named “%(name)s”.") % {"name": meeting.read.referee})
            assign(run.actor, fixture, referee)
        except Refused as refusal:
            run.review.warn(meeting.read.place, refusal)


def _import_season(run: Run, season: Season, meetings: Sequence[Meeting], undated: dict[int, datetime]) -> None:
    new, free = [], []
    for meeting, known in zip(meetings, pair_up(season, meetings, run.review), strict=True):
        if known is None:
            new.append(meeting)
        elif words := _unchanged_words(run, meeting, known):
            meeting.outcome = words
            run.old[meeting.counted] += 1
        else:
            free.append((meeting, known.fixture))
    if not (new or free):
        return
    calendar = Calendar(current(season))
    added = _new_fixtures(run, calendar, new)
    results = []
    orders = {fixture.pk: [competitor.pk for competitor in fixture.competitors] for _meeting, fixture in free}
    for meeting, fixture in counted((*free, *added), len(free) + len(added), _("Working out the results")):
        meeting.outcome = Novelty(_("New"))
        run.new[meeting.counted] += 1
        ids = [side.pk for side in meeting.sides]
        sides = orders.get(fixture.pk, ids)
        with run.about(meeting.read.place):
            if meeting.read.is_played and meeting.read.when and _is_to_come(run, meeting.read.when):
                _refuse_future(run, meeting)
            elif meeting.read.is_played:
                sheet = _sheet(run, meeting, list(map(ids.index, sides)), undated[id(meeting)])
                results.append((fixture, [calendar.entrants[pk] for pk in sides], sheet))
    record_results(run.actor, season, results, run.file_name)
    _schedule(run, [pair for pair in added if not pair[0].read.is_played])


def import_matches(run: Run, matches: Sequence[MatchRead], title: str, entering: Entering) -> None:
    meetings = _meetings(run, matches, entering)
    unnamed = [meeting for meeting in meetings if not meeting.read.season]
    usual = season_name(run, title, unnamed) if unnamed else ""
    # Results with no date keep the file's order, a minute apart, and come before anything reported from now on.
    now = timezone.now().replace(second=0, microsecond=0)
    undated = {id(meeting): now - timedelta(minutes=len(meetings) - index) for index, meeting in enumerate(meetings)}
    seasons: dict[str, list[Meeting]] = defaultdict(list)
    for meeting in meetings:
        seasons[spelling(meeting.read.season or usual).replace(" ", "")].append(meeting)
    in_order = list(seasons.values())
    if are_dated := all(any(meeting.day for meeting in group) for group in in_order):
        today = run.actor.league.today()
        in_order.sort(key=lambda group: (is_under_way(group, today), first_day(group)))
    earlier = set(run.actor.league.seasons.values_list("pk", flat=True))
    imported = []
    for nth, group in enumerate(in_order, 1):
        name = group[0].read.season or usual
        now_in(name, nth, len(in_order))
        with run.about(name):
            season = season_for(run, name, group, by_date=are_dated)
            _import_season(run, season, group, undated)
            imported.append((season, group))
    latest = run.actor.league.seasons.first()
    for season, group in imported:
        with run.about(season):
            if season.pk not in earlier:
                close_if_over(run, season, group, is_latest=season == latest)
            run.seasons.append(season)
            run.blocks += season_tables(season, group)
