"""The parts of a game that a league may do without, and the presets that a new league starts from."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from _typeshed import DataclassInstance
    from django_stubs_ext import StrOrPromise

Declaration = TypeVar("Declaration", bound="DataclassInstance")


@dataclass(frozen=True)
class Switch:
    """An app that a league can turn off. Its data stays; its pages, and all that it `brings` to shared ones, go.

    Its key is the app's name, and is a stored format.
    """

    key: str
    label: "StrOrPromise"
    help: "StrOrPromise"
    brings: Sequence[object]  # Links, listings, to-dos, notes and so on, as its game declares them.
    entry_kinds: tuple[str, ...] = ()  # Prefixes of the kinds that a match's page leaves out.


@dataclass(frozen=True)
class Preset:
    key: str
    label: "StrOrPromise"
    summary: "StrOrPromise"
    switched_off: Sequence[str] = ()
    rules: Mapping[str, Any] = field(default_factory=dict)  # Fields of the game's rules forms, which it answers.


def without(declared: Declaration, switches: Collection[Switch]) -> Declaration:
    """Copy one of a game's declarations, less what these switches bring to its lists and mappings."""
    gone = [thing for switch in switches for thing in (switch.key, *switch.brings)]
    kept: dict[str, Any] = {}
    for name in (declared_field.name for declared_field in fields(declared)):
        value = getattr(declared, name)
        if isinstance(value, list):
            kept[name] = [thing for thing in value if thing not in gone]
        elif isinstance(value, dict):
            kept[name] = {key: thing for key, thing in value.items() if thing not in gone}
    return replace(declared, **kept)
