"""One run of a gated command, which leaves no process behind."""

import errno
import math
import os
import re
import shutil
import signal
import sys
import time
from contextlib import suppress
from subprocess import DEVNULL, Popen, TimeoutExpired
from typing import Literal, NamedTuple

from ..._errors import NoisefloorError, system_reason
from ..output import STDERR
from ..signals import Interruption
from .family import end_family

_POLL_SECONDS = 0.02


class Ending(NamedTuple):
    kind: Literal["passed", "failed", "timed_out", "signalled"]
    words: str  # such as "failed with status 7"


def _spawn(command: list[str], variables: dict[str, str]) -> Popen[bytes]:
    """In a session of its own, so that its children can be found; its output goes to standard error."""
    env = {**os.environ, **variables}
    try:
        return Popen(
            command, env=env, stdin=DEVNULL, stdout=STDERR, stderr=STDERR, start_new_session=True
        )
    except OSError as error:
        script = shutil.which(command[0])
        if error.errno != errno.ENOEXEC or script is None:
            raise
        # A script with no "#!" line is one for sh, as POSIX's execvp has it.
        return _spawn(["/bin/sh", script, *command[1:]], variables)


def _start(command: list[str], variables: dict[str, str]) -> Popen[bytes]:
    if sys.platform == "win32":
        raise NoisefloorError(
            "cannot_start",
            "On Windows the gate cannot end all that a command starts, so it runs none. Use WSL, or gate the command's results.",
        )
    program = command[0]
    why = "it has no name"
    try:
        if program:
            return _spawn(command, variables)
    except OSError as error:
        why = system_reason(error)
    except ValueError:
        why = "a question's id holds a null character"
    is_a_line = re.search(r"\s", program)
    hint = " No shell is used: give each word as its own argument." if is_a_line else ""
    message = f"The command cannot start: {why}.{hint}"
    raise NoisefloorError("cannot_start", message, {"file": program})


def _ending_by(status: int) -> Ending:
    if status == 0:
        return Ending("passed", "passed")
    if status > 0:
        return Ending("failed", f"failed with status {status}")
    name = next((it.name for it in signal.Signals if it == -status), f"signal {-status}")
    return Ending("signalled", f"was ended by {name}")


def run_once(
    command: list[str], variables: dict[str, str], timeout: float | None, stop: Interruption
) -> Ending | None:
    """Gives nothing if it is interrupted."""
    child = _start(command, variables)
    deadline = time.monotonic() + (timeout or math.inf)
    try:
        while True:
            with suppress(TimeoutExpired):
                child.wait(min(_POLL_SECONDS, deadline - time.monotonic()))
            if stop.has_come:
                return None
            if child.returncode is not None:
                return _ending_by(child.returncode)
            if time.monotonic() >= deadline:
                return Ending("timed_out", "timed out")
    finally:
        end_family(child)
