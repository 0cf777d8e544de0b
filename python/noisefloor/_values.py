"""What a Python value is: several runs, scores that pair by position, or a file's content."""

import csv
import io
import json
import math
import os
import re
import sys
from array import array
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from ._cells import PLAIN_TYPES, Duration, is_a, plain, plain_column
from ._core import are_table_columns
from ._errors import NoisefloorError
from ._tables import Column, Ids, Table, are_scores, converted, holds_scores, table_of

COUNT = re.compile(r"\d+/\d+$")
_CELLS_SHOWN = 200
_FRACTION = re.compile(r"0?\.\d+|[01](\.0*)?")


class Given(NamedTuple):
    """One value that stands for a run, or for a table of them."""

    value: Any
    name: str | None


class Scores(NamedTuple):
    """Numbers with no ids, as the core takes them."""

    column: str
    doubles: Any
    """A row for each question."""
    bits: int = 64
    """Of the floats that they came as."""


def is_path(value: object) -> bool:
    if isinstance(value, str):
        return os.path.exists(value)  # noqa: PTH110 (Path.exists raises for a long text)
    return isinstance(value, os.PathLike)


def _is_whole_run(value: object) -> bool:
    is_count = isinstance(value, str) and bool(COUNT.match(value))
    return is_count or isinstance(value, Table | Column) or is_path(value)


def _cells_of(value: Any) -> Any:
    """The cells of what could be a table's column, and else None."""
    if isinstance(value, Column):
        return value.cells
    if isinstance(value, Ids):
        return value.ids
    return plain(value) if isinstance(value, list | tuple) else None


def _require_one_length(columns: Mapping[Any, Any]) -> None:
    if len(set(map(len, columns.values()))) > 1:
        lengths = ", ".join(f"{name!r} has {len(it)}" for name, it in columns.items())
        raise NoisefloorError("ragged_row", f"The columns are not all of one length: {lengths}.")


def _as_table(given: Mapping[Any, Any], parts: Mapping[Any, Any]) -> Table | Column | None:
    """Tells {"id": array, "score": array} from {"old": array, "new": array}, which is two runs."""
    columns = {name: _cells_of(it) for name, it in parts.items()}
    if any(it is None for it in columns.values()):
        return None
    are_numbers = [not isinstance(it, list) or are_scores(it) for it in columns.values()]
    heads = [
        (
            str(name),
            [float(it) for it in plain(cells[:_CELLS_SHOWN]) if isinstance(it, int | float)],
        )
        for name, cells in columns.items()
    ]
    has_words_and_numbers = any(are_numbers) and not all(are_numbers)
    if not has_words_and_numbers and not are_table_columns(heads):
        return None
    if any(isinstance(it, Column) and it.index for it in parts.values()):
        aligned = {
            name: it if is_a(it, "pandas", "Series") else plain(columns[name])
            for name, it in given.items()
        }
        table: Table | Column = converted(sys.modules["pandas"].DataFrame(aligned))
        return table
    _require_one_length(columns)
    return table_of(columns)


def _as_suite(runs: Mapping[Any, Any]) -> Table | None:
    """The table of {run: {benchmark: column}}."""
    if not all(
        isinstance(run, Mapping) and run and all(isinstance(it, Column) for it in run.values())
        for run in runs.values()
    ):
        return None
    rows = [
        (str(run), str(benchmark), question, score)
        for run, benchmarks in runs.items()
        for benchmark, column in benchmarks.items()
        for question, cell in zip(column.labels, plain_column(column.cells), strict=True)
        for score in _repeats(cell)
    ]
    names = ["model", "benchmark", "id", "score"]
    return Table([(name, [row[at] for row in rows]) for at, name in enumerate(names)])


def simplest(value: Any) -> Any:
    """The value with nothing of another library left in it, but for single numbers."""
    value = converted(value)
    if not isinstance(value, Mapping) or set(map(type, value.values())) <= {*PLAIN_TYPES, float}:
        return value
    parts = {name: simplest(it) for name, it in value.items()}
    has_columns = any(isinstance(it, Column) for it in parts.values())
    return (_as_table(value, parts) if has_columns else _as_suite(parts)) or parts


def _several_runs(value: Any) -> list[Given]:
    if isinstance(value, Mapping) and all(map(_is_whole_run, value.values())):
        return [Given(it, str(name)) for name, it in value.items()]
    runs: list[Given] = []
    for it in value if isinstance(value, list | tuple) else ():
        runs.append(Given(simplest(it), None))
        if not _is_whole_run(runs[-1].value):
            return []
    return runs


def runs_in(values: Iterable[Any]) -> list[Given]:
    found: list[Given] = []
    for value in map(simplest, values):
        is_one_run = isinstance(value, Column) and len(value.index) < 2
        found += _several_runs(value) or [Given(value, (is_one_run and value.name) or None)]
    names = [it.name for it in found]
    has_labels = any(isinstance(it.value, Column) and it.value.index for it in found)

    def labelled(value: Any) -> Any:
        """If one series is labelled, the others' row numbers are their labels."""
        if has_labels and isinstance(value, Column) and value.is_series and not value.index:
            return replace(value, index=[("", list(value.labels))])
        return value

    return [Given(labelled(it), name if names.count(name) == 1 else None) for it, name in found]


