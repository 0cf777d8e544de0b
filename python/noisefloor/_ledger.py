"""A summary's or a comparison's questions, as a frame."""

from typing import Any

from ._containers import optional
from ._request import Json, Request


def _row(row: Json) -> Json:
    sides = ["a", "b"] if len(row["runs"]) == 2 else [""]
    words = row["evidence"]
    found = {"id": row["id"], "question": words["question"], "target": words["target"]}
    for side, run, answers in zip(sides, row["runs"], words["answers"], strict=True):
        found[side or "score"] = run["mean"]
        found[f"answer_{side}".rstrip("_")] = answers[0] if len(answers) == 1 else answers
    if len(sides) == 2:
        found |= {"difference": row["difference"], "change": row["change"]}
    return {**found, "cluster": row["cluster"], "tags": row["tags"]}


def ledger_frame(request: Request, tag: str | None, show: str) -> Any:
    """A row for each question, with every run's score and its answer in words."""
    found = request.ask(op="ledger", with_tag=tag, show=show, with_texts=True)
    if tag is not None and found["filters"]["tags"] and tag not in found["filters"]["tags"]:
        raise KeyError(f"There is no slice {tag!r}. Give an entry of `result.where`.")
    rows = [_row(it) for it in found["rows"]]
    ids = request.ids.restore({"failures": [it["id"] for it in rows]})["failures"]
    return optional("pandas").DataFrame(
        [{**it, "id": own} for it, own in zip(rows, ids, strict=True)]
    )
