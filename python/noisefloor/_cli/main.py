"""Runs the command that the arguments name, and turns whatever goes wrong into a status."""

import sys
from collections.abc import Callable

from .._errors import NoisefloorError, system_reason
from .arguments import Call, parse, split_off_gated
from .commands import analyse, compare, import_runs, power, read
from .gate.gate import gate
from .job import RefusalError
from .open import open_page
from .output import BAD_INPUT, Json, failure_of, fill_closed_streams, print_failure, write_stdout
from .prompt import UnansweredError
from .signals import end_at_once_on_ctrl_c

# Any other command of the core's table is an analysis of its runs. Only a gate gives a status.
_ACTIONS: dict[str, Callable[[Call], int | None]] = {
    "power": power,
    "compare": compare,
    "gate": gate,
    "read": read,
    "import": import_runs,
    "open": open_page,
}


def _as_failure(error: Exception) -> Json:
    if isinstance(error, RefusalError):
        return error.failure
    if isinstance(error, NoisefloorError):
        return failure_of(error)
    if isinstance(error, MemoryError):
        message = "There is not enough memory for this input."
        return failure_of(NoisefloorError("out_of_memory", message))
    # A system call that fails, such as listing a folder, is the input's doing and not ours.
    if isinstance(error, OSError):
        message = f"It cannot be read: {system_reason(error)}."
        return failure_of(NoisefloorError("unreadable", message, {"file": error.filename}))
    return failure_of(NoisefloorError("internal", f"This is a fault in Noisefloor: {error!r}"))


def main() -> int:
    end_at_once_on_ctrl_c()
    fill_closed_streams()
    words, gated = split_off_gated(sys.argv[1:])
    try:
        call = parse(words, gated)
        if isinstance(call, str):
            write_stdout(call)
            return 0
        return _ACTIONS.get(call.command, analyse)(call) or 0
    except UnansweredError:
        return BAD_INPUT
    except Exception as error:  # noqa: BLE001 (Python would exit with 1, as a failed gate does)
        return print_failure(_as_failure(error), as_json="--json" in words)
