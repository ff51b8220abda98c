"""Find which of a season's fixtures each row of a file is, if any."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date

from django.utils import timezone
from django.utils.translation import gettext as _

from exchange.importers.run import NEW
from exchange.importers.seasons import Meeting, by_competitor
from exchange.review import Review
from leagues.models import Fixture, Format, Revision, Season, Stage, Status

Sign = tuple[object, ...]

SAME = "same"
_OF_RESULTS = ("result", "result in", "result at", "reported on")
_DOUBTFUL = ("any result", "reported")


@dataclass
class KnownFixture:
    """A fixture, with the day and the scores by competitor of each report that it has ever had."""

    fixture: Fixture
    reports: list[tuple[date | None, dict[int, int]]] = field(default_factory=list)

    @property
    def is_free(self) -> bool:
        return self.fixture.report.status == Status.OPEN


def _known(season: Season) -> list[KnownFixture]:
    league = season.league
    every = {
        fixture.pk: KnownFixture(fixture)
        for fixture in league.fixtures.filter(round__season=season).with_details().iterator(500)
    }
    filed = Revision.objects.filter(fixture__round__season=season).order_by("number")
    reports = filed.values_list("fixture", "played_at", "score", "outline__imported__undated")
    for pk, played_at, score, undated in reports:
        scores = by_competitor(every[pk].fixture.competitors, score)
        every[pk].reports.append((None if undated else timezone.localdate(played_at, league.zone), scores))
    return list(every.values())


def _marks(meeting: Meeting, *, is_open: bool) -> list[Sign | None]:
    """List the signs by which a fixture could be this row, surest first, with None for those that do not apply."""
    read, scores, home = meeting.read, tuple(sorted(meeting.scores.items())), meeting.sides[0].pk
    played, day, is_bare = read.is_played, meeting.day, not (read.round or meeting.day)
    return [
        ("result", scores, day) if played and day else None,
        ("result in", scores, read.round) if played and read.round else None,
        ("result", scores, None) if played and day else ("result at", scores, home) if played and is_bare else None,
        ("reported on", day) if played and day else None,
        ("in", read.round) if read.round else None,
        ("any result", scores) if played and not day else None,
        ("free at", home) if played else ("at", home),
        ("free",) if played else ("any",) if not read.round else None,
        ("drafted",) if played else None,
        ("reported",) if played and is_bare else None,
        ("cancelled",) if is_bare and not is_open else None,
    ]


def _signs(known: KnownFixture) -> Iterator[Sign]:
    fixture = known.fixture
    home, number = fixture.competitors[0].pk, fixture.round.number
    for day, by_side in known.reports:
        scores = tuple(sorted(by_side.items()))
        yield from (("result", scores, day), ("result in", scores, number), ("result at", scores, home))
        yield from (("any result", scores), ("reported on", day), ("reported",))
    yield from (("in", number), ("at", home), ("any",))
    if known.is_free:
        yield from (("free at", home), ("free",))
    elif fixture.report.status == Status.DRAFT:
        yield ("drafted",)
    elif fixture.report.status == Status.CANCELLED:
        yield ("cancelled",)


def _index(season: Season) -> dict[tuple[frozenset[int], str, Sign | None], list[KnownFixture]]:
    """Index fixtures by sides, stage and sign. All go under the league stage too, as a row with no stage does."""
    index: dict[tuple[frozenset[int], str, Sign | None], list[KnownFixture]] = defaultdict(list)
    for known in reversed(_known(season)):
        pair, stage = frozenset(side.pk for side in known.fixture.competitors), known.fixture.stage
        for sign in set(_signs(known)):
            index[pair, stage, sign].append(known)
            if stage == Stage.KNOCK_OUT or (stage == Stage.FRIENDLY and sign[0] in _OF_RESULTS):
                index[pair, Stage.LEAGUE, sign].append(known)
    return index


def _is_same(review: Review, meeting: Meeting, known: KnownFixture, guess: str) -> bool:
    fixture, scores = known.fixture, known.reports[-1][1]
    figures = {
        "row": f"{meeting} {'–'.join(map(str, meeting.score))}",
        "place": meeting.read.place,
        "own": f"{fixture} {'–'.join(str(scores[side.pk]) for side in fixture.competitors)}",
    }
    about = ("again", fixture.pk, tuple(meeting.scores.items()))
    options = [(SAME, _("Yes: keep the league’s")), (NEW, _("No: it is another match"))]
    return review.ask(about, _("Is %(row)s (%(place)s) the league’s %(own)s?") % figures, options, guess) != NEW


def pair_up(season: Season, meetings: Sequence[Meeting], review: Review) -> list[KnownFixture | None]:
    """Return each meeting's fixture, or None. No fixture serves two."""
    index = _index(season)
    is_open = season.format == Format.OPEN
    taken = set[int]()
    found: list[KnownFixture | None] = [None] * len(meetings)
    marks = [_marks(meeting, is_open=is_open) for meeting in meetings]
    in_turn = sorted(enumerate(meetings), key=lambda pair: pair[1].read.stage == Stage.LEAGUE)
    for rank in range(len(marks[0])):
        for position, meeting in (pair for pair in in_turn if found[pair[0]] is None):
            mark, where = marks[position][rank], (meeting.pair, meeting.read.stage)
            candidates = index.get((*where, mark), [])
            while candidates and candidates[-1].fixture.pk in taken:
                candidates.pop()
            if not (mark and candidates):
                continue
            if mark[0] in _DOUBTFUL:
                has_room = (*where, ("free at", meeting.sides[0].pk)) in index
                has_room |= is_open and (mark[0] == "reported" or meeting.read.round is not None)
                if not _is_same(review, meeting, candidates[-1], "" if has_room else SAME):
                    continue
            found[position] = known = candidates.pop()
            taken.add(known.fixture.pk)
    return found
