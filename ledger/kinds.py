"""A kind of entry, and the typed payload that its `data` holds. Plain Python."""

from collections.abc import Mapping
from typing import Any, Generic, Protocol, Self, TypeVar

from pydantic import BaseModel, ConfigDict


class Payload(BaseModel):
    """The data of a kind that has none, and the base of the others.

    Field names are a stored format: add to them, with a default, and never rename one. Only the fields that were given
    are stored, and a correction compares what is stored. So a new field must not be given where it says nothing new.
    """

    model_config = ConfigDict(frozen=True, defer_build=True)

    def as_data(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_unset=True, by_alias=True)


class HasData(Protocol):
    """An entry, or a row that holds a few of its columns."""

    @property
    def data(self) -> Mapping[str, Any]: ...


P = TypeVar("P", bound=Payload)


class Kind(str, Generic[P]):
    """A kind of entry. It is its own key, so it goes into queries and compares with `Entry.kind`."""

    payload: type[P]

    def __new__(cls, key: str, payload: type[P]) -> Self:
        kind = super().__new__(cls, key)
        kind.payload = payload
        return kind

    def __reduce__(self) -> tuple[type[Self], tuple[str, type[P]]]:
        return type(self), (str(self), self.payload)

    def read(self, entry: HasData) -> P:
        return self.payload.model_validate(entry.data)
