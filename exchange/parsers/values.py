"""The named values of an XML element or a JSON object, read like cells."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar
from xml.etree.ElementTree import Element

from django.utils.translation import gettext as _

from exchange.parsers import cells
from exchange.parsers.cells import Cell
from exchange.parsers.parsed_file import Location, PlayerRead, TeamRead, Unreadable
from exchange.review import at
from teams.rules.editions import Stat

T = TypeVar("T")


class Values:
    """Holds values under lower-case names. An error says whose value it is about, and which."""

    def __init__(self, place: Location, given: Mapping[str, Any]) -> None:
        self.place = place
        self.given = {key.lower(): value for key, value in given.items()}

    @classmethod
    def of(cls, place: Location, element: Element) -> "Values":
        return cls(place, {**element.attrib, **{child.tag: child.text for child in element}})

    def get(self, read: Callable[[Cell], T | None], *keys: str) -> T | None:
        key = next((key for key in keys if key in self.given), keys[0])
        try:
            if isinstance(self.given.get(key), dict | list):
                raise Unreadable(_("A single value is expected here."))
            return read(self.given.get(key))
        except Unreadable as error:
            raise Unreadable(at(f"{self.place}, {key}", error)) from None

    def need(self, read: Callable[[Cell], T | None], *keys: str) -> T:
        if (value := self.get(read, *keys)) is None:
            raise Unreadable(at(f"{self.place}, {keys[0]}", _("This is missing.")))
        return value

    def figures(self, fans: list[str], apothecary: str, assistants: str) -> dict[str, int]:
        """Read a team's treasury and staff. The arguments are the names that differ between programs."""
        found = {
            "treasury": self.get(cells.gold, "treasury"),
            "rerolls": self.get(cells.count, "rerolls"),
            "fans": self.get(cells.count, *fans),
            "apothecary": self.get(cells.truth, apothecary),
            "assistants": self.get(cells.count, assistants),
            "cheerleaders": self.get(cells.count, "cheerleaders"),
        }
        return {key: int(value) for key, value in found.items() if value is not None}

    def team(self) -> TeamRead:
        """Read a team's name, race and coach from the root of FUMBBL's or NAFLM's XML."""
        name = self.need(cells.name, "name")
        race, coach = self.get(cells.word, "race"), self.get(cells.word, "coach")
        return TeamRead(self.place, name, race, coach, is_foreign=True)

    def player(self) -> PlayerRead:
        return PlayerRead(self.place, self.need(cells.name, "position"), self.get(cells.word, "name") or "")

    def stats(self) -> dict[str, int]:
        found = {stat.value: self.get(cells.characteristic, stat.lower()) for stat in Stat}
        return {stat: value for stat, value in found.items() if value is not None}


def team_place() -> Location:
    return Location(thing=_("team"))


def player_place(nth: int) -> Location:
    return Location(thing=_("player %(nth)s") % {"nth": nth})


def listed(place: Location, texts: list[Any]) -> list[str]:
    return Values(place, {"skills": "\n".join(map(cells.text, texts))}).get(cells.terms, "skills") or []
