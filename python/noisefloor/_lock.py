"""Keeps other gates away from a file.

The lock is the one that the Node program takes: a folder beside the file, which only one process
can make, and whose time its holder keeps fresh.
"""

import os
import random
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Event, Thread
from typing import NamedTuple

from ._errors import NoisefloorError, unwritable


class LockRules(NamedTuple):
    stale_seconds: float  # after so long without a sign of life, its holder has died
    wait_seconds: float
    refusal: str  # the message, if it is still held after that wait


def _try_to_take(lock: Path, stale_seconds: float) -> bool:
    with suppress(OSError):
        if lock.stat().st_mtime < time.time() - stale_seconds:
            lock.rmdir()
    try:
        lock.mkdir()
    except FileExistsError:
        return False
    return True


def _keep_fresh(lock: Path, seconds: float, released: Event) -> None:
    while not released.wait(seconds):
        with suppress(OSError):
            os.utime(lock)


@contextmanager
def locked(path: str | Path, rules: LockRules) -> Iterator[None]:
    """The lock of a gate that died is taken over."""
    lock = Path(f"{Path(path).resolve()}.lock")
    deadline = time.monotonic() + rules.wait_seconds
    try:
        while not _try_to_take(lock, rules.stale_seconds):
            if time.monotonic() > deadline:
                raise NoisefloorError("unwritable", rules.refusal, {"file": str(path)})
            time.sleep(random.SystemRandom().uniform(0.02, 0.2))
    except OSError as error:
        raise unwritable(path, error) from error
    released = Event()
    try:
        Thread(
            target=_keep_fresh, args=(lock, rules.stale_seconds / 4, released), daemon=True
        ).start()
        yield
    finally:
        released.set()
        with suppress(OSError):
            lock.rmdir()
