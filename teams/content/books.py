"""Each edition's tables, with the fields and limits of their rows. docs/own-content.md lists them."""

from collections.abc import Callable
from functools import cache, partial

from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from leagues.content import specs
from leagues.content.books import NAMES, Book, Table
from leagues.content.specs import Count, Flag, Key, Keys, Price, Reminder, Source, Spec, Text, names_in
from leagues.rules.content import Row, Tables
from teams.content.checks import faults_in
from teams.content.specs import (
    MOST_GROUPS,
    MOST_SKILLS,
    ApothecaryRule,
    Characteristics,
    Discount,
    Groups,
    Remark,
    SkillValues,
    StartingSkills,
)
from teams.rules.catalogue import packaged_tables
from teams.rules.editions import EDITIONS, Edition
from teams.rules.hires import ANY_TEAM, Does
from teams.terms import CATEGORIES

MOST_PRICE = 2_000_000
MOST_OF_A_POSITION = 32
MOST_OF_AN_INDUCEMENT = 99
MOST_KEYS = 100
EFFECT_LENGTH = 500
TRAITS = ("trait", "extraordinary")  # Nobody learns these.
AFFILIATIONS = ("leagues", "special_rules")
# The line-up has its own steps for these, so only the book's inducement does each.
BUILT_IN = (Does.STAR, Does.MERCENARY, Does.PRAYER, Does.JOURNEYMEN)
ACTIONS = {
    Does.APOTHECARY: _("An apothecary"),
    Does.REGENERATION: _("A second Regeneration roll"),
    Does.REGENERATION_OR_APOTHECARY: _("A second Regeneration roll, or an apothecary"),
    Does.BRIBE: _("A bribe"),
    Does.REFEREE: _("A biased referee"),
}
PROFILE = ("cost", "stats", "skills", "skill_values")
LINEMAN = {"en": "Lineman", "fr": "Trois-quart", "max": 16, "cost": 50_000, "primary": ["general"], "journeyman": True}


def _listing(*names: str) -> Callable[[Tables], specs.Groups]:
    return lambda tables: {"": {key: name for table in names for key, name in names_in(tables.get(table, {})).items()}}


def _skills(tables: Tables) -> specs.Groups:
    names, rows = names_in(tables["skills"]), tables["skills"]
    groups: dict[str, dict[str, str]] = {str(label): {} for label in CATEGORIES.values()}
    for key, name in names.items():
        groups.setdefault(str(CATEGORIES.get(rows[key]["category"], "")), {})[key] = name
    return groups


def _teams(tables: Tables) -> specs.Groups:
    headings = {"leagues": gettext("Leagues"), "special_rules": gettext("Special rules"), "rosters": gettext("Rosters")}
    return {heading: names_in(tables.get(table, {})) for table, heading in headings.items()}


SKILLS = Source(_skills, "skills", is_portable=True)
STARS = Source(_listing("stars"), "stars")
TEAMS = Source(_teams, "rosters")
ALL_TEAMS = Source(lambda tables: {"": {ANY_TEAM: gettext("Any team")}, **_teams(tables)}, "rosters")
KEYWORDS = Source(_listing("keywords"))
EFFECT = Reminder("effect", _("What it does"), EFFECT_LENGTH)


def _categories(printed: Tables, *left_out: str) -> Source:
    known = {row["category"] for row in printed["skills"].values()}.difference(left_out)
    return Source(lambda tables: {"": {key: str(label) for key, label in CATEGORIES.items() if key in known}})


def _profile(edition: Edition, printed: Tables) -> list[Spec]:
    """List the fields that positions and stars share."""
    targets = _("For 3+, type 3. A PA of 0 is none.") if edition.targets else ""
    return [
        Price("cost", _("Price"), MOST_PRICE, required=True),
        Characteristics("stats", _("Characteristics"), edition, help=targets, required=True),
        StartingSkills("skills", _("Skills"), MOST_SKILLS, source=SKILLS),
        SkillValues("skill_values", _("Values of skills"), source=SKILLS),
        *[Keys("keywords", _("Keywords"), MOST_KEYS, source=KEYWORDS)] * ("keywords" in printed),
    ]


def _rosters(printed: Tables) -> Table:
    affiliations = [
        Keys("leagues", _("Leagues"), MOST_KEYS, source=Source(_listing("leagues"))),
        Keys("special_rules", _("Special rules"), MOST_KEYS, source=Source(_listing("special_rules"))),
        Groups("choose_one", _("Each team also picks one of"), MOST_GROUPS, source=Source(_listing(*AFFILIATIONS))),
    ]
    fields = [
        *NAMES,
        Price("reroll_cost", _("Price of a re-roll"), MOST_PRICE, required=True),
        Flag("apothecary", _("May hire an apothecary")),
        Count("max_big_guys", _("Most Big Guys in all"), 0, MOST_OF_A_POSITION, help=_("Leave it empty for no cap.")),
        *affiliations * ("leagues" in printed),
        Remark("unofficial", _("Unofficial")),
    ]
    human = next(row for row in printed["rosters"]["human"]["positions"].values() if row.get("journeyman"))
    lineman = LINEMAN | {"stats": human["stats"], "secondary": ["agility", "strength"]}
    start = {"reroll_cost": 60_000, "apothecary": True, "positions": {"lineman": lineman}}
    return Table(
        "rosters",
        pgettext_lazy("content", "Roster"),
        _("Rosters"),
        _("Add a roster"),
        fields,
        most=60,
        start=start,
        summarised=("reroll_cost", "apothecary"),
    )


