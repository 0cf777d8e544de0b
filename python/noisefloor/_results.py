"""Results as objects. Their fields are those of the command line's JSON."""

import os
from collections.abc import Iterable, Iterator, Mapping
from copy import copy, deepcopy
from functools import cached_property
from html import escape
from pathlib import Path
from typing import Any

from ._cells import plain
from ._containers import optional
from ._errors import NoisefloorError, printable
from ._export import write_export
from ._ledger import ledger_frame
from ._report import page_file, report_html
from ._request import Json, Request

_IN_REPR = [
    "verdict",
    "settled",
    "run",
    "mean",
    "difference",
    "interval",
    "p_value",
    "questions",
    "power",
    "significant_pairs",
    "against",
]
_MOST_ROWS_SHOWN = 30
_WHAT_TO_TEST = {
    "compare": 'Test `result.verdict == "b_better"`, or use `gate(a, b, margin=...)`.',
    "summarize": "Test `result.interval.low`, or use `gate(run, min_rate=...)`.",
    "leaderboard": 'Test `result.verdict == "leader"`.',
    "suite": 'Test `result.verdict == "leader"`, or use `gate(a, b, margin=...)`.',
    "power": "Test `result.questions` or `result.power`.",
    "agreement": "Test `result.judges[0].kappa.interval.low`.",
    "read": "Test `result.settled`.",
}


def _wrapped(value: Any) -> Any:
    if isinstance(value, list) and value and isinstance(value[0], dict):
        return [Record(it) for it in value]
    return Record(value) if isinstance(value, dict) else value


def _end(value: float | None) -> str:
    return "unbounded" if value is None else f"{value:.4g}"


def _short(value: Any) -> str:
    if isinstance(value, dict):
        return f"({_end(value['low'])}, {_end(value['high'])})" if "low" in value else "..."
    return f"{value:.4g}" if isinstance(value, float) else repr(value)


class Record(Mapping[str, Any]):
    """A JSON object whose fields are attributes too."""

    def __init__(self, fields: Json) -> None:
        self._fields = fields

    def _all(self) -> Json:
        return self._fields

    def __getitem__(self, name: str) -> Any:
        return _wrapped((self._fields if name in self._fields else self._all())[name])

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name not in self:
            raise AttributeError(name)
        return self[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._all())

    def __len__(self) -> int:
        return len(self._all())

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self]

    def __repr__(self) -> str:
        return repr(self._fields)

    def to_dict(self) -> Json:
        """As the command line prints it with --json, but for ids that were numbers."""
        return dict(plain(self._all()))


