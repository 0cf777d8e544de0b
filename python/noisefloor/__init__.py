"""How many questions does a benchmark need, and does run B really beat run A?

A run is a path, a count such as "17/20", a list, a dict, a NumPy array or a pandas frame. Options
are the command line's flags, with underscores. Rates and gaps are fractions.
"""

from ._commands import (
    UntilDecided,
    agreement,
    assert_gate,
    compare,
    gate,
    leaderboard,
    power,
    read,
    suite,
    summarize,
)
from ._errors import NoisefloorError
from ._results import Record, Result, report
from ._version import __version__

__all__ = [
    "NoisefloorError",
    "Record",
    "Result",
    "UntilDecided",
    "__version__",
    "agreement",
    "assert_gate",
    "compare",
    "gate",
    "leaderboard",
    "power",
    "read",
    "report",
    "suite",
    "summarize",
]
