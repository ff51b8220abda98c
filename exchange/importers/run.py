"""One import under way: who makes it, whom the league has so far, and what has been added."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from exchange.importers.counts import Counted, counts_words
from exchange.importers.lexicon import Lexicon
from exchange.review import Review
from leagues.access import Actor
from leagues.errors import Refused
from leagues.models import Competitor, Member, Season
from leagues.models.league import new_token
from leagues.services import competitors, people
from leagues.services.writing import spelling
from ledger.models import Cause, Entry
from ledger.posting import post

NEW = "new"
RACE = "race"  # The key of the one answer for all the competitors that lack theirs.


class Novelty(str):
    """A value that stands out in the preview."""

    __slots__ = ()
    stands_out = True


@dataclass(frozen=True)
class PreviewTable:
    """A table of the preview."""

    title: str
    note: str = ""
    headings: Sequence[object] = ()
    rows: Sequence[Sequence[object]] = ()
    more: int = 0  # Rows that are not shown.
    is_narrow: bool = False  # It fits a phone as it is.

    @property
    def is_bare(self) -> bool:
        return not self.rows

    @property
    def labelled(self) -> list[list[tuple[object, object]]]:
        return [list(zip(self.headings, row, strict=True)) for row in self.rows]


@dataclass
class Run:
    actor: Actor
    review: Review
    file_name: str = ""
    blocks: list[PreviewTable] = field(default_factory=list)
    new: Counter[Counted] = field(default_factory=Counter)
    old: Counter[Counted] = field(default_factory=Counter)  # What of the file the league had already.
    seasons: list[Season] = field(default_factory=list)  # Those that the file's matches are in.
    left_open: list[Season] = field(default_factory=list)  # New ones with nothing left to play, which may be over.

    @property
    def added(self) -> int:
        return self.new.total()

    @property
    def known(self) -> int:
        return self.old.total()

    @property
    def counts(self) -> str:
        return counts_words(self.new, self.old)

    @cached_property
    def competitors(self) -> dict[str, Competitor]:
        return {spelling(competitor.name): competitor for competitor in self.actor.league.competitors.all()}

    @cached_property
    def _members(self) -> dict[str, Member]:
        members = list(self.actor.league.members.select_related("user"))
        by_account = {spelling(member.user.username): member for member in members if member.user}
        return by_account | {spelling(member.name): member for member in members}

    @contextmanager
    def about(self, place: object) -> Iterator[None]:
        """Record a service's refusal as a problem at that place in the file."""
        try:
            yield
        except Refused as refusal:
            self.review.refuse(place, refusal)

    def coach(self, name: str) -> Member:
        """Find a coach by name. One who is not in the league joins it without an account."""
        if spelling(name) not in self._members:
            self._members[spelling(name)] = people.add_coach(self.actor, name)
        return self._members[spelling(name)]

    def admit(self, competitor: Competitor, coach: str | None) -> None:
        """Add a competitor to the league. With no coach named, it gets one under its own name."""
        competitors.admit(self.actor, competitor, self.coach(coach or competitor.name))
        self.competitors[spelling(competitor.name)] = competitor

    def name_coach(self, competitor: Competitor, coach: str | None) -> None:
        """Hand a competitor to the named coach, if its present one only stands in."""
        stand_in = competitor.coach
        if coach and stand_in.user_id is None and stand_in.name == competitor.name != coach:
            competitors.hand_to(self.actor, competitor, self.coach(coach))
            if not stand_in.competitors.exists():
                del self._members[spelling(stand_in.name)]
                stand_in.delete()

    def namesake(self, name: str, unfinished: Sequence[Competitor]) -> str:
        """Find whose roster this is: "=" and a competitor's spelling, `NEW`, or "" until that is answered."""
        if spelling(name) in self.competitors:
            return f"={spelling(name)}"
        names = {spelling(team.name): team.name for team in unfinished}
        near = Lexicon(names, [(text, key) for key, text in names.items()], partial=True)
        if not (key := near.find(name)[0]):
            return NEW
        options = [(f"={key}", self.competitors[key].name), (NEW, _("A new team"))]
        return self.review.ask(("roster", spelling(name)), _("Which team is “%(name)s”?") % {"name": name}, options)

    def post(self, effects: Sequence[Entry]) -> None:
        actor = self.actor
        post(actor.league.pk, effects, Cause.IMPORT, actor.account.pk, reason=self.file_name, batch=new_token())

    def mark_past(self, competitor: Competitor) -> None:
        Competitor.objects.filter(pk=competitor.pk).update(has_past=True)
