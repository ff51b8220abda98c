"""A player's opening balance. From another edition, he keeps his own figures on this one's scale."""

import re
from dataclasses import dataclass, field, replace
from typing import Any

from django.utils.translation import gettext as _

from exchange.importers import editions
from exchange.importers.lexicon import LEFT_OUT
from exchange.parsers.parsed_file import PlayerRead
from exchange.review import Review
from teams.rules.advancements import MOST_ADVANCEMENTS, Way
from teams.rules.catalogue import Catalogue, packaged
from teams.rules.characteristics import Change, profile, steps_between, values
from teams.rules.editions import Edition, Stat
from teams.rules.rosters import Position, Roster
from teams.rules.starters import CAPTAIN_SKILL
from teams.terms import STATS

KEYWORD_LENGTH = 30


@dataclass
class Opening:
    """A player as he arrives. `source_catalogue` is the one that he comes from, and `origin` his position there."""

    read: PlayerRead
    catalogue: Catalogue
    position: Position
    source_catalogue: Catalogue
    origin: Position | None
    gained: list[str] = field(default_factory=list)
    hatreds: list[str] = field(default_factory=list)

    @property
    def edition(self) -> Edition:
        return self.catalogue.edition

    @property
    def source(self) -> Edition:
        return self.source_catalogue.edition

    @property
    def _figures(self) -> dict[Stat, int]:
        """Give his characteristics on the scale of his own edition."""
        worked_out = profile(self.source, self.origin.stats, self.read.changes) if self.origin else []
        figures = {figure.stat: figure.value for figure in worked_out} | {
            Stat(k): v for k, v in self.read.stats.items()
        }
        return {stat: value for stat, value in figures.items() if value and stat in self.source.stats}

    @property
    def wanted(self) -> dict[Stat, int]:
        """Give his characteristics on the league's scale: AG 3 is 3+, and AV 8 is 9+."""
        figures, shift = self._figures, bool(self.edition.targets) - bool(self.source.targets)
        scaled = {Stat.AG: 6 - figures.get(Stat.AG, 0), Stat.AV: figures.get(Stat.AV, 0) + shift} if shift else {}
        return {stat: scaled.get(stat, value) for stat, value in figures.items() if self._can_have(stat)}

    def _can_have(self, stat: Stat) -> bool:
        """A PA that his position lacks was gained, unless it only comes from another edition's profile."""
        had_none = self.origin is not None and self.origin.stats.get(stat) == 0
        return bool(self.position.stats.get(stat)) or (had_none and self.edition.advancing.gains_missing_pa)

    @property
    def improved(self) -> list[str]:
        if listed := [stat for stat, step in self.read.changes if step > 0]:
            return listed
        if self.read.advances is not None and self.read.advances <= len(self.gained):
            return []
        start = self.origin.stats if self.origin else {}
        rises = {
            stat: steps_between(self.source, stat, base, self._figures.get(stat, base)) for stat, base in start.items()
        }
        may_gain = self.source.advancing.gains_missing_pa
        return [stat.value for stat, rise in rises.items() if start[stat] or may_gain for _step in range(rise)]

    def stats_with(self, changes: list[Change]) -> dict[Stat, int]:
        return values(self.edition, self.position.stats, changes)

    @property
    def changes(self) -> list[Change]:
        changes = [change for change in self.read.changes if change[0] in self.edition.stats]
        for stat, value in self.wanted.items():
            steps = steps_between(self.edition, stat, self.stats_with(changes)[stat], value)
            changes += [(stat.value, 1 if steps > 0 else -1)] * abs(steps)
        return changes

    @property
    def advances(self) -> int:
        counted = len(self.gained) + len(self.improved) if self.read.advances is None else self.read.advances
        return min(counted, MOST_ADVANCEMENTS)

    @property
    def spp(self) -> int:
        """Count the SPP that he has in hand. Under the 2009 rules they are never spent."""
        earned, costs = self.read.xp or 0, self.edition.advancing.costs
        if not costs:
            return earned
        if self.source.advancing.levels and self.read.spent is None:
            return max(earned - sum(costs[Way.CHOSEN_PRIMARY][: self.advances]), 0)
        return earned - (self.read.spent or 0)

    @property
    def value(self) -> int:
        if self.read.value:
            return self.read.value
        prices, base = self.source.advancing.values, self.origin or self.position
        added = sum(prices.get(stat, 0) for stat in self.improved)
        for key in self.gained:
            is_primary = self.catalogue.skills[key].category in base.primary
            added += prices[Way.CHOSEN_PRIMARY if is_primary else Way.CHOSEN_SECONDARY]
            added += prices["elite"] * self.catalogue.skills[key].elite
        return base.cost + (added if self.read.added_value is None else self.read.added_value)

    @property
    def facts(self) -> dict[str, Any]:
        """Give his opening entry's data, as `teams.entries.totals` folds it."""
        known = self.catalogue.skills
        inborn = [skill for skill in (self.origin.skills if self.origin else ()) if skill in known]
        return {
            "learnt": [skill for skill in dict.fromkeys([*inborn, *self.gained]) if skill not in self.position.skills],
            "hatreds": self.hatreds,
            "improved": [stat for stat in self.improved if stat in self.edition.stats],
            "changes": list(map(list, self.changes)),
            "advances": self.advances,
            "added_value": self.value - self.position.cost,
            **{key: getattr(self.read, key) for key in ("niggling", "send_offs", "injured", "banned", "retired")},
        }


