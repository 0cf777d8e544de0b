"""A report is the page itself with the findings inside, as wasm/report.ts makes it."""

import base64
import gzip
import re
from pathlib import Path

from ._errors import NoisefloorError
from ._json import compact_json
from ._record import Json, with_short_names

PAGE = Path(__file__).absolute().with_name("index.html")

_REPORT_ID = "noisefloor-report"
_MOST_UNPACKED = 2**20
_STRETCH = 2**16


def page_file() -> Path:
    if not PAGE.is_file():
        raise NoisefloorError(
            "no_page",
            "This package was built without the page, which `open` shows and a report is made of. Install a released wheel, or run `npm run build` in the checkout and install it again.",
        )
    return PAGE


def stepped(text: str, undo: bool = False) -> str:
    """Writes each longer number as its step from the last one like it, or undoes that.

    Ids mostly count up, and gzip cannot see that. The page undoes it in stretches of UTF-16.
    """
    last: dict[tuple[str, int], int] = {}

    def step(match: re.Match[str]) -> str:
        before, digits = match.groups()
        key = (before, len(digits))
        previous = last.get(key, 0)
        other = (int(digits) + (previous if undo else -previous)) % 10 ** len(digits)
        last[key] = other if undo else int(digits)
        return f"{before}{other:0{len(digits)}}"

    units = "".join(map(chr, memoryview(text.encode("utf-16")).cast("H")[1:]))
    stretches = (
        re.sub(r"(?a)(\D\D?)(\d{3,15})(?!\d)", step, units[at : at + _STRETCH])
        for at in range(0, len(units), _STRETCH)
    )
    return "".join(stretches).encode("utf-16", "surrogatepass").decode("utf-16")


def report_html(page: Path, report: Json) -> str:
    """The findings go in a script element that no text can close."""
    findings = compact_json({**report, "record": with_short_names(report["record"])})
    if len(findings) > _MOST_UNPACKED:
        packed = base64.b64encode(gzip.compress(stepped(findings).encode(), 6, mtime=0)).decode()
        findings = compact_json({"format": _REPORT_ID, "version": 2, "packed": packed})
    findings = findings.replace("<", "\\u003c")
    before, end, after = page.read_bytes().decode().rpartition("</body>")
    script = f'<script type="application/json" id="{_REPORT_ID}">{findings}</script>'
    return before + script + end + after
