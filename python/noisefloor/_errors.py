"""Refusals, as exceptions, and text that is safe to print."""

import os
import re
from collections.abc import Mapping
from typing import Any

_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def printable(line: str) -> str:
    """With control and direction characters written out, so that a terminal cannot act on them."""
    return _CONTROLS.sub(lambda it: f"\\u{ord(it[0]):04x}", line)


def _keywords(choice: Mapping[str, Any]) -> str:
    """A choice as it is written in a call, with its label if that says more."""
    keywords = ", ".join(f"{name}={value!r}" for name, value in choice["options"].items())
    label = " ".join(choice["label"].split())
    return keywords if label in choice["options"].values() else f"{keywords}  # {label}"


class NoisefloorError(ValueError):
    """The input was refused.

    Each of `choices` would settle it: call again with `**choice["options"]`. Its "label" says what
    it means, and for a way to read a file, "gives" has the scores that it would give.
    """

    def __init__(self, code: str, message: str, details: Mapping[str, Any] | None = None) -> None:
        details = details or {}
        super().__init__(code, message, details)
        self.code = code
        self.message = message
        self.file: str | None = details.get("file")
        self.line: int | None = details.get("line")
        self.field: str | None = details.get("field")
        self.choices: list[dict[str, Any]] = details.get("choices", [])
        self._asides = [it["option"] for it in details.get("options", [])] + [details.get("hint")]

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}" if self.line else self.file or self.field
        asides = ", ".join(filter(None, self._asides))
        text = f"{place}: " * bool(place) + self.message + f" ({asides})" * bool(asides)
        lines = [f"\n  {printable(_keywords(it))}" for it in self.choices]
        return printable(text) + "\nAdd one of:" * bool(lines) + "".join(lines)


def system_reason(error: OSError) -> str:
    """What the system says went wrong, as part of a sentence."""
    reason = error.strerror or str(error)
    return reason[:1].lower() + reason[1:]


def unreadable(path: str | os.PathLike[str], error: OSError) -> NoisefloorError:
    message = f"It cannot be read: {system_reason(error)}."
    return NoisefloorError("unreadable", message, {"file": os.fspath(path)})


def unwritable(path: str | os.PathLike[str], error: OSError) -> NoisefloorError:
    message = f"It cannot be written: {system_reason(error)}."
    return NoisefloorError("unwritable", message, {"file": os.fspath(path)})
