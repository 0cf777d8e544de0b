"""Ctrl-C and its like. Outside these helpers, such a signal ends the program at once."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

# Windows has no SIGHUP.
_SIGNALS = [it for it in signal.Signals if it.name in ("SIGINT", "SIGTERM", "SIGHUP")]


class _Signalled(BaseException):
    pass


def end_at_once_on_ctrl_c() -> None:
    """Python would wait for the core to notice, and then print a traceback."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def _unwind(number: int, _frame: object) -> NoReturn:
    raise _Signalled(number)


@contextmanager
def tidying_up() -> Iterator[None]:
    """A signal unwinds this block before it ends the program, so that no draft or lock is left."""
    taken = [it for it in _SIGNALS if signal.getsignal(it) == signal.SIG_DFL]
    try:
        for number in taken:
            signal.signal(number, _unwind)
        yield
    except _Signalled as signalled:
        if signalled.args[0] in taken:
            signal.signal(signalled.args[0], signal.SIG_DFL)
            signal.raise_signal(signalled.args[0])
        raise
    finally:
        for number in taken:
            if signal.getsignal(number) is _unwind:
                signal.signal(number, signal.SIG_DFL)


class Interruption:
    """From now on a signal is only noted, so that a gate can still report what it has gathered."""

    def __init__(self) -> None:
        self.has_come = False
        for number in _SIGNALS:
            signal.signal(number, self._note)

    def _note(self, _number: int, _frame: object) -> None:
        self.has_come = True
