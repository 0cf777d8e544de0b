"""Gathers the runs, has the core judge them, and gives the status of its verdict."""

import os
from typing import NoReturn

from ..._errors import NoisefloorError
from ..._history import HISTORY_LOCK, read_history, time_now
from ..._json import json_text
from ..._lock import locked
from ..arguments import Call
from ..job import Job, RefusalError
from ..output import Json, say
from ..signals import tidying_up
from .drive import repeat, run_questions
from .progress_file import opened_progress

_RENDERINGS = ["text", "markdown"]


def _refuse(message: str) -> NoReturn:
    raise NoisefloorError("usage", message)


def _print_order(call: Call) -> None:
    """The candidate has not started, so a line that names it may be given as it is."""
    writes = call.given.keys() & {"history", "progress", "output"}
    if not call.runs or call.gated is not None or writes:
        _refuse(
            "--print-order takes a baseline, and only prints: give it no command, and no file to write."
        )
    call.given.pop("tasks_b", None)
    job = Job("gate", call.runs[:1], call.given)
    found = job.ask({**job.request, "runs": [{**it, "side": "a"} for it in job.request["runs"]]})
    if "json" not in call.given and any("\n" in it or "\r" in it for it in found["order"]):
        _refuse("Some ids have several lines. Add --json to list them.")
    job.report({**found, "text": "".join(f"{it}\n" for it in found["order"])})


def _check_usage(call: Call, history: str | None, progress: str | None) -> None:
    has_command = call.gated is not None
    has_baseline = has_command and len(call.runs) == 1 and "until_decided" in call.given
    if (bool(call.runs) == has_command and not has_baseline) or call.gated == []:
        _refuse(
            "Give a run, two runs, or a command after --: one of the three. Only with --until-decided may a command follow a baseline."
        )
    if progress is not None and (not has_baseline or progress == "-"):
        _refuse("--progress names a file, for a command that follows a baseline.")
    if "resume" in call.given and progress is None:
        _refuse("--resume takes the results in a file. Name it with --progress.")
    if has_baseline and history is not None:
        _refuse("--history does not go with stopping one run against another early.")
    if history == "-":
        _refuse("The history needs a file.")
    kept, output = history or progress, call.given.get("output")
    if kept and output and os.path.abspath(kept) == os.path.abspath(output):
        _refuse(f"The {'history' if history else 'progress'} and the Markdown need a file each.")


def _history_at(path: str) -> Json:
    source = read_history(path)
    return {"name": path, "text": source.read(0, source.size).decode(errors="replace")}


def _judge_and_record(job: Job, gathered: Json, history: str) -> Json:
    """A verdict that cannot be added to the history still stands, with a warning."""
    finding = None
    try:
        with tidying_up(), locked(history, HISTORY_LOCK):
            more = {**gathered, "history": _history_at(history), "time": time_now()}
            finding = job.ask_again(job.request_with(more, _RENDERINGS))
            if updated := finding.pop("history", None):
                job.save(history, json_text(updated))
            return finding
    except NoisefloorError as error:
        why = error.message
    except RefusalError as error:
        why = str(error)
    finding = finding or job.ask(job.request_with(gathered, _RENDERINGS))
    fault = f"The verdict is not in the history, {history}. {why}"
    finding["notes"].append({"code": "history_unsaved", "severity": "warning", "message": fault})
    say(fault)
    return finding


def gate(call: Call) -> int:
    given = call.given
    if "print_order" in given:
        _print_order(call)
        return 0
    history, progress = given.pop("history", None), given.pop("progress", None)
    # Whatever can be refused is refused before the first run.
    _check_usage(call, history, progress)
    job = Job("gate", call.runs, given)
    for path in (history, progress, given.get("output")):
        if path is not None:
            job.check_destination(path)
    if history is not None:
        job.ask(job.request_with({"brief": True, "history": _history_at(history)}))

    gathered: Json = {}
    if call.gated and call.runs:
        with opened_progress(progress, call.gated) as file:
            gathered = run_questions(job, call.gated, file)
    elif call.gated:
        gathered = repeat(job, call.gated)
    if history is None:
        finding = job.ask(job.request_with(gathered, _RENDERINGS))
    else:
        finding = _judge_and_record(job, gathered, history)

    markdown = finding["markdown"] if "markdown" in given else finding.pop("markdown")
    # The verdict is out before anything else can fail, unless JSON must be the one object printed.
    if "json" not in given:
        job.report(finding)
    if "output" in given:
        job.save(given["output"], markdown)
    if "json" in given:
        job.report(finding)
    return int(finding["decision"]["status"])
