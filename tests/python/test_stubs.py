"""The stubs that the build writes."""

import ast
import inspect
from pathlib import Path

import noisefloor
import pytest


@pytest.mark.parametrize(
    ("function", "keywords"),
    [
        ("agreement", {"judge_col", "label_col", "rater_col", "labels", "labelled", "scale"}),
        ("compare", {"scan", "earlier", "labelled"}),
        ("summarize", {"scan", "earlier"}),
        ("leaderboard", {"step_col", "ordered"}),
        ("suite", {"step_col", "ordered"}),
        ("gate", {"alarm", "answers_per_question"}),
        ("assert_gate", {"alarm"}),
        ("power", {"earlier"}),
    ],
)
def test_a_stub_lists_the_keywords_of_its_function(function, keywords):
    stubs = ast.parse(Path(noisefloor.__file__).with_name("_commands.pyi").read_text("utf-8"))
    (stub,) = [it for it in stubs.body if getattr(it, "name", None) == function]
    listed = {it.arg for it in stub.args.kwonlyargs}
    assert keywords <= listed
    assert listed == inspect.signature(getattr(noisefloor, function)).parameters.keys() - {
        "sources"
    }
