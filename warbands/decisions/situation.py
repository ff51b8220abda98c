from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from django.utils.functional import cached_property

from leagues.reports.between_matches import has_played
from leagues.reports.replays import playing_key
from leagues.utils.addresses import address
from warbands.decisions.aftermath import PostBattle
from warbands.entries.books import Books, books_of
from warbands.models import Warband, Warrior
from warbands.rules.asking import Asker


class WarbandSituation:
    """This is a warband as it stands. Running a matter writes in its books, and so uses it up."""

    def __init__(self, books: Books) -> None:
        self.books, self.band, self.row = books, books.band, books.row
        self.others: list[Books] = []  # Those that a matter has written in besides its own.

    @cached_property
    def after(self) -> PostBattle | None:
        return PostBattle.of(self.row)

    @cached_property
    def is_founding(self) -> bool:
        return self.after is None and not has_played(self.row)

    @cached_property
    def prisoners(self) -> list[Warrior]:
        return list(Warrior.objects.filter(held_by=self.row.pk).select_related("warband"))

    @cached_property
    def sittings(self) -> dict[str, dict[str, str]]:
        return dict(self.row.sittings.values_list("occasion", "answers"))

    def open(self, warband: Warband) -> Books:
        self.others.append(books_of(warband))
        return self.others[-1]

    def after_battle(self, what: object) -> str:
        """Name an occasion for dice in its post-battle sequence."""
        battle = playing_key(self.after.fixture, self.after.replay) if self.after else 0
        return f"warband:{self.row.pk}/after:{battle}/{what}"


@dataclass(frozen=True)
class Matter:
    """`occasion` names its dice, which are the same however often it is begun. `subject` is a warrior, or 0."""

    now: WarbandSituation
    key: str
    subject: int
    title: str
    occasion: str
    run: Callable[[Asker], None]
    about: str = ""
    is_due: bool = False  # Whether it is listed among what its coach has to do.
    for_commissioner: bool = False
    concerns: Warband | None = None  # Another warband that it changes.
    extra: Callable[[], Mapping[str, Any]] = field(default=dict)  # For its own template.

    @property
    def url(self) -> str:
        row = self.now.row
        return address("decide", row.league.slug, row.pk, self.key, self.subject)

    @property
    def is_begun(self) -> bool:
        return self.occasion in self.now.sittings