def _repeats(cell: Any) -> list[Any]:
    return (cell or [None]) if isinstance(cell, list) else [cell]


def scores_in(value: Any) -> Scores | None:
    """None unless the value is numbers with no ids."""
    if isinstance(value, list | tuple):
        value = Column(plain(value)) if value and not isinstance(value[0], Mapping) else None
    if not isinstance(value, Column) or value.index or not holds_scores(value):
        return None
    cells = value.cells
    if not isinstance(cells, list):
        numpy = sys.modules["numpy"]
        bits = 8 * cells.itemsize if cells.dtype.kind == "f" else 64
        cells = cells.astype(float).filled(numpy.nan) if hasattr(cells, "filled") else cells
        matrix = cells[:, None] if cells.ndim == 1 else cells
        # Always a copy: the record hashes these later, when the caller may have changed its own.
        return Scores(value.name, numpy.array(matrix, float, order="C"), bits)
    if not cells:
        return None
    count, width = len(cells), 1
    if list in map(type, cells):
        rows = list(map(_repeats, cells))
        width = max(map(len, rows))
        cells = [it for row in rows for it in (*row, *[None] * (width - len(row)))]
    doubles = array("d", [math.nan if it is None else it for it in cells])
    return Scores(value.name, memoryview(doubles).cast("B").cast("d", (count, width)))


def _is_flat(cells: Any) -> bool:
    return isinstance(cells, list | tuple) and not any(
        isinstance(it, Mapping | list | tuple) for it in cells
    )


def ratings_in(value: Any, rater: str | None = None) -> Any:
    """For a check of judges, which reads only tables: bare ratings get their positions as ids."""
    is_of_lists = isinstance(value, Mapping) and value and all(map(_is_flat, value.values()))
    # With more lists than a list has ratings, they are each question's repeats.
    if is_of_lists and len(value) <= max(map(len, value.values())):
        _require_one_length(value)
        return Table([(str(name), plain_column(list(it))) for name, it in value.items()])
    column = Column(plain(value)) if _is_flat(value) else value
    if not isinstance(column, Column) or len(column.index) > 1:
        return value
    cells = plain_column(column.cells)
    if not _is_flat(cells):
        return value
    return Table([("id", list(column.labels)), (rater or "score", cells)])


def _lists_ids(column: Column, cells: list[Any], should_be_ids: bool) -> bool:
    """Distinct words under row numbers are the ids of what passed."""
    is_numbered = all(name == "" and type(labels[0]) is int for name, labels in column.index)
    if not is_numbered or not all(isinstance(it, str | int) for it in cells):
        return False
    if len(set(cells)) < len(cells) or Duration in map(type, cells):
        return False
    are_words = all(isinstance(it, str) for it in cells) and not all(
        map(_FRACTION.fullmatch, cells)
    )
    return should_be_ids or (are_words and (len(cells) > 2 or not column.is_series))


def _content_of_column(column: Column, should_be_ids: bool) -> Any:
    cells = plain_column(column.cells)
    has_records = any(isinstance(it, dict) for it in cells)
    if not cells or (has_records and not column.index) or _lists_ids(column, cells, should_be_ids):
        return cells
    keys = column.index if len(column.index) > 1 else [("id", list(column.labels))]
    if any(isinstance(it, list) for it in cells):
        answers = [(at, *it) for at, cell in enumerate(cells) for it in enumerate(_repeats(cell))]
        keys = [(name, [labels[at] for at, _, _ in answers]) for name, labels in keys]
        keys.append(("sample", [number for _, number, _ in answers]))
        cells = [score for _, _, score in answers]
    return Table([*keys, (column.name or "score", cells)])


def content_of(value: Any, should_be_ids: bool = False) -> Any:
    """What `simplest` gives as a table, as text or bytes, or as JSON holds it."""
    if isinstance(value, Table | str | bytes):
        return value
    if isinstance(value, Column):
        return _content_of_column(value, should_be_ids)
    if not isinstance(value, Ids | Mapping | list | tuple):
        raise TypeError(f"A run cannot be of the type {type(value).__name__}.")
    return _as_json(value)


def _as_json(value: Any) -> Any:
    if isinstance(value, Mapping) and not set(map(type, value.values())) <= {*PLAIN_TYPES, float}:
        return plain({key: _as_json(it) for key, it in value.items()})
    if isinstance(value, Table):
        return value.records()
    if isinstance(value, Column) and value.index:
        return plain(dict(zip(value.labels, plain(value.cells), strict=True)))
    return plain(_cells_of(value) if isinstance(value, Column | Ids) else value)


def bytes_of(content: Any) -> bytes:
    """A flat table goes as CSV, and all else as JSON, in which the core reads nested fields."""
    if isinstance(content, Table):
        if any({list, dict} & set(map(type, cells)) for _, cells in content.fields):
            return bytes_of(content.records())
        text = io.StringIO()
        writer = csv.writer(text)
        writer.writerow(name for name, _ in content.fields)
        writer.writerows(content.rows())
        content = text.getvalue()
    if isinstance(content, bytes):
        return content
    return (content if isinstance(content, str) else json.dumps(content)).encode()
