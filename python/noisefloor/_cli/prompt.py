"""A question of the core's, put to the person at the terminal."""

import os
import select
from collections.abc import Iterable

from .flags import flag_for
from .output import STDERR, STDIN, Json, printable, write_stderr


class UnansweredError(Exception):
    """The question has been shown, and the user left without answering it."""


def is_attended() -> bool:
    return os.isatty(STDIN) and os.isatty(STDERR) and not os.environ.get("CI")


def _read_line() -> str | None:
    """A byte at a time, so that what is typed ahead stays for whoever reads next. None at its end."""
    line = b""
    while not line.endswith(b"\n"):
        try:
            byte = os.read(STDIN, 1)
        except BlockingIOError:
            select.select([STDIN], [], [])
            continue
        except OSError:
            return None
        if not byte:
            return None
        line += byte
    return line.decode("latin1").strip()


def ask_user(problem: Json) -> Json:
    choices: list[Json] = problem["choices"]
    by_number = {str(number): it for number, it in enumerate(choices, 1)}
    numbers = "1" if len(choices) == 1 else f"1 to {len(choices)}"
    write_stderr(printable(problem["text"]))
    while True:
        write_stderr(f"Type {numbers}, or Enter to leave: ")
        line = _read_line()
        if line is None:
            write_stderr("\n")
        if not line:
            raise UnansweredError
        if choice := by_number.get(line.lstrip("0")):
            return choice


def say_flags(words: Iterable[str], replaced: list[str]) -> None:
    """`replaced` are the options that the command line had with other values."""
    dropping = f"drop {' and '.join(map(flag_for, replaced))}, and " if replaced else ""
    write_stderr(printable(f"\nNext time, {dropping}add: {' '.join(words)}\n\n"))
