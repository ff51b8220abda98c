"""How a Blood Bowl league keeps its own content."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from leagues.content.books import Book, Content, Keeper, Table
from leagues.content.specs import Spec
from leagues.games import Link
from leagues.models import League
from leagues.models.content import overlay_of
from leagues.rules.content import RETIRED, Place, Row, Rows, by_place
from leagues.utils.formatting import gold, say
from teams.content import other_editions, uses
from teams.content.books import TRAITS, book_of
from teams.models import HouseRules, Player, Team
from teams.queries import on_books_of
from teams.rules.building import Problem, RosterFault, crowding
from teams.rules.catalogue import Catalogue, build
from teams.rules.editions import EDITIONS
from teams.rules.rosters import Roster
from teams.rules.starters import cheapest_players
from teams.terms import CATEGORIES, problem_words


@lru_cache(maxsize=64)
def _stored(edition_key: str, version: str) -> Content:
    rows = by_place(overlay_of(edition_key, version))
    return Content(book_of(edition_key), {place: row for place, row in rows.items() if row})


class TeamKeeper(Keeper):
    """A roster's ban and the house rules' "Races allowed" are one switch: each shows and sets the other."""

    tab = Link("teams", gettext_lazy("Teams"))
    summary_template = "teams/content/summary.html"

    def __init__(self, league: League) -> None:
        super().__init__(league)
        self.rules = rules = league.house_rules
        stored = self.stored(league, rules.edition_key)
        barred = [("rosters", key) for key in rules.barred_races if ("rosters", key) in stored.rows]
        bans: Rows = {place: {**stored.own.get(place, {}), RETIRED: True} for place in barred}
        self.book = stored.book
        self.content = Content(self.book, {**stored.own, **bans}) if bans else stored

    @staticmethod
    def books() -> Mapping[str, Book]:
        return {key: book_of(key) for key in EDITIONS}

    @staticmethod
    def stored(league: League, book: str) -> Content:
        return _stored(book, league.content_version)

    def shown(self) -> list[Table]:
        return super().shown() if self.rules.tracks_players else [self.book.tables["rosters"]]

    def asks(self, table: Table, spec: Spec) -> bool:
        return self.rules.tracks_players or spec.name in table.naming

    def subject(self, place: Place) -> object:
        subject: Any = self.rules.catalogue
        for table, key in zip(place[::2], place[1::2], strict=True):
            subject = getattr(subject, table)[key]
        return subject

    def use_of(self, place: Place) -> str:
        return uses.use_of(self.league, self.book.key, place)

    def saved(self, after: Content) -> None:
        barred = [key for key, row in after.tables["rosters"].items() if row.get(RETIRED)]
        HouseRules.objects.filter(pk=self.rules.pk).update(barred_races=barred)

    def foresee(self, after: Content) -> list[str]:
        was, now = self.rules.catalogue, build(self.rules.edition, after.overlay)
        changed = {key: roster for key, roster in now.rosters.items() if roster != was.rosters.get(key)}
        warnings = [words for roster in changed.values() if not roster.retired for words in self._founding(roster)]
        warnings += _emptied(was, now)
        if self.rules.tracks_players:
            warnings += self._past_limits(changed)
        return warnings

    def _past_limits(self, changed: Mapping[str, Roster]) -> Iterator[str]:
        """Warn of each limit of these rosters that a team passes, and did not before."""
        teams = list(Team.objects.filter(league=self.league, race__in=list(changed)))
        squads: dict[Team, list[Player]] = {team: [] for team in teams}
        for player in on_books_of(teams):
            squads[player.team].append(player)
        words = _("%(team)s is then past a limit, and keeps what it has. %(limit)s")
        for team, players in squads.items():
            roster = changed[team.race]
            known = _excesses(team, players, team.roster)
            for problem in _excesses(team, players, roster):
                if problem not in known:
                    yield words % {"team": team, "limit": problem_words(roster, problem)}

    def _founding(self, roster: Roster) -> Iterator[str]:
        players = cheapest_players(roster, self.rules.fewest_players)
        cost = sum(player.cost for player in players)
        told = {"roster": say(roster.name), "fewest": self.rules.fewest_players, "cost": gold(cost)}
        if len(players) < self.rules.fewest_players:
            yield _("%(roster)s could not field %(fewest)s players within its limits.") % told
        elif cost > self.rules.budget:
            yield _("No new team of %(roster)s fits the starting budget: the cheapest costs %(cost)s.") % told

    def equivalent(self, key: str, offered: Iterable[str]) -> str:
        return other_editions.namesake(key, offered)

    def converted(self, row: Row, source: Book) -> tuple[dict[str, Any], str]:
        if "stats" not in row or source is self.book:
            return dict(row), ""
        stats = other_editions.rescaled(row["stats"], EDITIONS[source.key], self.rules.edition)
        note = _("Characteristics are converted to this edition’s scale. Check them.")
        return {**row, "stats": stats}, "" if stats == row["stats"] else note


def _emptied(was: Catalogue, now: Catalogue) -> Iterator[str]:
    for category, label in CATEGORIES.items():
        if category not in TRAITS and was.skills_in(category) and not now.skills_in(category):
            yield _("The category “%(category)s” is left with no skill to learn.") % {"category": label}


def _excesses(team: Team, players: list[Player], roster: Roster) -> list[Problem]:
    found = crowding(roster, [roster.positions[player.position_key] for player in players], len(players))
    return found + [Problem(RosterFault.STAFF, 0, "apothecary")] * (team.apothecary and not roster.apothecary)
