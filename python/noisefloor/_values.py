"""What a Python value is: several runs, scores that pair by position, or a file's bytes."""

import json
import os
import re
import sys
from array import array
from collections.abc import Iterable, Iterator, Mapping, ValuesView
from numbers import Real
from typing import Any, NamedTuple

from ._containers import plain

COUNT = re.compile(r"\d+/\d+$")


class Given(NamedTuple):
    """One value that stands for a run, or for a table of them."""

    value: Any
    name: str | None


def _is_a(value: object, module: str, name: str) -> bool:
    """Imports nothing: whoever has such a value has its module."""
    return isinstance(value, getattr(sys.modules.get(module), name, ()))


def _is_series(value: object) -> bool:
    return _is_a(value, "pandas", "Series")


def _is_array(value: object) -> bool:
    return _is_a(value, "numpy", "ndarray")


def is_path(value: object) -> bool:
    if isinstance(value, str):
        return os.path.exists(value)  # noqa: PTH110 (Path.exists raises for a long text)
    return isinstance(value, os.PathLike)


def _is_whole_run(value: object) -> bool:
    is_count = isinstance(value, str) and bool(COUNT.match(value))
    is_frame = _is_a(value, "pandas", "DataFrame")
    return is_count or is_frame or is_path(value) or _is_array(value) or _is_series(value)


def _is_blank(value: object) -> bool:
    return value is None or value is getattr(sys.modules.get("pandas"), "NA", None)


def _is_score(value: object) -> bool:
    return isinstance(value, Real) or _is_blank(value) or _is_a(value, "numpy", "bool_")


def _is_by_position(series: Any) -> bool:
    rows = sys.modules["pandas"].RangeIndex(len(series))
    return series.index.name is None and bool(series.index.equals(rows))


def _is_suite(value: object) -> bool:
    """Whether it is like {run: {benchmark: array}}."""
    runs = list(value.values()) if isinstance(value, Mapping) else []
    return bool(runs) and all(
        isinstance(run, Mapping)
        and run
        and all(_is_array(it) or _is_series(it) for it in run.values())
        for run in runs
    )


def _simplest(value: Any) -> Any:
    if isinstance(value, Iterator | ValuesView):
        return list(value)
    if _is_suite(value):
        return [
            {"model": run, "benchmark": benchmark, "id": question, "score": score}
            for run, benchmarks in value.items()
            for benchmark, scores in benchmarks.items()
            for question, score in (scores.items() if _is_series(scores) else enumerate(scores))
        ]
    if _is_a(value, "pandas", "DataFrame") and value.shape[1] == 1:
        column = value.iloc[:, 0]
        return column if column.dtype.kind in "biuf" else value
    if _is_series(value) and value.dtype.kind == "O":
        value = value.convert_dtypes() if all(map(_is_score, value)) else value
        # Distinct words under row numbers are the ids of what passed.
        is_listing = value.index.dtype.kind == "i" and value.index.name is None
        if value.dtype.kind == "O" and is_listing and value.is_unique and len(value) > 2:
            return value.tolist()
    return value


def runs_in(values: Iterable[Any]) -> list[Given]:
    found: list[Given] = []
    for value in map(_simplest, values):
        if isinstance(value, Mapping) and value and all(map(_is_whole_run, value.values())):
            found += [Given(_simplest(it), str(name)) for name, it in value.items()]
        elif isinstance(value, list | tuple) and value and all(map(_is_whole_run, value)):
            found += [Given(_simplest(it), None) for it in value]
        else:
            is_one_run = column_of(value) and value.index.nlevels == 1
            found.append(Given(value, column_of(value) if is_one_run else None))
    names = [it.name for it in found]
    # If one series is labelled, the others' row numbers are their labels.
    has_labels = any(_is_series(it.value) and not _is_by_position(it.value) for it in found)
    return [
        Given(
            value.rename_axis("id")
            if has_labels and _is_series(value) and _is_by_position(value)
            else value,
            name if names.count(name) == 1 else None,
        )
        for value, name in found
    ]


def column_of(value: Any) -> str:
    return str(value.name) if _is_series(value) and value.name is not None else ""


def scores_in(value: Any) -> Any:
    """A row of doubles for each question, if the value is numbers with no ids."""
    if _is_series(value) and value.dtype.kind in "biuf" and _is_by_position(value):
        value = value.to_numpy(float, na_value=float("nan"))
    if _is_array(value) and value.dtype.kind in "biuf" and value.ndim in (1, 2):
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
    doubles = array("d", (float("nan") if _is_blank(it) else float(it) for it in cells))
    return memoryview(doubles).cast("B").cast("d", (len(rows), width))


def _csv_of(frame: Any) -> str:
    has_ids = any(frame.index.names) or frame.index.dtype.kind not in "iu"
    if frame.columns.nlevels > 1:
        frame = frame.melt(value_name="score", ignore_index=False).dropna(subset="score")
        frame, has_ids = frame if has_ids else frame.rename_axis("id"), True
    elif frame.columns.dtype.kind in "iu":
        # It was made of a matrix, with a row for each question.
        frame, has_ids = (
            frame.add_prefix("model ") if has_ids else frame.add_prefix("model ").rename_axis("id"),
            True,
        )
    # After a merge, ids that were whole numbers may be floats.
    return str(frame.convert_dtypes().to_csv(index=has_ids))


def bytes_of(value: Any) -> bytes:
    if isinstance(value, bytes):
        return value
    if isinstance(value, str):
        return value.encode()
    if _is_series(value):
        value = (value if value.index.nlevels > 1 else value.rename_axis("id")).to_frame(
            column_of(value) or "score"
        )
    if _is_a(value, "pandas", "DataFrame"):
        return _csv_of(value).encode()
    if not isinstance(value, Iterable):
        raise TypeError(f"A run cannot be of the type {type(value).__name__}.")
    return json.dumps(
        plain(
            dict(value)
            if isinstance(value, Mapping)
            else value
            if _is_array(value)
            else list(value)
        )
    ).encode()


def ids_of(value: Any) -> dict[str, Any]:
    """A run's own keys for its questions, by the text that the core knows them as."""
    if isinstance(value, Mapping) or _is_series(value):
        return {str(it): it for it in value.keys()}  # noqa: SIM118 (a series iterates over its values)
    return {} if scores_in(value) is None else {str(at): at for at in range(len(value))}
