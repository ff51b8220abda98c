"""Edits of one row. Each returns all of the league's own rows, which are not checked yet."""

from itertools import count

from django.utils.text import slugify

from leagues.content.books import Content
from leagues.content.checking import KEY, KEY_LENGTH, is_free
from leagues.rules.content import RETIRED, Place, Row, by_place

Edited = dict[Place, Row]


def new_place(content: Content, shelf: Place, row: Row) -> Place:
    """Make a key from a new row's name. Nobody types one, and it stays when the row is renamed."""
    name = row.get("name") or row.get("en") or row.get("fr", "")
    stem = slugify(name).replace("-", "_")[: KEY_LENGTH - 4]
    stem = stem if KEY.fullmatch(stem) else "own"
    keys = (f"{stem}_{number}" if number > 1 else stem for number in count(1))
    free = (key for key in keys if (*shelf, key) not in content.rows and is_free(content.book, shelf[-1], key))
    return *shelf, next(free)


def added(content: Content, place: Place, row: Row) -> Edited:
    """The row may hold nested ones."""
    rows = {(*place[:-2], *inner): values for inner, values in by_place({place[-2]: {place[-1]: row}}).items()}
    return rows | replaced(content, place, rows[place])


def amended(content: Content, place: Place, values: Row) -> Edited:
    return replaced(content, place, {**content.own.get(place, {}), **values})


def replaced(content: Content, place: Place, row: Row) -> Edited:
    """An empty row goes back to the book's. A partner follows: into a pair, out of it, and into a ban."""
    rows: Edited = {**content.own, place: row}

    def amend(key: str, **values: object) -> None:
        if (other := (*place[:-1], key)) in content.rows and other != place:
            rows[other] = {**rows.get(other, {}), **values}

    if mutual := content.book.table_of(place).mutual:
        was, now = content.rows.get(place, {}), {**content.book.rows.get(place, {}), **row}
        partner = now.get(mutual, "")
        if partner != was.get(mutual, ""):
            amend(was.get(mutual, ""), **{mutual: ""})
            amend(content.rows.get((*place[:-1], partner), {}).get(mutual, ""), **{mutual: ""})
            amend(partner, **{mutual: place[-1]})
        if bool(now.get(RETIRED)) != bool(was.get(RETIRED)):
            amend(partner, **{RETIRED: bool(now.get(RETIRED))})
    return rows


def deleted(content: Content, place: Place) -> Edited:
    return {other: row for other, row in replaced(content, place, {}).items() if other[: len(place)] != place}
