"""From Python's values to a request, with the engine that answers it."""

import json
import os
import re
import sys
from array import array
from collections.abc import Iterable, Mapping
from numbers import Real
from pathlib import Path
from typing import Any

from ._containers import plain
from ._core import Engine
from ._errors import NoisefloorError
from ._keywords import keywords_of
from ._sources import FileSource, Source, files_under

Json = dict[str, Any]

OPTIONS: list[Json] = json.loads(Engine().answer('{"op": "describe"}'))["options"]

# Any other string is a path, so that a mistyped one is never read as a list of ids.
_PASTED = re.compile(r"\d+/\d+$|\s*[\[{]|.*\n")


def _is_a(value: object, module: str, name: str) -> bool:
    """Imports nothing: whoever has such a value has its module."""
    return isinstance(value, getattr(sys.modules.get(module), name, ()))


def _is_path(value: object) -> bool:
    if isinstance(value, str):
        return os.path.exists(value)  # noqa: PTH110 (Path.exists raises for a long text)
    return isinstance(value, os.PathLike)


def _is_whole_run(value: object) -> bool:
    kinds = [("numpy", "ndarray"), ("pandas", "Series"), ("pandas", "DataFrame")]
    return _is_path(value) or any(_is_a(value, *kind) for kind in kinds)


def _is_score(value: object) -> bool:
    return value is None or isinstance(value, Real) or _is_a(value, "numpy", "bool_")


def _scores_in(value: Any) -> Any:
    """A row of doubles for each question, if the value is numbers with no ids."""
    if _is_a(value, "pandas", "Series") and value.dtype.kind in "biuf":
        is_by_position = value.index.name is None and value.index.equals(
            sys.modules["pandas"].RangeIndex(len(value))
        )
        value = value.to_numpy(float, na_value=float("nan")) if is_by_position else value
    if _is_a(value, "numpy", "ndarray") and value.dtype.kind in "biuf" and value.ndim in (1, 2):
        numpy = sys.modules["numpy"]
        doubles = value.astype(float).filled(numpy.nan) if hasattr(value, "filled") else value
        return numpy.ascontiguousarray(doubles[:, None] if value.ndim == 1 else doubles, float)
    if not isinstance(value, list | tuple) or not value:
        return None
    rows = [it if isinstance(it, list | tuple) else (it,) for it in value]
    width = max(map(len, rows))
    if width == 0 or not all(_is_score(it) for row in rows for it in row):
        return None
    cells = (it for row in rows for it in (*row, *[None] * (width - len(row))))
    doubles = array("d", (float("nan") if it is None else float(it) for it in cells))
    return memoryview(doubles).cast("B").cast("d", (len(rows), width))


def _bytes_of(value: Any) -> bytes:
    if isinstance(value, bytes):
        return value
    if isinstance(value, str):
        return value.encode()
    if _is_a(value, "pandas", "Series"):
        value = value.rename_axis("id").to_frame("score")
    if _is_a(value, "pandas", "DataFrame"):
        has_ids = any(value.index.names) or value.index.dtype.kind not in "iu"
        return str(value.to_csv(index=has_ids)).encode()
    if isinstance(value, Mapping):
        value = dict(value)
    elif not isinstance(value, Iterable):
        raise TypeError(f"A run cannot be of the type {type(value).__name__}.")
    return json.dumps(
        plain(value if isinstance(value, dict) or hasattr(value, "tolist") else list(value))
    ).encode()


class Request:
    """Each has an engine of its own, which keeps what it has read for as long as this lives."""

    def __init__(self, op: str, runs: Iterable[Any], options: Mapping[str, Any]) -> None:
        self.op = op
        self.paths: list[Path] = []
        self._engine = Engine()
        self._opened = 0
        self._runs = [self._run(*it) for it in self._named(runs)]
        declared = {it["name"]: it["type"] for it in keywords_of(OPTIONS, op)}
        self._options: Json = {}
        for name, value in options.items():
            if name not in declared:
                raise NoisefloorError(
                    "unknown_option", f"{op} takes no option {name!r}.", {"field": name}
                )
            if value is not None:
                self._options[name] = self._option(name, declared[name], value)

    def ask(self, rendered: Iterable[str] = (), op: str | None = None, **more: Any) -> Json:
        """Another `op` follows this request up."""
        options = {name: it for name, it in {**self._options, **more}.items() if name != "markdown"}
        request = {
            "op": op or self.op,
            "of": op and self.op,
            "runs": self._runs,
            "options": options,
            "with": list(rendered),
        }
        answer: Json = json.loads(self._engine.answer(json.dumps(request, allow_nan=False)))
        if error := answer.get("error"):
            raise NoisefloorError(error["code"], error["message"], error)
        return answer

    @staticmethod
    def _named(runs: Iterable[Any]) -> list[tuple[Any, str, str | None]]:
        """Each run with a label for its place, and the name that the user gave it."""
        found: list[tuple[Any, str | None]] = []
        for run in runs:
            if isinstance(run, Mapping) and run and all(map(_is_whole_run, run.values())):
                found += [(value, str(name)) for name, value in run.items()]
            elif isinstance(run, list | tuple) and run and all(map(_is_whole_run, run)):
                found += [(value, None) for value in run]
            else:
                found.append(
                    (run, getattr(run, "name", None) if _is_a(run, "pandas", "Series") else None)
                )
        labels = "AB" if len(found) == 2 else [f"run {at + 1}" for at in range(len(found))]
        names = [name for _, name in found]
        return [
            (value, label, str(name) if name is not None and names.count(name) == 1 else None)
            for (value, name), label in zip(found, labels, strict=True)
        ]

    def _open(self, source: Source) -> Json:
        self._opened += 1
        self._engine.open(self._opened, source)
        if isinstance(source, FileSource):
            self.paths.append(source.path)
        return {"id": self._opened}

    def _sources(self, value: Any, label: str) -> Json:
        if not _is_path(value) and (not isinstance(value, str) or _PASTED.match(value)):
            return {"sources": [self._open(Source(label, _bytes_of(value)))]}
        path = Path(value)
        try:
            files = files_under(path, set()) if path.is_dir() else [path]
            return {
                "sources": [self._open(FileSource(it)) for it in files],
                "folder": path.is_dir(),
            }
        except OSError as error:
            raise NoisefloorError(
                "unreadable", f"It cannot be read: {error.strerror}.", {"file": str(path)}
            ) from error

    def _run(self, value: Any, label: str, name: str | None) -> Json:
        scores = _scores_in(value)
        if scores is None:
            return {"name": name, **self._sources(value, label)}
        self._opened += 1
        self._engine.open_array(self._opened, name or label, scores)
        return {"name": name, "sources": [{"id": self._opened}]}

    def _option(self, name: str, kind: str, value: Any) -> Any:
        if kind == "file":
            found = self._sources(
                value.to_dict() if name == "plan" and hasattr(value, "to_dict") else value, name
            )
            if found.get("folder"):
                raise NoisefloorError(
                    "unreadable", "This should be a file, not a folder.", {"field": name}
                )
            return found["sources"][0]
        if kind in ("text", "range") and isinstance(value, Mapping):
            return ",".join(f"{key}={self._option(name, 'range', it)}" for key, it in value.items())
        if kind in ("text", "range") and isinstance(value, list | tuple):
            return (":" if kind == "range" else ",").join(map(str, value))
        is_number = isinstance(value, Real) and not isinstance(value, bool)
        # The core reads a number from text too, and says in its own words that NaN is none.
        return str(value) if kind in ("text", "range") or is_number else plain(value)
