"""JSON as JavaScript writes it, so that a file which both hosts save changes only by what is new."""

import json
import re
from decimal import Decimal

# Where the two languages differ: 1.0, 1e-05 and 1e-07 are 1, 0.00001 and 1e-7 in JavaScript.
_UNLIKE_NUMBER = re.compile(r"(?m)(?<= )-?\d+(?:\.0|(?:\.\d+)?e[-+]\d+)(?=,?$)")
# JSON leaves these raw, and a terminal would act on them.
_CONTROL = re.compile(r"[\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def _respelt(match: re.Match[str]) -> str:
    number = Decimal(match[0].removesuffix(".0"))
    if number.is_zero():
        return "0"
    return format(number, "f" if -7 < number.adjusted() < 21 else "e")


def json_text(value: object) -> str:
    text = _UNLIKE_NUMBER.sub(_respelt, json.dumps(value, indent=2, ensure_ascii=False))
    return _CONTROL.sub(lambda it: f"\\u{ord(it[0]):04x}", text) + "\n"


def compact_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
