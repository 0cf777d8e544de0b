"""From a command's arguments to a request, with the core that answers it."""

import errno
import json
import os
import time
from collections.abc import Callable, Sequence
from typing import Any

from .._core import Engine
from .._errors import NoisefloorError, unwritable
from .._export import check_destination, write_export
from .._json import compact_json
from .._keywords import Declaration
from .._record import hashed
from .files import Files
from .flags import flags_of
from .hashes import Hashes
from .output import (
    STDERR,
    Json,
    for_stream,
    print_finding,
    terminal_width,
    well_formed,
    write_stderr,
    write_stdout,
)
from .progress import Progress
from .prompt import ask_user, is_attended, say_flags
from .signals import tidying_up

# The flags that the command line acts on itself. The rest go to the core.
_OWN_FLAGS = ("json", "markdown", "html", "output")
_MOST_DRAWS = 1_000_000
_SLICE_SECONDS = 0.04


class RefusalError(Exception):
    """The core refused the input."""

    def __init__(self, failure: Json) -> None:
        super().__init__(failure["error"]["message"])
        self.failure = failure


class Job:
    def __init__(self, op: str, runs: list[str], given: dict[str, Any]) -> None:
        if "plot" in given:
            raise NoisefloorError(
                "usage",
                "--plot needs the Node program, as the Python one cannot draw. The page saves its charts as SVG: run `noisefloor open`, or open a report that --html has written.",
            )
        self._as_json = "json" in given
        piped = [given.get("html"), given.get("output")].count("-")
        if piped + self._as_json > 1:
            message = "Standard output can take only one thing. Name a file for the rest."
            raise NoisefloorError("usage", message)
        self._is_piped = piped > 0
        self._engine = Engine()
        self._progress = Progress()
        self._files = Files(self._engine, self._progress)
        self._declared = flags_of(op)
        self.options: Json = {
            name: self._option(self._declared[name], value)
            for name, value in given.items()
            if name not in _OWN_FLAGS
        }
        self.request: Json = {
            "op": op,
            "options": self.options,
            "runs": [self._files.run(it) for it in runs],
            "record": self._as_json,
        }
        self._hashes = Hashes(self._files.sources) if self._as_json or "html" in given else None
        if not self._as_json:
            self.request["with"] = ["markdown" if "markdown" in given else "text"]
            if width := terminal_width():
                self.options["width"] = width

    def _option(self, option: Declaration, value: Any) -> Any:
        if option["type"] != "file" or any(value == it["value"] for it in option["choices"]):
            return value
        if option["name"] == "earlier":  # Which may be a folder of runs.
            return self._files.bundle(value)
        source = self._files.source
        return [source(it) for it in value] if isinstance(value, list) else source(value)

    def request_with(self, more: Json, renderings: Sequence[str] = ()) -> Json:
        """The request with further options, and with only these renderings.

        With none it is not for printing, and has no record.
        """
        return {
            **self.request,
            "options": {**self.options, **more},
            "record": self._as_json and bool(renderings),
            "with": list(renderings),
        }

    def _answer(self, request: Json, more: Json) -> Json:
        whole = {**request, "options": {**request["options"], **more}}
        answer: Json = json.loads(self._engine.answer(well_formed(compact_json(whole))))
        return answer

    def ask(self, request: Json, question_in: Callable[[Json], Json | None] | None = None) -> Json:
        """On a terminal it puts a question to the user, whose answer is added to `options`.

        `question_in` finds one in a result that the caller cannot use.
        """
        chosen: Json = {}
        typed: dict[str, str] = {}
        while True:
            answer = self._answer(request, chosen)
            self._progress.clear()
            problem = answer.get("error") or (question_in and question_in(answer))
            if not problem or not self._may_ask(problem):
                break
            choice = ask_user(problem)
            chosen |= choice["options"]
            typed |= choice["typed"]
        if chosen:
            say_flags(typed.values(), [it for it in chosen if it in self.options])
        self.options |= chosen
        if problem:
            raise RefusalError({"error": problem, "notes": []})
        return answer

    def _may_ask(self, problem: Json) -> bool:
        is_question = problem["severity"] == "question" and bool(problem["choices"])
        return is_question and not self._as_json and not self._files.reads_stdin and is_attended()

    def ask_again(self, request: Json) -> Json:
        """For files that have been read before. It puts no question."""
        answer = self._answer(request, {})
        self._progress.clear()
        if "error" in answer:
            raise RefusalError(answer)
        return answer

    def draw(self) -> None:
        """On a terminal, makes a board's draws ahead of its answer, and shows how far they have got."""
        asked = str(self.options.get("draws", self._declared["draws"]["default"]))
        if not os.isatty(STDERR) or not asked.isdecimal() or int(asked) > _MOST_DRAWS:
            return
        stability = {**self.request, "op": "stability", "record": False}
        total, done, step, quickest = int(asked), 0, 10, float("inf")
        while done < total:
            done = min(total, done + step)
            start = time.monotonic()
            if "error" in self._answer(stability, {"draws": done}):
                return
            self._progress.show("Resampling", done / total)
            # Steps grow while they take little longer than the quickest, which is mostly overhead.
            took = time.monotonic() - start
            quickest = min(quickest, took)
            if took - quickest < _SLICE_SECONDS:
                step *= 2

    def check_destination(self, path: str) -> None:
        """Refuses now a path that `save` would refuse later."""
        if path == "-":
            return
        folder = os.path.dirname(path) or "."
        try:
            os.stat(os.path.join(folder, "."))  # fails unless it is a folder
            if not os.access(folder, os.W_OK):
                raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
            check_destination(path, self._files.inputs)
        except OSError as error:
            raise unwritable(path, error) from error

    def save(self, path: str, content: str) -> None:
        """The path "-" is standard output, and the finding then goes to standard error."""
        if path == "-":
            write_stdout(content)
            return
        self.check_destination(path)
        with tidying_up():
            write_export(path, content, self._files.inputs)

    def hashed(self, answer: Json) -> Json:
        """The answer, with the inputs of its record hashed."""
        if self._hashes is None or "record" not in answer:
            return answer
        return {**answer, "record": hashed(answer["record"], self._hashes.of_source)}

    def report(self, finding: Json) -> None:
        if self._is_piped:
            write_stderr(for_stream(STDERR, finding.get("text", "")))
        else:
            print_finding(self.hashed(finding), self._as_json)
