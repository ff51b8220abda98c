"""A catalogue is an edition's tables, from `data/`, with a league's own content laid over them."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

from leagues.rules.content import RETIRED, Row, Tables, laid_over
from leagues.rules.names import Name
from teams.rules.editions import DATA, EDITIONS, Edition
from teams.rules.hires import Does, Inducement, Lasts, Prayer, Star, Terms
from teams.rules.rosters import Position, Roster, Skill


@dataclass(frozen=True, eq=False)
class Catalogue:
    """Each mapping has what is retired too, since teams and reports may still name it."""

    edition: Edition
    tables: Tables  # The rows that the rest is read from.
    skills: Mapping[str, Skill]
    rosters: Mapping[str, Roster]
    stars: Mapping[str, Star]
    inducements: Mapping[str, Inducement]
    prayers: tuple[Prayer, ...]  # In the order of the D16.
    affiliations: Mapping[str, Name]  # The leagues and the special rules.
    keywords: Mapping[str, Name]
    printed_tables: Mapping[str, tuple[str, ...]]  # Each category's skills, as the book orders them.

    @cached_property
    def _categories(self) -> dict[str, list[str]]:
        categories: dict[str, list[str]] = {}
        for skill in self.skills.values():
            if not skill.retired:
                categories.setdefault(skill.category, []).append(skill.key)
        return categories

    def skills_in(self, category: str) -> list[str]:
        return self._categories.get(category, [])

    def dice_table(self, category: str) -> list[str]:
        """List a category's random skills. The league's own take the places that it has freed; the rest stay empty."""
        printed, offered = self.printed_tables.get(category, ()), self.skills_in(category)
        own = iter(sorted(key for key in offered if key not in printed))
        return [key if key in offered else next(own, "") for key in printed]

    def prayer(self, key: str) -> Prayer:
        return next(prayer for prayer in self.prayers if prayer.key == key)


@cache
def packaged_tables(edition_key: str) -> Tables:
    files = (DATA / f"{edition_key}{part}.toml" for part in ("", "-skills", "-hires"))
    return {name: rows for file in files for name, rows in tomllib.loads(file.read_text("utf-8")).items()}


@cache
def packaged(edition_key: str) -> Catalogue:
    """Give the catalogue of a table with no league."""
    return build(EDITIONS[edition_key], {})


def build(edition: Edition, overlay: Tables, later: Tables | None = None) -> Catalogue:
    printed = packaged_tables(edition.key)
    tables = laid_over(printed, overlay, later)
    categories = {key: row["category"] for key, row in printed["skills"].items()}

    def names(*wanted: str) -> dict[str, Name]:
        return {key: Name.read(row) for table in wanted for key, row in tables.get(table, {}).items()}

    return Catalogue(
        edition=edition,
        tables=tables,
        skills={key: _skill(key, row) for key, row in tables["skills"].items()},
        rosters={key: _roster(edition, key, row) for key, row in tables["rosters"].items()},
        stars={key: _star(edition, key, row) for key, row in tables["stars"].items()},
        inducements={key: _inducement(key, row) for key, row in tables["inducements"].items()},
        prayers=tuple(
            Prayer(
                key, Name.read(row), Name.read(row["effect"]), Lasts(row.get("lasts", Lasts.MATCH)), row.get("spp", {})
            )
            for key, row in tables.get("prayers", {}).items()
        ),
        affiliations=names("leagues", "special_rules"),
        keywords=names("keywords"),
        printed_tables={
            category: tuple(key for key in categories if categories[key] == category)
            for category in set(categories.values())
        },
    )


def _words(value: Any) -> Name:
    return Name(value, value) if isinstance(value, str) else Name.read(value)


def _skill(key: str, row: Row) -> Skill:
    return Skill(
        key=key,
        name=Name.read(row),
        category=row["category"],
        effect=_words(row.get("effect", "")),
        elite=row.get("elite", False),
        needs=tuple(row.get("needs", ())),
        excludes=tuple(row.get("excludes", ())),
        retired=row.get(RETIRED, False),
    )


def _roster(edition: Edition, key: str, row: Row) -> Roster:
    return Roster(
        key=key,
        name=Name.read(row),
        reroll_cost=row["reroll_cost"],
        apothecary=row.get("apothecary", False),
        most_big_guys=row.get("max_big_guys") or None,
        special_rules=frozenset(row.get("special_rules", ())),
        positions={name: _position(edition, name, table) for name, table in row.get("positions", {}).items()},
        leagues=frozenset(row.get("leagues", ())),
        choices=tuple(map(tuple, row.get("choose_one", ()))),
        retired=row.get(RETIRED, False),
    )


def _position(edition: Edition, key: str, row: Row) -> Position:
    return Position(
        key=key,
        name=Name.read(row),
        most=row["max"],
        cost=row["cost"],
        stats=dict(zip(edition.stats, row["stats"], strict=True)),
        skills=tuple(row.get("skills", ())),
        skill_values={skill: _words(value) for skill, value in row.get("skill_values", {}).items()},
        lineman=row.get("journeyman", False),
        big_guy=row.get("big_guy", False),
        primary=tuple(row.get("primary", ())),
        secondary=tuple(row.get("secondary", ())),
        keywords=tuple(row.get("keywords", ())),
        retired=row.get(RETIRED, False),
    )


def _star(edition: Edition, key: str, row: Row) -> Star:
    return Star(
        key=key,
        profile=_position(edition, key, {**row, "en": row["name"], "fr": row["name"], "max": 1}),
        plays_for=tuple(row["plays_for"]),
        not_for=tuple(row.get("not_for", ())),
        special_rule=row.get("special_rule", ""),
        hired_with=row.get("hired_with", ""),
        mega_star=row.get("mega_star", False),
        unconfirmed=row.get("unconfirmed", False),
        retired=row.get(RETIRED, False),
    )


def _inducement(key: str, row: Row) -> Inducement:
    discount = row.get("discount") or {}
    return Inducement(
        key=key,
        name=Name.read(row),
        effect=_words(row.get("effect", "")),
        terms=Terms(row.get("cost", 0), row["max"]),
        does=Does(row.get("does", "")),
        only_for=tuple(row.get("only_for", ())),
        apothecary=row["apothecary"] if isinstance(row.get("apothecary"), bool) else None,
        discounted=tuple(discount.get("for", ())),
        discount=Terms(discount["cost"], discount.get("max") or row["max"]) if discount else None,
        surcharge=row.get("surcharge", 0),
        skill_cost=row.get("skill_cost", 0),
        not_with_star=row.get("not_with_star", ""),
        unique=row.get("unique", False),
        retired=row.get(RETIRED, False),
    )