def _learn(opening: Opening, text: str, review: Review) -> None:
    catalogue, source, read = opening.catalogue, opening.source_catalogue, opening.read
    inborn = (opening.origin or opening.position).skills
    own, is_certain = editions.skills(source, source).find(text)
    keyword = re.search(r"\((.+)\)", text)
    if is_certain and own in inborn and not (own == "hatred" and keyword):
        return
    prompt = _("Which skill is “%(name)s”?")
    key = editions.skills(catalogue, source).settle(
        review, ("skill", catalogue.edition.key), prompt, text, optional=True
    )
    if key == "hatred" and keyword:
        opening.hatreds.append(keyword[1][:KEYWORD_LENGTH])
    elif key not in ("", LEFT_OUT, *inborn, *opening.gained) and not (read.captain and key == CAPTAIN_SKILL):
        opening.gained.append(key)


def _as_the_league_has_it(read: PlayerRead, catalogue: Catalogue, race: str, position: Position) -> PlayerRead:
    """Another program knows only the printed position. Carry what he has gained or lost over to the league's."""
    book = packaged(catalogue.edition.key)
    printed = book.rosters[race].positions.get(position.key) if race in book.rosters else None
    if printed is None or printed == position:
        return read
    # A PA of 0 means that he has none. If only one of the two positions has a PA, he takes the league's as it is.
    shifts = {
        str(stat): value - printed.stats[stat]
        for stat, value in position.stats.items()
        if bool(value) == bool(printed.stats[stat])
    }
    removed = {(skill, True) for skill in printed.skills if skill not in position.skills}
    return replace(
        read,
        stats={stat: value and value + shifts[stat] for stat, value in read.stats.items() if stat in shifts},
        skills=[text for text in read.skills if editions.skills(book, book).find(text) not in removed],
        value=read.value and read.value + position.cost - printed.cost,
    )


def opening_of(
    read: PlayerRead, catalogue: Catalogue, roster: Roster, source: Catalogue, review: Review, *, is_foreign: bool
) -> Opening | None:
    """Work out a player's opening balance, or return None while his position waits for an answer."""
    original = editions.counterpart(roster, source)
    key = editions.positions(source, original.key).find(read.position)[0] if original else ""
    origin = original.positions.get(key) if original else None
    texts = [read.position, *([origin.name.en, origin.name.fr] if origin and source is not catalogue else [])]
    prompt = _("Which position is “%(name)s”?")
    positions = editions.positions(catalogue, roster.key)
    key = positions.settle(review, ("position", catalogue.edition.key, roster.key), prompt, *texts, within=roster.name)
    if not key:
        return None
    position = roster.positions[key]
    if is_foreign and source is catalogue:
        read = _as_the_league_has_it(read, catalogue, roster.key, position)
    opening = Opening(read, catalogue, position, source, position if source is catalogue else origin)
    for text in editions.whole_skills(catalogue, read.skills):
        _learn(opening, text, review)
    reached = opening.stats_with(opening.changes)
    for stat in (stat for stat, value in opening.wanted.items() if reached[stat] != value):
        figures = {"stat": STATS[stat], "value": reached[stat]}
        review.warn(read.place, _("His %(stat)s is past what the rules allow, and becomes %(value)s.") % figures)
    return opening
