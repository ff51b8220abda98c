from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Name:
    """A game term in both languages, as the data files give it."""

    en: str
    fr: str

    @classmethod
    def read(cls, row: Mapping[str, Any]) -> "Name":
        return cls(row["en"], row["fr"])

    def say(self, language: str | None) -> str:
        return self.fr if language and language.startswith("fr") else self.en
