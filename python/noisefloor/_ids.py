"""The core knows an id as text. This gives it back as the value that went in."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from ._cells import Spelt
from ._tables import Table

Json = dict[str, Any]

_LISTS_OF_IDS = {
    "all_fail_ids",
    "all_pass_ids",
    "broken",
    "conflicts",
    "failures",
    "fixes",
    "flaky",
    "ids",
    "lacking",
    "new_failures",
    "order",
    "regressions",
}
_ROW_NUMBERS = "(row)"


def _leaves(content: Any, name: str = "") -> Iterator[tuple[str | None, Any]]:
    """Each single value with the name that it stands under, and each key with None."""
    if isinstance(content, dict):
        for key, it in content.items():
            yield None, key
            yield from _leaves(it, name if isinstance(key, Spelt | int) else key)
    elif isinstance(content, list):
        for it in content:
            yield from _leaves(it, name)
    else:
        yield name, content


def _values_under(content: Any, columns: set[str], or_any: bool) -> list[Any]:
    """The values of some columns. With `or_any`, a list or a map that has none gives all its own."""
    names = {it.rpartition(".")[2] for it in columns}
    if isinstance(content, Table):
        fields = (
            cells if name.rpartition(".")[2] in names else [it for it in cells if type(it) is dict]
            for name, cells in content.fields
        )
        return [
            value
            for cells in fields
            for cell in cells
            for value in (_values_under(cell, names, False) if type(cell) is dict else (cell,))
        ]
    leaves = list(_leaves(content))
    found = [it for name, it in leaves if name and name.rpartition(".")[2] in names]
    return found or ([it for _, it in leaves] if or_any else [])


def _columns_of(content: Any) -> list[tuple[str | None, list[Any]]]:
    if isinstance(content, Table):
        return [*content.fields]
    columns: dict[str | None, list[Any]] = {}
    for name, value in _leaves(content):
        columns.setdefault(name, []).append(value)
    return list(columns.items())


def _by_text(values: Sequence[Any]) -> dict[str, Any]:
    """Those that are not text. A number does not displace the same digits given as text."""
    texts = {it for it in values if isinstance(it, str)}
    numbers = {str(it): it for it in values if type(it) in (int, float) and str(it) not in texts}
    return numbers | {str(it): it.original for it in values if isinstance(it, Spelt)}


def _by_row_number(content: Any) -> Callable[[str], Any]:
    """Gives a row's position, or its label in pandas. The core counts from 1, and skips blank rows."""
    if isinstance(content, dict):
        return lambda text: int(text) - 1
    rows, index = (
        (content.records(), content.row_labels) if isinstance(content, Table) else (content, None)
    )
    labels = range(len(rows)) if index is None else index.tolist()
    counted = [
        label
        for label, row in zip(labels, rows, strict=True)
        if any(name is not None and it not in (None, "") for name, it in _leaves(row))
    ]
    by_number = {str(number): label for number, label in enumerate(counted, 1)}
    return lambda text: by_number.get(text, text)


def _columns_read(result: Json) -> list[Json]:
    first: Json = next(iter(result.get("rules") or ()), {})
    sides = [it.get(side) for it in (result, first) for side in "ab"]
    holders = [result, first, *sides, *(result.get("runs") or ())]
    accounts = [it.get("account") for it in holders if isinstance(it, dict)]
    return [it["columns"] for it in accounts if it and it["columns"]]


class OwnIds:
    """Keeps what a request was given in memory. A file's ids are text, and stay so."""

    def __init__(self) -> None:
        self.contents: list[Any] = []
        self.are_positions = False
        self._read: list[Json] = []
        self._known: dict[str, Callable[[str], Any]] = {}

    def own(self, role: str, text: str) -> Any:
        """The "question" or "cluster" that went in, once a result has been restored."""
        if not self.contents and not self.are_positions:
            return text
        if role not in self._known:
            self._known[role] = self._reader(role, self._read)
        return self._known[role](text)

    def restore(self, result: Json) -> Json:
        """Changes the result in place."""
        self._read = _columns_read(result) or self._read

        def visit(part: Json) -> None:
            for name, value in part.items():
                if name in _LISTS_OF_IDS and isinstance(value, list):
                    part[name] = [self.own("question", it) for it in value]
                elif name in ("next_question", "cluster") and isinstance(value, str):
                    part[name] = self.own(name.removeprefix("next_"), value)
                elif name in ("separating", "clusters", "metrics", "rules") and isinstance(
                    value, list
                ):
                    for it in value:
                        visit(it)
                elif isinstance(value, dict) and name not in ("account", "record"):
                    visit(value)

        if self.contents and result.get("disagreements"):
            self._restore_disagreements(result)
        elif self.contents or self.are_positions:
            visit(result)
        return result

    def _restore_disagreements(self, result: Json) -> None:
        """A check of judges does not say which column its ids are from: it is one that has them all."""
        texts = {it["id"] for it in result["disagreements"]}
        raters = {*(it["judge"] for it in result["judges"]), *result["people"]["names"]}
        others = (
            cells
            for content in self.contents
            for name, cells in _columns_of(content)
            if name not in raters
        )
        ids = next((it for it in others if texts <= set(map(str, it))), None)
        if ids is not None:
            known = _by_text(ids)
        elif len(self.contents) == 1 and all(map(str.isdecimal, texts)):
            position = _by_row_number(self.contents[0])
            known = {text: position(text) for text in texts}
        else:
            return
        for it in result["disagreements"]:
            it["id"] = known.get(it["id"], it["id"])

    def _reader(self, role: str, read: list[Json]) -> Callable[[str], Any]:
        if self.are_positions:
            return int
        columns = {it[role] for it in read if role in it}
        if columns == {_ROW_NUMBERS} and not any("model" in it for it in read):
            return _by_row_number(self.contents[0])
        known: dict[str, Any] = {}
        for content in reversed(self.contents):
            known |= _by_text(_values_under(content, columns, or_any=role == "question"))
        return lambda text: known.get(text, text)
