"""The history file on disk. What is in it is the core's business."""

from datetime import UTC, datetime
from pathlib import Path

from ._errors import NoisefloorError, unreadable
from ._lock import LockRules
from ._sources import Source

HISTORY_LOCK = LockRules(stale_seconds=30, wait_seconds=66, refusal="Another gate is using it.")

_MOST_BYTES = 2**24


def read_history(path: str | Path) -> Source:
    """A file that is not there yet is an empty history."""
    try:
        if Path(path).stat().st_size > _MOST_BYTES:
            message = "This is too large to be a gate's history."
            raise NoisefloorError("too_large", message, {"file": str(path)})
        return Source(str(path), Path(path).read_bytes())
    except FileNotFoundError:
        return Source(str(path), b"")
    except OSError as error:
        raise unreadable(path, error) from error


def time_now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
