"""A league's own content in words."""

from leagues.content.books import Table
from leagues.content.specs import NOTHING
from leagues.display.journal import Change
from leagues.rules.content import Row, Tables


def field_words(table: Table, values: Row, tables: Tables) -> list[str]:
    given = (spec for spec in table.fields.values() if spec.name in values)
    return [str(Change(str(spec.label), "", spec.words(values[spec.name], tables) or NOTHING)) for spec in given]
