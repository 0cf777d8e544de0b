"""One line on a terminal, for work that takes long enough to wonder about."""

import os
import time

from .output import STDERR, printable, write_stderr

_QUIET_SECONDS = 0.2
_LONGEST_TEXT = 68
_CLEAR_LINE = "\r\x1b[K"


class Progress:
    def __init__(self) -> None:
        self._last_shown = time.monotonic()
        self._is_showing = False

    def show(self, doing: str, fraction: float) -> None:
        has_ended = self._is_showing and fraction == 1
        is_due = time.monotonic() - self._last_shown >= _QUIET_SECONDS or has_ended
        if not is_due or not os.isatty(STDERR):
            return
        self._last_shown = time.monotonic()
        self._is_showing = True
        text = f"{printable(doing)[:_LONGEST_TEXT]}: {int(100 * fraction)}%"
        # Reading is followed by work that cannot say how far it has got.
        write_stderr(_CLEAR_LINE + (text if fraction < 1 else "Working…"))

    def clear(self) -> None:
        if self._is_showing:
            write_stderr(_CLEAR_LINE)
        self._is_showing = False
