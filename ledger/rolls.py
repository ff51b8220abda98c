"""The server's dice in a league."""

from collections.abc import Iterable, Mapping

from ledger.dice import Die, NotRolled, Source, Throw, TypedDice, chance
from ledger.models import Entry, Roll


class Held:
    """New rolls that wait to be stored together. Meanwhile they have negative ids."""

    def __init__(self) -> None:
        self._rolls: list[Roll] = []

    def add(self, roll: Roll) -> None:
        self._rolls.append(roll)
        roll.pk = -len(self._rolls)

    def store(self, entries: Iterable[Entry]) -> None:
        """Insert the rolls, and give their ids to these entries, which are not posted yet."""
        rolls = {roll.pk: roll for roll in self._rolls}
        for roll in self._rolls:
            roll.pk = None
        Roll.objects.bulk_create(self._rolls)
        for throw in (throw for entry in entries for throw in entry.dice if throw["roll"] in rolls):
            throw["roll"] = rolls[throw["roll"]].pk


class LeagueDice(TypedDice):
    """The dice of one occasion: a stored roll first, else a typed value, else a new roll if `may_roll`.

    The caller holds the league's lock whenever `may_roll` is set. `stored` spares a query if the rolls are at hand.
    """

    def __init__(
        self,
        league_id: int,
        occasion: str,
        typed: Mapping[str, int],
        *,
        may_roll: bool,
        fixture_id: int | None = None,
        stored: Iterable[Roll] | None = None,
        held: Held | None = None,
    ) -> None:
        super().__init__(typed)
        self._where = {"league_id": league_id, "occasion": occasion, "fixture_id": fixture_id}
        rolls = Roll.objects.filter(**self._where) if stored is None else stored
        self._stored = {(roll.question, roll.die): roll for roll in rolls if roll.occasion == occasion}
        self._may_roll = may_roll
        self._store = held.add if held else Roll.save

    @property
    def has_rolls(self) -> bool:
        return bool(self._stored)

    def _throw(self, die: Die, question: str) -> Throw:
        key = (question, die.name)
        if key not in self._stored:
            try:
                return super()._throw(die, question)
            except NotRolled:
                if not self._may_roll:
                    raise
            value = chance().choice(die.faces)
            self._stored[key] = Roll(**self._where, question=question, die=die.name, value=value)
            self._store(self._stored[key])
        roll = self._stored[key]
        return Throw(question, die.name, roll.value, Source.SERVER, roll.pk)
