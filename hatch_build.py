"""Build hook: compile the translations, and put the shared folders inside the wheel."""

from pathlib import Path
from typing import Any

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class SiteFiles(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        # Users have no gettext, and a missing .mo file silently gives English.
        for source in Path(self.root).glob("locale/**/LC_MESSAGES/*.po"):
            with source.open("rb") as text, source.with_suffix(".mo").open("wb") as compiled:
                write_mo(compiled, read_po(text))
        if version != "editable":
            for folder in ("templates", "static", "locale"):
                build_data["force_include"][folder] = f"whistlebook/{folder}"
