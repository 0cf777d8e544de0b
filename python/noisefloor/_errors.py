"""Refusals, as exceptions."""

from collections.abc import Mapping
from typing import Any


class NoisefloorError(ValueError):
    """The input was refused. `choices` lists the options that would settle it, if any would."""

    def __init__(self, code: str, message: str, details: Mapping[str, Any] | None = None) -> None:
        details = details or {}
        super().__init__(code, message, details)
        self.code = code
        self.message = message
        self.file: str | None = details.get("file")
        self.line: int | None = details.get("line")
        self.field: str | None = details.get("field")
        self.choices: list[dict[str, str]] = details.get("choices", [])
        self._asides = [it["option"] for it in details.get("options", [])] + [details.get("hint")]

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}" if self.line else self.file or self.field
        asides = ", ".join(filter(None, self._asides))
        text = f"{place}: " * bool(place) + self.message + f" ({asides})" * bool(asides)
        keywords = [f"\n  {it['option']}={it['value'] or True!r}" for it in self.choices]
        return text + "\nAdd one of:" * bool(keywords) + "".join(keywords)
