"""Ends a process together with those that it started."""

import os
import signal
import time
from contextlib import suppress
from subprocess import Popen
from typing import NamedTuple

_GRACE_SECONDS = 2


class _Process(NamedTuple):
    id: int
    parent: int
    session: int


def _processes() -> list[_Process]:
    """The living processes, where the system lists them as Linux does."""
    found = []
    for name in filter(str.isdecimal, os.listdir("/proc")):
        # It may end meanwhile.
        with suppress(OSError, ValueError), open(f"/proc/{name}/stat", "rb") as file:
            state, parent, _, session, *_ = file.read().rpartition(b")")[2].split()
            if state != b"Z":
                found.append(_Process(int(name), int(parent), int(session)))
    return found


def _send(target: int, number: int) -> bool:
    try:
        os.kill(target, number)
    except OSError:
        return False  # it is gone, or not ours to end
    return True


def _family(leader: Popen[bytes], sessions: set[int]) -> list[int]:
    """What to signal: the members of these sessions, to which those of their children are added.

    Without /proc, it is the leader's process group.
    """
    leader.poll()  # a leader that has ended stays in its group until it is collected
    if not os.path.exists("/proc/self/stat"):
        return [-leader.pid] if _send(-leader.pid, 0) else []
    living = _processes()
    while True:
        members = {it.id for it in living if it.session in sessions}
        further = {it.session for it in living if it.parent in members} - sessions
        if not further:
            return sorted(members)
        sessions |= further


def end_family(leader: Popen[bytes]) -> None:
    """Asks first, and insists after two seconds. `leader` leads a session of its own."""
    sessions = {leader.pid}
    left = _family(leader, sessions)
    for target in left:
        _send(target, signal.SIGTERM)
    start = time.monotonic()
    while left and time.monotonic() - start < 2 * _GRACE_SECONDS:
        time.sleep(0.02)
        left = _family(leader, sessions)
        if time.monotonic() - start > _GRACE_SECONDS:
            for target in left:
                _send(target, signal.SIGKILL)
