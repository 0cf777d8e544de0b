"""From Python's values to a request, with the engine that answers it."""

import json
import os
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from collections.abc import Set as AbstractSet
from numbers import Real
from pathlib import Path
from typing import Any

from ._cells import plain, spelt
from ._core import Engine
from ._description import OPTIONS
from ._errors import NoisefloorError, unreadable
from ._ids import OwnIds
from ._keywords import keywords_of
from ._record import hashed, sha256_of
from ._sources import FileSource, Source, files_under
from ._values import COUNT, bytes_of, content_of, is_path, ratings_in, runs_in, scores_in, simplest

Json = dict[str, Any]

# Any other string is a path, so that a mistyped one is never read as a list of ids.
_PASTED = re.compile(rf"{COUNT.pattern}|\s*[\[{{]|.*\n")


def names_a_file(value: object) -> bool:
    return is_path(value) or (isinstance(value, str) and not _PASTED.match(value))


def _lines_of_ids(ids: Iterable[Any]) -> bytes:
    """Numbers are ids here, though in a run they would be scores."""
    if isinstance(ids, AbstractSet):
        raise NoisefloorError("bad_order", "A set has no order. Give a list.", {"field": "order"})
    return "".join(f"{spelt(it)}\n" for it in ids).encode()


class Request:
    """Each has an engine of its own, which keeps what it has read for as long as this lives."""

    def __init__(self, op: str, runs: Sequence[Any], options: Mapping[str, Any]) -> None:
        self.op = op
        # A file is opened once, so that the core can tell when it is given twice.
        self._files: dict[Path, Json] = {}
        self._engine = Engine()
        self._opened = 0
        # By id. None is called until a record is wanted.
        self._digests: dict[int, Callable[[], str | None]] = {}
        self.ids = OwnIds()
        given = runs_in(runs)
        if given and all(isinstance(it.value, list | tuple) and not it.value for it in given):
            raise NoisefloorError("no_scores", "There are no results: every list is empty.")
        if op == "agreement":
            given = [it._replace(value=ratings_in(it.value, it.name)) for it in given]
        labels = "AB" if len(given) == 2 else [f"run {at + 1}" for at in range(len(given))]
        self._runs = [
            self._run(it.value, label, it.name) for it, label in zip(given, labels, strict=True)
        ]
        declared = {it["name"]: it for it in keywords_of(OPTIONS, op)}
        # A dict that pandas made has its runs in the order of their names, so it says nothing of which is A.
        is_pooled = len(runs) == 1 and len(given) > 1 and isinstance(runs[0], Mapping)
        self._options: Json = {"pooled": True} if is_pooled and op != "agreement" else {}
        for name, value in options.items():
            if name not in declared:
                raise NoisefloorError(
                    "unknown_option",
                    f"{op} takes no option {name!r}. See help(noisefloor.{op}).",
                    {"field": name},
                )
            words = [it["value"] for it in declared[name]["choices"]]
            if isinstance(value, str) and value in words:
                self._options[name] = value
            elif declared[name]["repeats"] and isinstance(value, list | tuple):
                self._options[name] = [str(it) for it in value]
            elif value is not None:
                self._options[name] = self._option(name, declared[name]["type"], value)

    def __deepcopy__(self, memo: object) -> "Request":
        """Copies of a result share their request, whose answers never change."""
        return self

    def ask(
        self, rendered: Iterable[str] = (), op: str | None = None, record: bool = False, **more: Any
    ) -> Json:
        """Asks the core. With `op`, asks a follow-up about the same runs and options.

        With `record` the answer has one, whose inputs are yet to be `hashed`.
        """
        options = {name: it for name, it in {**self._options, **more}.items() if name != "markdown"}
        request = {
            "op": op or self.op,
            "of": None if op == "advance" else op and self.op,
            "runs": self._runs,
            "options": options,
            "record": record,
            "with": list(rendered),
        }
        return self._send(request)

    def hashed(self, record: Json) -> Json:
        return hashed(record, lambda id: self._digests[id]())

    def advance(self, result: str) -> Json:
        """Gives one more line of progress to the gate that the operation "advance" has kept."""
        return self._send({"op": "advance", "options": {"result": result}})

    def _send(self, request: Json) -> Json:
        answer: Json = json.loads(self._engine.answer(json.dumps(request, allow_nan=False)))
        if error := answer.get("error"):
            raise NoisefloorError(error["code"], error["message"], error)
        return answer

    def open(self, source: Source) -> Json:
        """Gives what stands for the source in an option or a run."""
        self._opened += 1
        self._engine.open(self._opened, source)
        self._digests[self._opened] = source.sha256
        return {"id": self._opened}

    def _open_file(self, path: Path) -> Json:
        key = Path(os.path.normpath(path.absolute()))
        if key not in self._files:
            self._files[key] = self.open(FileSource(path))
        return self._files[key]

    @property
    def paths(self) -> list[Path]:
        return list(self._files)

    def _sources(self, value: Any, label: str) -> Json:
        if not names_a_file(value):
            content = content_of(value, should_be_ids=label.startswith("tasks"))
            if not isinstance(content, str | bytes):
                self.ids.contents.append(content)
            return {"sources": [self.open(Source(label, bytes_of(content)))]}
        path = Path(value)
        try:
            if not path.is_dir():
                return {"sources": [self._open_file(path)]}
            files = files_under(path, set())
            return {"sources": [self._open_file(it) for it in files], "folder": True}
        except OSError as error:
            raise unreadable(path, error) from error

    def _run(self, value: Any, label: str, name: str | None) -> Json:
        named = {} if name is None else {"name": name}
        scores = scores_in(value)
        if scores is None:
            return {**named, **self._sources(value, label)}
        self._opened += 1
        self._engine.open_array(self._opened, name or label, *scores)
        self._digests[self._opened] = lambda: sha256_of([memoryview(scores.doubles).tobytes()])
        self.ids.are_positions = True
        return {**named, "sources": [{"id": self._opened}]}

    def _option(self, name: str, kind: str, value: Any) -> Any:
        if kind == "file":
            is_result = name == "plan" and hasattr(value, "to_dict")
            if name == "order" and not names_a_file(value) and not isinstance(value, str | bytes):
                return self.open(Source(name, _lines_of_ids(value)))
            value = value.to_dict() if is_result else simplest(value)
            found = self._sources(ratings_in(value) if self.op == "agreement" else value, name)
            # Earlier runs may be a folder of them.
            if name == "earlier":
                return found
            if found.get("folder"):
                raise NoisefloorError(
                    "unreadable", "This should be a file, not a folder.", {"field": name}
                )
            return found["sources"][0]
        if kind in ("text", "range", "gap") and isinstance(value, Mapping):
            return ",".join(f"{key}={self._option(name, 'range', it)}" for key, it in value.items())
        if kind in ("text", "range") and isinstance(value, list | tuple):
            return (":" if kind == "range" else ",").join(map(str, value))
        is_number = isinstance(value, Real) and not isinstance(value, bool)
        # The core reads a number from text too, and says in its own words that NaN is none.
        return str(value) if kind in ("text", "range") or is_number else plain(value)
