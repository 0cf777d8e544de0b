"""`noisefloor open`: the packaged page, in the user's browser."""

import sys
from subprocess import DEVNULL, Popen

from .._report import page_file
from .arguments import Call
from .output import print_finding

# The module webbrowser would fall back on a browser for terminals, which cannot run the page.
_OPENERS = {"darwin": "open", "win32": "explorer"}


def open_page(call: Call) -> None:
    page = str(page_file())
    notes = []
    try:
        opener = [_OPENERS.get(sys.platform, "xdg-open"), page]
        Popen(opener, stdin=DEVNULL, stdout=DEVNULL, stderr=DEVNULL, start_new_session=True)
    except OSError:
        message = "No browser could be started."
        notes.append({"code": "no_browser", "severity": "warning", "message": message})
    sentence = f"{notes[0]['message'] if notes else 'Opening the page.'} It is at {page}"
    finding = {"page": page, "sentence": sentence, "notes": notes, "text": f"{sentence}\n"}
    print_finding(finding, "json" in call.given)
