"""The season, entrants and rounds that a file's matches go into."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta

from django.utils.translation import gettext as _

from exchange.importers.counts import Counted
from exchange.importers.run import NEW, Run
from exchange.parsers.matches import day_of
from exchange.parsers.parsed_file import MatchRead
from exchange.parsers.words import squashed
from leagues import limits
from leagues.errors import Refused, within_limit
from leagues.models import Competitor, Entrant, Format, Round, Season, Stage
from leagues.services.seasons import start_season
from leagues.services.writing import spelling


def by_competitor(sides: Sequence[Competitor], score: Sequence[int]) -> dict[int, int]:
    return {side.pk: figure for side, figure in zip(sides, score, strict=True)}


@dataclass
class Meeting:
    """A row of the file, with the league's competitors for its sides."""

    read: MatchRead
    sides: list[Competitor]
    score: list[int]  # In a game with no score, 1 for the winner.
    outcome: str = ""  # In words, for the preview.

    def __str__(self) -> str:
        return " – ".join(side.name for side in self.sides)

    @property
    def scores(self) -> dict[int, int]:
        return by_competitor(self.sides, self.score)

    @property
    def pair(self) -> frozenset[int]:
        return frozenset(side.pk for side in self.sides)

    @property
    def counted(self) -> Counted:
        return Counted.RESULT if self.read.is_played else Counted.FIXTURE

    @property
    def day(self) -> date | None:
        return self.read.when and day_of(self.read.when)


def season_name(run: Run, title: str, meetings: Sequence[Meeting]) -> str:
    """Name the season of the matches that name none, asking if the league has seasons already."""
    seasons = list(run.actor.league.seasons.all())
    fresh = title or _("Imported season")
    if not seasons:
        return fresh
    teams = {side.pk for meeting in meetings for side in meeting.sides}
    named = next((season for season in seasons if squashed(season.name) == squashed(fresh)), None)
    fitting = (
        season for season in seasons if not season.closed_at and season.entrants.filter(competitor__in=teams).exists()
    )
    guess = named or next(fitting, None)
    options = [(str(season.pk), season.name) for season in seasons]
    if named is None:
        options.append((NEW, _("A new season, “%(name)s”") % {"name": fresh}))
    prompt = _("Which season are these matches in?")
    answer = run.review.ask(("season", run.review.digest), prompt, options, str(guess.pk) if guess else NEW)
    return fresh if answer == NEW else dict(options)[answer]


def _format(meetings: Sequence[Meeting]) -> Format:
    """Choose a new season's format. With no fixture left to play, coaches will have to arrange their own."""
    if all(meeting.read.is_played for meeting in meetings):
        return Format.OPEN
    times = Counter(meeting.pair for meeting in meetings if meeting.read.stage == Stage.LEAGUE)
    return Format.DOUBLE if max(times.values(), default=0) > 1 else Format.ROUND_ROBIN


def first_day(meetings: Sequence[Meeting]) -> date:
    return min(meeting.day for meeting in meetings if meeting.day)


def is_under_way(meetings: Sequence[Meeting], today: date) -> bool:
    """Tell whether fixtures are still due. The dates of results are ignored, since one may be mistyped."""
    due = (meeting.day or meeting.read.deadline for meeting in meetings if not meeting.read.is_played)
    return any(day and day >= today for day in due)


def season_for(run: Run, name: str, meetings: Sequence[Meeting], *, by_date: bool) -> Season:
    for season in run.actor.league.seasons.all():
        if spelling(season.name).replace(" ", "") == spelling(name).replace(" ", ""):
            return season
    season = start_season(run.actor.league, name, _format(meetings))
    if by_date:
        first = first_day(meetings)
        run_here = Round.objects.filter(season__league=season.league_id, season__past_since=None)
        today = season.league.today()
        leads = is_under_way(meetings, today) and not run_here.exists()
        if first < today and not (leads or run_here.filter(deadline__lt=first).exists()):
            season.past_since = first  # Or it would take the place of the season being played.
            season.save(update_fields=["past_since"])
    return season


