"""The wheel as a whole: its core and its types. tests/docs.test.ts runs the manual's examples."""

import inspect
import json
import os
import subprocess
import sys
from pathlib import Path

import noisefloor
from noisefloor._core import Engine


def test_the_vectors_replay(root, same):
    vectors = [
        json.loads(line)
        for path in root.glob("test-vectors/*.jsonl")
        for line in path.read_bytes().splitlines()
    ]
    assert len(vectors) > 300
    wrong = [
        it["request"]
        for it in vectors
        if not same(it["result"], json.loads(Engine().answer(json.dumps(it["request"]))))
    ]
    assert wrong == []
    assert not same({"se": 1.0}, {"se": 1 + 1e-11})


def test_keywords_have_signatures_help_and_stubs(tmp_path):
    assert "margin" in inspect.signature(noisefloor.compare).parameters
    assert "margin: a gap too small to matter" in noisefloor.compare.__doc__
    (tmp_path / "use.py").write_text(
        "import noisefloor\nnoisefloor.compare('a', 'b', margin=0.02, scope='seeds')\nnoisefloor.compare('a', 'b', margn=0.02)\nnoisefloor.gate('a', scope='moons')\n"
    )
    env = {**os.environ, "PYTHONPATH": str(Path(noisefloor.__file__).parents[1])}
    found = subprocess.run(
        [sys.executable, "-m", "mypy", "--strict", "use.py"],
        cwd=tmp_path,
        env=env,
        capture_output=True,
        text=True,
        check=False,
    ).stdout
    assert [line.split(":")[1] for line in found.splitlines() if ": error:" in line] == ["3", "4"]
