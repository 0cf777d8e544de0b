"""What leaves the program: results, failures and exit statuses."""

import os
import re
import select
from contextlib import suppress
from typing import Any

from .._description import SEVERITIES
from .._errors import NoisefloorError, unwritable
from .._json import json_text

Json = dict[str, Any]

STDIN, STDOUT, STDERR = 0, 1, 2
BAD_INPUT = 3
OUR_FAULT = 4

_STDOUT_NAME = "standard output"
_CONTROL = re.compile(r"[\x00-\t\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")
_SURROGATE = re.compile(r"[\ud800-\udfff]")


def fill_closed_streams() -> None:
    """A standard stream that is closed would otherwise become the next file that is opened."""
    while (descriptor := os.open(os.devnull, os.O_RDWR)) <= STDERR:
        os.set_inheritable(descriptor, True)
    os.close(descriptor)


def printable(text: str) -> str:
    """With control characters written out, for text that has not passed through the core."""
    return _CONTROL.sub(lambda it: f"\\u{ord(it[0]):04x}", text)


def well_formed(text: str) -> str:
    """Python keeps an argument's bytes that are not UTF-8 as surrogates, which no text may hold."""
    return _SURROGATE.sub("\ufffd", text)


def for_stream(descriptor: int, text: str) -> str:
    """A terminal would act on control characters, but in a file or a pipe they are data."""
    return printable(text.replace("\r\n", "\n")) if os.isatty(descriptor) else text


def _write(descriptor: int, text: str) -> None:
    """In UTF-8 whatever the locale, and unbuffered, so that a failure is known at once."""
    left = memoryview(well_formed(text).encode())
    with open(descriptor, "wb", buffering=0, closefd=False) as stream:
        while left:
            count: int | None = stream.write(left)
            if count is None:  # another program has made the pipe non-blocking, and it is full
                select.select([], [descriptor], [])
            left = left[count:]


def write_stdout(text: str) -> None:
    try:
        _write(STDOUT, for_stream(STDOUT, text))
    except BrokenPipeError:
        pass  # a reader that stops early, as `head` does, is no failure
    except OSError as error:
        raise unwritable(_STDOUT_NAME, error) from error


def write_stderr(text: str) -> None:
    with suppress(OSError):  # there is nowhere left to say so
        _write(STDERR, text)


def say(message: str) -> None:
    write_stderr(printable(f"noisefloor: {message}\n"))


def columns_of(descriptor: int) -> int | None:
    try:
        return os.get_terminal_size(descriptor).columns or None
    except OSError:
        return None


def terminal_width() -> int | None:
    stated = os.environ.get("COLUMNS", "")
    return int(stated) if re.fullmatch(r"[1-9][0-9]{0,5}", stated) else columns_of(STDOUT)


def print_finding(finding: Json, as_json: bool) -> None:
    if as_json:
        renderings = ("view", "text", "markdown")
        write_stdout(json_text({key: it for key, it in finding.items() if key not in renderings}))
    else:
        write_stdout(finding.get("markdown") or finding["text"])


def failure_of(error: NoisefloorError) -> Json:
    """A failure that arose outside the core, in the shape of the core's."""
    place = "" if error.file is None else f"{error.file}: "
    problem: Json = {
        "code": error.code,
        "severity": "fault" if SEVERITIES[error.code] == "fault" else "error",
        "message": error.message,
        "file": error.file,
        "line": None,
        "field": None,
        "choices": [],
        "options": [],
        "hint": None,
        "preview": None,
        "text": f"noisefloor: {place}{error.message}\n",
    }
    return {"error": problem, "notes": []}


def print_failure(failure: Json, as_json: bool) -> int:
    """Gives the status to exit with."""
    problem = dict(failure["error"])
    text = printable(problem.pop("text"))
    try:
        if as_json and problem["file"] != _STDOUT_NAME:
            write_stdout(json_text({"error": problem, "notes": failure["notes"]}))
        else:
            write_stderr(text)
    except NoisefloorError as lost:
        write_stderr(text)
        return print_failure(failure_of(lost), as_json=False)
    return OUR_FAULT if problem["severity"] == "fault" else BAD_INPUT
