"""The record of how a result was had. The core lists its inputs, and a host hashes them."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any

Json = dict[str, Any]

# A path that starts at a root or a drive, or climbs out of the working folder.
_OUTSIDE = re.compile(r"(?:[A-Za-z]:|\.\.)?/")


def sha256_of(chunks: Iterable[bytes | memoryview]) -> str:
    import hashlib  # Not at the top, as loading OpenSSL would slow every start.

    digest = hashlib.sha256()
    for chunk in chunks:
        digest.update(chunk)
    return digest.hexdigest()


def hashed(record: Json, of_source: Callable[[int], str | None]) -> Json:
    """The record with a `sha256` in place of each input's `id` or `text`."""

    def digest(listed: Json) -> str | None:
        if "text" in listed:
            return sha256_of([listed["text"].encode()])
        return of_source(listed["id"]) if "id" in listed else listed["sha256"]

    inputs = [{"name": it["name"], "sha256": digest(it)} for it in record["inputs"]]
    return {**record, "inputs": inputs}


def _shortest_ends(paths: set[str]) -> dict[str, str]:
    """For each path, as few of its last parts as tell it from the others."""
    found: dict[str, str] = {}
    parts = 0
    while left := paths - found.keys():
        parts += 1
        ends = {path: "/".join(path.split("/")[-parts:]) for path in left}
        counts = Counter(ends.values())
        found |= {path: end for path, end in ends.items() if counts[end] == 1}
    return found


def with_short_names(record: Json) -> Json:
    """For a report, which is passed around: the record says nothing of where its files were kept."""
    ends = _shortest_ends({it["name"] for it in (*record["inputs"], *record["readings"])})

    def shortened(part: Any) -> Any:
        if isinstance(part, dict):
            return {key: shortened(it) for key, it in part.items()}
        if isinstance(part, list):
            return [shortened(it) for it in part]
        return ends.get(part, part) if isinstance(part, str) and _OUTSIDE.match(part) else part

    return dict(shortened(record))