class Result(Record):
    """What a command found. Printing it gives its sentence and any warning."""

    def __init__(self, request: Request, **more: Any) -> None:
        self._op = request.op
        self._request: Request | None = request
        self._more = more
        self._forms: Json = {}
        # A million ids take longer to list than to compare, so they wait until they are wanted.
        self._is_brief = request.op in ("summarize", "compare")
        found = request.ask(brief=True) if self._is_brief else request.ask(record=True, **more)
        super().__init__(request.ids.restore(found))

    def _all(self) -> Json:
        if self._is_brief and self._request:
            self._fields, self._is_brief = (
                self._request.ids.restore(self._request.ask(record=True, **self._more)),
                False,
            )
        return self._fields

    def _hash_inputs(self) -> None:
        """Hashing can take as long as reading, so it waits until the record is wanted."""
        if self._request:
            fields = self._all()
            fields["record"] = self._request.hashed(fields["record"])

    def __getitem__(self, name: str) -> Any:
        if name == "record":
            self._hash_inputs()
        return super().__getitem__(name)

    def to_dict(self) -> Json:
        """As the command line prints it with --json, but for ids that were numbers."""
        self._hash_inputs()
        return super().to_dict()

    def _rendered(self, form: str) -> Any:
        if form not in self._forms and self._request:
            self._forms[form] = self._request.ask([form], **self._more)[form]
        return self._forms[form]

    def _warn(self, code: str, message: str) -> None:
        """Adds a note on what went wrong outside the core."""
        note = {"code": code, "severity": "warning", "message": message}
        self._fields["notes"].append(note)
        self._rendered("view")["notes"].append(note)

    def __getstate__(self) -> Json:
        """A pickle holds the findings and their wording, but not the runs."""
        self._hash_inputs()
        for form in ("view", "markdown"):
            self._rendered(form)
        return {**vars(self), "_request": None, "_more": {}}

    def __copy__(self) -> "Result":
        made = object.__new__(type(self))
        vars(made).update(vars(self))
        return made

    def __deepcopy__(self, memo: dict[int, Any]) -> "Result":
        made = copy(self)
        vars(made).update(deepcopy(vars(self), memo))
        return made

    @property
    def markdown(self) -> str:
        """For a pull request or a CI job."""
        return str(self._rendered("markdown"))

    def __bool__(self) -> bool:
        """A gate is true only if it passes, so that `assert` means what it seems to."""
        if self._op != "gate":
            raise TypeError(
                f"Only a gate is true or false, and this is the result of {self._op}(). "
                + _WHAT_TO_TEST[self._op]
            )
        if "order" in self._fields:
            raise TypeError("This is a gate's order, and no verdict. Use `result.order`.")
        return bool(self._fields["decision"]["status"] == 0)

    def __str__(self) -> str:
        if asked := self._fields.get("question"):
            return str(NoisefloorError(asked["code"], asked["message"], asked))
        view = self._rendered("view")
        notes = [f"! {note['message']}" for note in view["notes"]]
        return "\n".join(map(printable, [view["title"], self.sentence, *notes]))

    def __repr__(self) -> str:
        shown = [
            f"{name}={_short(it)}"
            for name in _IN_REPR
            if (it := self._fields.get(name)) is not None
        ]
        return f"<{self._op}: {', '.join(shown[:5])}>"

    def _repr_html_(self) -> str:
        def tag(name: str, text: str) -> str:
            return f"<{name}>{escape(text)}</{name}>"

        view = self._rendered("view")
        parts = [
            tag("h3", view["title"]),
            *(tag("p", view[it]) for it in ("sentence", "advice", "basis", "reading") if view[it]),
        ]
        parts += [tag("blockquote", note["message"]) for note in view["notes"]]
        tables = [it for it in view["sections"] if it["table"] and not it["folded"]]
        for at, section in enumerate(tables):
            table = section["table"]
            rows = ["".join(tag("th", it) for it in table["columns"])]
            for place, row in enumerate(table["rows"][:_MOST_ROWS_SHOWN]):
                bold = table["bold"][place] if table["bold"] else ""
                rows.append(
                    "".join(
                        tag("th" if bold[column : column + 1] == "b" else "td", it)
                        for column, it in enumerate(row)
                    )
                )
            rows += [tag("td", "…")] * (len(table["rows"]) > _MOST_ROWS_SHOWN)
            parts += [
                "<details open>" if at == 0 else "<details>",
                tag("summary", section["title"]),
                "<table>",
                *(f"<tr>{row}</tr>" for row in rows),
                "</table>",
            ]
            parts += [*(tag("p", it) for it in section["paragraphs"]), "</details>"]
        # Without the class, a notebook would set text between two dollar signs as mathematics.
        return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'

    def to_frame(self) -> Any:
        """A pandas frame: a row for each run, cell of a suite, metric or rule, or else one."""
        listed = "rules" if self._fields.get("rule") == "policy" else "metrics"
        rows = (
            self._fields.get("runs")
            or self._fields.get("judges")
            or self._fields.get(listed)
            or [{name: it for name, it in self._fields.items() if name != "record"}]
        )
        if self._op == "suite":
            rows = [
                {"run": run["run"], "benchmark": None, **cell}
                for run in rows
                for cell in (*run["cells"], run)
            ]
        frame = optional("pandas").json_normalize(rows)
        is_wanted = [
            not any(isinstance(it, list) for it in frame[name])
            and not {"account", "unavailable", "scores"} & set(name.split("."))
            for name in frame
        ]
        return frame.loc[:, is_wanted]

    def ledger(self, where: Mapping[str, Any] | str | None = None, show: str = "all") -> Any:
        """A pandas frame of the questions, with each run's score and answer.

        `where` is an entry of `result.where`, or a tag. `show` may be "regressions", "fixes",
        "failures", "missing", "flaky" or "errored". A check of judges gives its disagreements.
        """
        if self._op == "agreement":
            return optional("pandas").json_normalize(self._fields["disagreements"])
        if self._op not in ("summarize", "compare") or self._request is None:
            raise NoisefloorError(
                "usage", "Only a summary or a comparison has a ledger, and a pickle holds none."
            )
        return ledger_frame(
            self._request, where["tag"] if isinstance(where, Mapping) else where, show
        )

    def report(self, path: str | os.PathLike[str]) -> Path:
        """Writes the HTML report, which opens offline, in place of any earlier one."""
        page = page_file()
        if self._op in ("power", "gate", "read", "agreement"):
            raise NoisefloorError(
                "usage", "Only a summary, a comparison, a suite or a leaderboard has a report."
            )
        if self._request is None:
            raise NoisefloorError(
                "usage", "A report needs the runs, which a pickle does not hold. Write it first."
            )
        saved = self._request.ask(op="report", record=True)
        html = report_html(page, {**saved, "record": self._request.hashed(saved["record"])})
        return write_export(path, html, self._request.paths)


def progress_of(lines: Iterable[str]) -> Json:
    return {"name": "the results", "text": "\n".join(lines)}


class Step(Result):
    """A gate after one more result. What the next step does not need is worked out when wanted."""

    def __init__(self, request: Request, fields: Json, lines: list[str]) -> None:
        self._op = request.op
        self._request = request
        self._forms = {}
        self._is_brief = True
        self._lines, self._count = lines, len(lines)
        self._fields = request.ids.restore(fields)

    @cached_property
    def _more(self) -> Json:  # type: ignore[override]
        return {"progress": progress_of(self._lines[: self._count])}

    def __getstate__(self) -> Json:
        return {**super().__getstate__(), "_lines": []}

    def __repr__(self) -> str:
        self._all()
        return super().__repr__()

    def to_frame(self) -> Any:
        self._all()
        return super().to_frame()


def report(result: Result, path: str | os.PathLike[str]) -> Path:
    """Writes a result's HTML report."""
    return result.report(path)
