"""The commands, as functions. The build writes out their keywords in _commands.pyi."""

import inspect
import json
import warnings
from collections.abc import Callable, Iterator
from os import PathLike
from pathlib import Path
from typing import Any, TypeVar

from ._cells import plain, spelt
from ._description import OPTIONS
from ._errors import NoisefloorError, printable
from ._export import check_destination, write_export
from ._history import HISTORY_LOCK, read_history, time_now
from ._json import json_text
from ._keywords import help_of, keywords_of, type_of
from ._lock import locked
from ._request import Request, names_a_file
from ._results import Result, Step, progress_of
from ._values import simplest

Run = Any
_Function = TypeVar("_Function", bound=Callable[..., Any])


def _takes(op: str) -> Callable[[_Function], _Function]:
    """Puts an operation's options in a function's signature and docstring."""

    def declare(function: _Function) -> _Function:
        signature = inspect.signature(function)
        options = keywords_of(OPTIONS, op)
        keywords = [
            inspect.Parameter(
                it["name"], inspect.Parameter.KEYWORD_ONLY, default=None, annotation=type_of(it)
            )
            for it in options
        ]
        own = list(signature.parameters.values())[:-1]
        function.__dict__["__signature__"] = signature.replace(parameters=own + keywords)
        function.__doc__ = f"{inspect.getdoc(function)}\n\n" + "\n".join(map(help_of, options))
        return function

    return declare


@_takes("power")
def power(*sources: Run, pilot: Run = None, **options: Any) -> Result:
    """Plans a benchmark. A pilot is runs A and B, or one source with both."""
    is_pair = isinstance(pilot, list | tuple) and len(pilot) <= 2
    given = () if pilot is None else pilot if is_pair else [pilot]
    return Result(Request("power", [*sources, *given], options))


@_takes("summarize")
def summarize(*sources: Run, **options: Any) -> Result:
    """Gives one run's score, with its interval."""
    return Result(Request("summarize", sources, options))


@_takes("compare")
def compare(*sources: Run, **options: Any) -> Result:
    """Says whether B really beats A. Give A and B, one source with both, or counts of games."""
    return Result(Request("compare", sources, options))


@_takes("suite")
def suite(*sources: Run, **options: Any) -> Result:
    """Gives runs by benchmarks, with a weighted average and gaps against a baseline."""
    return Result(Request("suite", sources, options))


@_takes("leaderboard")
def leaderboard(*sources: Run, **options: Any) -> Result:
    """Ranks all the runs, and shows which ranks are real."""
    return Result(Request("leaderboard", sources, options))


@_takes("agreement")
def agreement(*sources: Run, **options: Any) -> Result:
    """Says how far judges agree with people. Give one table with both, or a source for each."""
    return Result(Request("agreement", sources, options))


@_takes("read")
def read(*sources: Run, output: str | PathLike[str] | None = None, **options: Any) -> Result:
    """Shows how files are read, or could be. With `output`, saves that as a settings file."""
    request = Request("read", sources, options)
    result = Result(request)
    if output is not None:
        if result.settings is None:
            asked = result.question.to_dict()
            raise NoisefloorError(asked["code"], asked["message"], asked)
        write_export(output, result.settings, request.paths)
    return result


@_takes("gate")
def gate(*sources: Run, **options: Any) -> Result:
    """Judges one run by its score, B against A, or either by a policy of several rules."""
    if not sources:
        raise TypeError("A gate needs a run, or two.")
    if not names_a_file(options.get("history")):
        return Result(Request("gate", sources, options))
    path = Path(options.pop("history"))
    return _add_to_history(Request("gate", sources, options), path, options.get("time"))


def _add_to_history(request: Request, path: Path, time: str | None) -> Result:
    """Judges with the history in view, and saves it. A verdict that cannot be saved still stands."""
    check_destination(path, request.paths)
    # The runs are read, and whatever can be refused is refused, before other gates are kept waiting.
    request.ask(brief=True, history=request.open(read_history(path)))
    result = None
    try:
        with locked(path, HISTORY_LOCK):
            history = request.open(read_history(path))
            result = Result(request, history=history, **({} if time else {"time": time_now()}))
            write_export(path, json_text(result["history"].to_dict()), request.paths)
    except NoisefloorError as error:
        result = Result(request) if result is None else result
        fault = printable(f"The verdict is not in the history, {path}. {error.message}")
        result._warn("history_unsaved", fault)
        warnings.warn(fault, RuntimeWarning, stacklevel=3)
    return result


@_takes("gate")
def assert_gate(*sources: Run, **options: Any) -> Result:
    """Raises AssertionError, with the gate's sentence, unless the gate passes."""
    __tracebackhide__ = True
    result = gate(*sources, **options)
    if not result:
        raise AssertionError(str(result))
    return result


class UntilDecided:
    """A candidate's results, fed one by one and judged against a finished baseline.

    Iterating gives the questions to run, one at a time, until it is decided. For parallel workers,
    launch them in `order`, and add the results as they finish. Like a gate, it is true only if it
    passes.
    """

    @_takes("gate")
    def __init__(self, baseline: Run, **options: Any) -> None:
        """Reads the baseline."""
        if isinstance(options.get("order"), Iterator):
            options["order"] = list(options["order"])
        self._given = ([simplest(baseline)], {**options, "until_decided": True})
        self._lines: list[str] = []
        self._request: Request | None = None
        self._start()

    def _start(self) -> Request:
        """Hands the core the baseline and the results so far, unless it has them."""
        if self._request is None:
            request = Request("gate", *self._given)
            fields = request.ask(op="advance", progress=progress_of(self._lines))
            self.result: Result = Step(request, fields, self._lines)
            self._request = request
        return self._request

    def __getstate__(self) -> dict[str, Any]:
        """A copy reads the baseline again when it is next given a result."""
        return {**vars(self), "_request": None, "_lines": list(self._lines)}

    def __bool__(self) -> bool:
        return bool(self.result)

    def __str__(self) -> str:
        return str(self.result)

    def __repr__(self) -> str:
        return repr(self.result)

    def add(self, question: Any, score: float) -> Result:
        """Takes one result, and gives the gate as it then stands. One that is refused is not kept."""
        if plain(score) is None:
            raise NoisefloorError(
                "bad_score",
                f"{question!r} needs a score. If it could not be run, give it the worst.",
            )
        line = json.dumps({"question_id": spelt(question), "score": float(score)})
        request = self._start()
        # After an interruption the core may or may not have this result, so it would start afresh.
        self._request = None
        try:
            fields = request.advance(line)
        except NoisefloorError as error:
            self._request = None if error.code == "out_of_memory" else request
            raise
        self._lines.append(line)
        self.result = Step(request, fields, self._lines)
        self._request = request
        return self.result

    @property
    def order(self) -> list[Any]:
        """All of the baseline's questions, in the order in which to launch them."""
        return list(Result(self._start(), print_order=True).order)

    @property
    def verdict(self) -> str:
        """Says "pass", "fail" or "undecided"."""
        return str(self.result.verdict)

    def __iter__(self) -> Iterator[Any]:
        while (question := self.result.next_question) is not None:
            yield question
            if self.result.next_question == question:
                raise RuntimeError(
                    f"Add the result of {question!r} before taking the next question."
                )