def _positions(edition: Edition, printed: Tables) -> Table:
    learnable = _categories(printed, *TRAITS)
    fields = [
        *NAMES,
        Count("max", _("Most on a team"), 1, MOST_OF_A_POSITION, required=True),
        *_profile(edition, printed),
        Keys("primary", _("Primary skills"), MOST_KEYS, source=learnable),
        Keys("secondary", _("Secondary skills"), MOST_KEYS, source=learnable),
        Flag("journeyman", _("Journeymen come from this position")),
        Flag("big_guy", _("Counts towards the roster’s cap on Big Guys")),
    ]
    start = {"primary": ["general"]}
    return Table(
        "positions",
        _("Position"),
        _("Positions"),
        _("Add a position"),
        fields,
        20,
        "rosters",
        start=start,
        summarised=(*PROFILE, "max", "primary", "secondary"),
    )


def _skill_table(edition: Edition, printed: Tables) -> Table:
    fields = [
        *NAMES,
        Key("category", _("Category"), source=_categories(printed), required=True),
        EFFECT,
        *[Flag("elite", _("Elite: it adds more to a player’s value"))] * bool(edition.advancing.values["elite"]),
        Keys("needs", _("Needs one of"), MOST_KEYS, source=SKILLS),
        Keys("excludes", _("Cannot go with"), MOST_KEYS, source=SKILLS),
    ]
    return Table(
        "skills", _("Skill"), _("Skills"), _("Add a skill"), fields, most=100, summarised=("category", "effect")
    )


def _stars(edition: Edition, printed: Tables) -> Table:
    fields = [
        Text("name", _("Name"), required=True),
        *_profile(edition, printed),
        Text("special_rule", _("Special rule")),
        Keys("plays_for", _("Plays for"), MOST_KEYS, source=ALL_TEAMS, required=True),
        Keys("not_for", _("Never plays for"), MOST_KEYS, source=TEAMS),
        Key("hired_with", _("Only hired with"), source=STARS, help=_("The pair costs the sum of their two prices.")),
        Flag("mega_star", _("Mega-star")),
        Remark("unconfirmed", _("Published lists differ")),
    ]
    label, start = _("Star player"), {"plays_for": [ANY_TEAM]}
    return Table(
        "stars",
        label,
        _("Star players"),
        _("Add a star"),
        fields,
        150,
        mutual="hired_with",
        start=start,
        summarised=(*PROFILE, "hired_with"),
    )


def _is_plain(row: Row) -> bool:
    return row.get("does") not in BUILT_IN


def _has_price(row: Row) -> bool:
    return row.get("does") not in (Does.STAR, Does.MERCENARY)


def _is_mercenary(row: Row) -> bool:
    return row.get("does") == Does.MERCENARY


def _inducements() -> Table:
    actions = Source(lambda tables: {"": {does.value: str(label) for does, label in ACTIONS.items()}})
    discount = (
        Keys("discount_for", _("Special price for"), MOST_KEYS, source=TEAMS),
        Price("discount_cost", _("Special price"), MOST_PRICE),
        Count("discount_max", _("Most for those teams, if it differs"), 1, MOST_OF_AN_INDUCEMENT),
    )
    fields = [
        *NAMES,
        Price("cost", _("Price"), MOST_PRICE, required=True, applies=_has_price),
        Count("max", _("Most in a match"), 1, MOST_OF_AN_INDUCEMENT, required=True),
        Price("surcharge", _("Added to the position’s price"), MOST_PRICE, applies=_is_mercenary),
        Price("skill_cost", _("Price of a skill"), MOST_PRICE, applies=_is_mercenary),
        EFFECT,
        Key("does", _("In a report, it counts as"), source=actions, applies=_is_plain),
        Keys("only_for", _("Only for"), MOST_KEYS, source=TEAMS),
        ApothecaryRule("apothecary", _("Apothecary")),
        Discount("discount", _("Special price"), *discount, source=TEAMS, applies=_has_price),
        Key("not_with_star", _("Never with this star"), source=STARS, applies=_is_plain),
        Flag("unique", _("A named person, shared between teams only as stars are"), applies=_is_plain),
    ]
    adding = _("Add an inducement")
    return Table(
        "inducements",
        _("Inducement"),
        _("Inducements"),
        adding,
        fields,
        most=60,
        may_copy=_is_plain,
        summarised=("cost", "max", "effect"),
    )


@cache
def book_of(edition_key: str) -> Book:
    edition, printed = EDITIONS[edition_key], packaged_tables(edition_key)
    tables = (
        _rosters(printed),
        _positions(edition, printed),
        _stars(edition, printed),
        _inducements(),
        _skill_table(edition, printed),
    )
    # Stars and inducements name rosters, leagues and special rules in one list.
    reserved = {"rosters": frozenset([ANY_TEAM, *(key for table in AFFILIATIONS for key in printed.get(table, {}))])}
    by_name = {table.name: table for table in tables}
    return Book(edition_key, edition.name, printed, by_name, partial(faults_in, edition), reserved)