@dataclass
class Calendar:
    """Adds to a season whatever new fixtures need."""

    season: Season
    entrants: dict[int, Entrant] = field(init=False)
    _rounds: dict[int, Round] = field(init=False)
    _sizes: Counter[int] = field(init=False)
    _last_round: dict[int, int] = field(default_factory=dict)  # By competitor.
    _days: dict[int, list[date]] = field(default_factory=dict)  # Of the matches in each new round.

    def __post_init__(self) -> None:
        self.entrants = {entrant.competitor_id: entrant for entrant in self.season.entrants.all()}
        self._rounds = {round_.number: round_ for round_ in self.season.rounds.all()}
        fixtures = self.season.league.fixtures.filter(round__season=self.season)
        self._sizes = Counter(fixtures.values_list("round__number", flat=True))
        self._last_round = dict(fixtures.order_by("round__number").values_list("sides__competitor", "round__number"))

    def enter(self, meeting: Meeting) -> list[Entrant]:
        season, name = self.season, meeting.read.division or ""
        for side in (side for side in meeting.sides if side.pk not in self.entrants):
            within_limit(len(self.entrants), limits.ENTRANTS, _("teams in a season"))
            self.entrants[side.pk] = season.entrants.create(competitor=side, seed=len(self.entrants) + 1)
        entrants = [self.entrants[side.pk] for side in meeting.sides]
        for entrant in (entrant for entrant in entrants if name and entrant.division_id is None):
            divisions = {spelling(division.name): division for division in season.divisions.all()}
            if spelling(name) not in divisions:
                within_limit(len(divisions), limits.DIVISIONS, _("divisions in a season"))
            entrant.division = divisions.get(spelling(name)) or season.divisions.create(name=name)
            entrant.save(update_fields=["division"])
        return entrants

    def _number(self, meeting: Meeting) -> int:
        """Choose a round: the file's if it has one, the last in open play, or the first after its sides' others."""
        if meeting.read.round:
            return meeting.read.round
        after = max(self._last_round.get(side.pk, 0) for side in meeting.sides) + 1
        number = max(self._rounds, default=1) if self.season.format == Format.OPEN else after
        while self._sizes[number] >= limits.FIXTURES_PER_ROUND:
            number += 1
        return number

    def round_for(self, meeting: Meeting) -> Round:
        number, today = self._number(meeting), self.season.league.today()
        within_limit(number - 1, limits.ROUNDS, _("rounds in a season"))
        within_limit(self._sizes[number], limits.FIXTURES_PER_ROUND, _("fixtures in a round"))
        for missing in range(len(self._rounds) + 1, number + 1):
            self._rounds[missing], self._days[missing] = self.season.rounds.create(number=missing, deadline=today), []
        if self._rounds[number].to_final is not None and meeting.read.stage == Stage.LEAGUE:
            raise Refused(_("A match that counts in the table cannot be in a knock-out round."))
        self._sizes[number] += 1
        self._last_round |= {side.pk: max(number, self._last_round.get(side.pk, 0)) for side in meeting.sides}
        if number in self._days and (day := meeting.read.deadline or meeting.day or (meeting.read.is_played and today)):
            self._days[number].append(day)
        return self._rounds[number]

    def date_rounds(self) -> None:
        """Make each new round due on its last date or, with none, a usual round's length after the one before."""
        today, gap = self.season.league.today(), timedelta(days=self.season.days_per_round)
        for number, days in sorted(self._days.items()):
            before = self._rounds[number - 1].deadline if number > 1 else today
            later = [min(dates) for other, dates in self._days.items() if other > number and dates]
            self._rounds[number].deadline = max(days) if days else min([max(before, today) + gap, *later])
            self._rounds[number].save(update_fields=["deadline"])
