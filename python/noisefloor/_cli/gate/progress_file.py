"""The file in which a gate keeps each result of its command, so that it can be resumed."""

import hashlib
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager

from ..._errors import NoisefloorError, unwritable
from ..._json import compact_json
from ..._lock import LockRules, locked
from ..output import well_formed
from ..signals import tidying_up

_IN_USE = "Another gate is using this progress file. Wait for it, or name another file."
_LOCK = LockRules(stale_seconds=5, wait_seconds=7.5, refusal=_IN_USE)


class ProgressFile:
    """A line of JSON for each result. With no path, they are only held in memory."""

    def __init__(self, path: str | None, command: list[str]) -> None:
        self.path = path
        digest = hashlib.sha256(well_formed(compact_json(command)).encode()).hexdigest()
        self._stamp = f"sha256:{digest[:16]}"
        self._content = bytearray()
        if path is not None:
            with open(path, "rb") as file:
                self._content += file.read()
        self._bytes_on_disk = len(self._content)
        if set(re.findall(r'(?a)"command":"(sha256:\w+)"', self.text)) - {self._stamp}:
            message = "It holds the results of another command. Delete it, or name another file."
            raise NoisefloorError("usage", message, {"file": path})

    @property
    def text(self) -> str:
        return self._content.decode(errors="replace")

    def drop_last_line(self) -> None:
        """On disk, it goes when the next result is added."""
        del self._content[self._content.rfind(b"\n") + 1 :]

    def add(self, question: str, score: int) -> str:
        """Gives the result's line."""
        result = compact_json({"question_id": question, "score": score, "command": self._stamp})
        is_line_open = bool(self._content) and not self._content.endswith(b"\n")
        line = b"\n" * is_line_open + f"{result}\n".encode()
        if self.path is not None:
            self._append(self.path, line)
        self._content += line
        self._bytes_on_disk = len(self._content)
        return result

    def _append(self, path: str, line: bytes) -> None:
        try:
            # A gate that was suspended may have lost its lock to another.
            if os.stat(path).st_size != self._bytes_on_disk:
                raise NoisefloorError("unwritable", _IN_USE, {"file": path})
            with open(path, "ab") as file:
                file.truncate(len(self._content))
                file.write(line)
                file.flush()
                os.fsync(file.fileno())
        except OSError as error:
            raise unwritable(path, error) from error


@contextmanager
def opened_progress(path: str | None, command: list[str]) -> Iterator[ProgressFile]:
    """Keeps other gates out of it meanwhile."""
    if path is None:
        yield ProgressFile(None, command)
        return
    try:
        os.close(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o600))
    except OSError as error:
        raise unwritable(path, error) from error
    with tidying_up(), locked(path, _LOCK):
        yield ProgressFile(path, command)
