"""Which of a season's fixtures each row of a file is, if any."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date

from django.utils import timezone

from exchange.loading.seasons import Meeting
from leagues.models import Fixture, Format, Revision, Season, Stage, Status


@dataclass
class Known:
    """A fixture, with the day and the scores by competitor of each report that it has ever had."""

    fixture: Fixture
    reports: list[tuple[date | None, dict[int, int]]] = field(default_factory=list)

    @property
    def is_free(self) -> bool:
        return self.fixture.report.status == Status.OPEN


def _known(season: Season) -> dict[frozenset[int], list[Known]]:
    league = season.league
    every = {each.pk: Known(each) for each in league.fixtures.filter(round__season=season).with_details().iterator(500)}
    filed = Revision.objects.filter(fixture__round__season=season)
    for pk, played_at, score, undated in filed.values_list("fixture", "played_at", "score", "parts__imported__undated"):
        scores = {each.pk: figure for each, figure in zip(every[pk].fixture.competitors, score, strict=True)}
        every[pk].reports.append((None if undated else timezone.localdate(played_at, league.zone), scores))
    by_pair = defaultdict(list)
    for each in every.values():
        by_pair[frozenset(side.pk for side in each.fixture.competitors)].append(each)
    return by_pair


def _marks(meeting: Meeting, score: Sequence[int], *, is_open: bool) -> list[tuple[object, ...] | None]:
    """What a fixture has to have to be this row, from the surest sign to the weakest. None: not a sign for this row."""
    read, scores = meeting.read, tuple(sorted(zip((each.pk for each in meeting.sides), score, strict=False)))
    friendly, played = read.stage == Stage.FRIENDLY, read.is_played
    return [
        ("result", scores, meeting.day) if played and meeting.day else None,
        ("result in", scores, read.round) if played and read.round else None,
        (("result", scores, None) if meeting.day else ("any result", scores)) if played else None,
        ("reported on", meeting.day) if played and meeting.day else None,
        ("in", read.round, friendly) if read.round else None,
        ("free at", meeting.sides[0].pk, friendly) if played else ("at", meeting.sides[0].pk, friendly),
        ("free", friendly) if played else ("any", friendly) if not read.round else None,
        ("drafted", friendly) if played else None,
        ("any", friendly) if not (is_open or read.round or meeting.day) else None,
    ]


def _signs(known: Known) -> Iterator[tuple[object, ...]]:
    fixture = known.fixture
    friendly, home = fixture.stage == Stage.FRIENDLY, fixture.competitors[0].pk
    for day, by_side in known.reports:
        scores = tuple(sorted(by_side.items()))
        yield from (("result", scores, day), ("result in", scores, fixture.round.number), ("any result", scores))
        yield "reported on", day
    yield from (("in", fixture.round.number, friendly), ("at", home, friendly), ("any", friendly))
    yield from (("free at", home, friendly), ("free", friendly)) if known.is_free else ()
    yield from [("drafted", friendly)] * (fixture.report.status == Status.DRAFT)


def pair_up(
    season: Season, meetings: Sequence[Meeting], score_of: Callable[[Meeting], Sequence[int]]
) -> list[Known | None]:
    """In the order of the meetings. No fixture serves two."""
    index: dict[tuple[object, ...], list[Known]] = defaultdict(list)
    for pair, fixtures in _known(season).items():
        for known in reversed(fixtures):
            for sign in set(_signs(known)):
                index[pair, sign].append(known)
    found: list[Known | None] = [None] * len(meetings)
    marks, taken = [_marks(each, score_of(each), is_open=season.format == Format.OPEN) for each in meetings], set[int]()
    for rank in range(len(marks[0])):
        for position, meeting in enumerate(meetings):
            candidates = index.get((meeting.pair, marks[position][rank]), [])
            while found[position] is None and candidates:
                if (known := candidates.pop()).fixture.pk not in taken:
                    found[position] = known
                    taken.add(known.fixture.pk)
    return found
