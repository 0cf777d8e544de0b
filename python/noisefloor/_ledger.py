"""A summary's or a comparison's questions, as a frame."""

from typing import Any

from ._containers import optional
from ._ids import OwnIds
from ._request import Json, Request

_OF_ONE_RUN = ["score", "answer"]
_OF_TWO_RUNS = ["a", "answer_a", "b", "answer_b", "difference", "change"]


def _cells(row: Json, ids: OwnIds) -> list[Any]:
    words = row["evidence"]
    cells = [ids.own("question", row["id"]), words["question"], words["target"]]
    for run, answers in zip(row["runs"], words["answers"], strict=True):
        cells += [run["mean"], answers[0] if len(answers) == 1 else answers]
    if len(row["runs"]) == 2:
        cells += [row["difference"], row["change"]]
    return [*cells, row["cluster"] and ids.own("cluster", row["cluster"]), row["tags"]]


def ledger_frame(request: Request, tag: str | None, show: str) -> Any:
    """A row for each question, with every run's score and its answer in words."""
    found = request.ask(op="ledger", with_tag=tag, show=show, with_texts=True)
    if tag is not None and not request.ask(op="ledger", with_tag=tag, limit=1)["matching"]:
        raise KeyError(f"There is no slice {tag!r}. Give an entry of `result.where`.")
    scores = _OF_TWO_RUNS if len(found["runs"]) == 2 else _OF_ONE_RUN
    return optional("pandas").DataFrame(
        [_cells(it, request.ids) for it in found["rows"]],
        columns=["id", "question", "target", *scores, "cluster", "tags"],
    )
