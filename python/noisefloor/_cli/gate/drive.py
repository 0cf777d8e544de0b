"""Runs a gated command for as long as the core wants, or until we are interrupted."""

from ..job import Job
from ..output import Json, say
from ..signals import Interruption
from .child import run_once
from .progress_file import ProgressFile


def repeat(job: Job, command: list[str]) -> Json:
    """Runs one command over and over. Gives the options that tell the core how it went."""
    tally = {"passed": 0, "failed": 0, "timed_out": 0, "signalled": 0}
    stop = Interruption()
    while not stop.has_come:
        so_far = job.ask_again(job.request_with({**tally, "brief": True}))
        if not so_far["run_again"]:
            break
        run = sum(tally.values()) + 1
        ending = run_once(command, {"NOISEFLOOR_RUN": str(run)}, so_far["timeout"], stop)
        if not ending:
            break
        tally[ending.kind] += 1
        planned = so_far["tally"]["planned"]
        say(f"Run {run} of {planned} {ending.words} ({tally['passed']} passed so far)")
    return {**tally, "interrupted": stop.has_come}


def run_questions(job: Job, command: list[str], file: ProgressFile) -> Json:
    """Runs the command on one of the baseline's questions at a time, and adds each result to `file`.

    Gives the options that tell the core how it went.
    """

    def so_far(resumed: int) -> Json:
        progress = {"name": file.path or "the progress", "text": file.text}
        return {"progress": progress, "by_status": True, "resumed": resumed}

    def start(resumed: int) -> Json:
        return job.ask({**job.request_with({**so_far(resumed), "brief": True}), "op": "advance"})

    found = start(0)
    resumed = found["questions"]
    if found.get("last_line_cut"):
        file.drop_last_line()
    if resumed > 0 and found["run_again"]:
        advice = "For a new candidate, delete that file."
        say(f"Resuming after result {resumed} in {file.path}. {advice}")
    step = start(resumed)
    timeout = step["timeout"]
    stop = Interruption()
    while (question := step["next_question"]) and not stop.has_come:
        run, to_go = step["questions"] + 1, (step.get("more") or {}).get("count")
        variables = {"NOISEFLOOR_RUN": str(run), "NOISEFLOOR_QUESTION": question}
        # The id is never taken for the program.
        words = [command[0], *(it.replace("{question}", question) for it in command[1:])]
        ending = run_once(words, variables, timeout, stop)
        if not ending:
            break
        result = file.add(question, int(ending.kind == "passed"))
        step = job.ask_again({"op": "advance", "options": {"result": result}})
        say(f"{question} {ending.words} ({run} run{f', about {to_go} to go' if to_go else ''})")
    if stop.has_come and file.path:
        say("Interrupted. The same command resumes it.")
    elif stop.has_come:
        say("Interrupted. With --progress FILE, it could be resumed.")
    return {**so_far(resumed), "interrupted": stop.has_come}
