"""The wheel in a fresh environment, outside the checkout, with no Node and no other package."""

import json
import re
import subprocess
import sys
import time
import venv
from importlib.metadata import distribution

import noisefloor
import pytest


@pytest.fixture(scope="module")
def programs(root, tmp_path_factory):
    home = tmp_path_factory.mktemp("environment")
    venv.create(home, with_pip=False)
    (wheel,) = root.glob(f"build/wheel/noisefloor_eval-{noisefloor.__version__}-*.whl")
    pip = [sys.executable, "-m", "pip", "--python", home / "bin/python"]
    subprocess.run([*pip, "install", "-q", "--no-index", wheel], env={}, check=True)
    return home / "bin"


@pytest.fixture
def run(programs, tmp_path):
    """Only the environment's programs, and those in the test's folder, are on the path."""

    def in_folder(*words):
        env = {"PATH": f"{programs}:{tmp_path}"}
        return subprocess.run(
            words, cwd=tmp_path, env=env, capture_output=True, encoding="utf-8", check=False
        )

    return in_folder


def test_the_command_plans_compares_gates_and_writes_a_report(run, tmp_path):
    def answer(line):
        return json.loads(run("noisefloor", *line.split(), "--json").stdout)

    with pytest.raises(FileNotFoundError):
        run("node", "--version")
    (tmp_path / "runs.csv").write_text("id,a,b\nx,0,1\ny,1,1\n")
    assert answer("power --baseline 0.5 --delta 0.03")["questions"] == 4423
    assert answer("compare runs.csv --html report.html")["fixes"] == ["x"]
    assert 'id="core-wasm"' in (tmp_path / "report.html").read_text("utf-8")
    assert answer("gate 20/20 --history history.json")["verdict"] == "pass"


def test_the_module_is_the_command_too(run):
    ended = run("python", "-m", "noisefloor", "gate", "10/20")
    assert (ended.returncode, ended.stdout) == (1, run("noisefloor", "gate", "10/20").stdout)
    assert ended.stdout.startswith("Fail\n")


def test_open_hands_the_packaged_page_to_the_browser_or_says_where_it_is(run, programs, tmp_path):
    found = json.loads(run("noisefloor", "open", "--json").stdout)
    assert [it["code"] for it in found["notes"]] == ["no_browser"]
    assert found["page"] == str(next(programs.parent.glob("lib/*/*/noisefloor/index.html")))
    opener, opened = tmp_path / "xdg-open", tmp_path / "opened"
    opener.write_text('#!/bin/sh\nprintf %s "$1" > opened\n')
    opener.chmod(0o755)
    assert run("noisefloor", "open").stdout.startswith("Opening the page.")
    deadline = time.monotonic() + 60
    while not (opened.exists() and opened.read_text()) and time.monotonic() < deadline:
        time.sleep(0.02)
    assert opened.read_text() == found["page"]


def test_the_library_plans_compares_and_writes_a_report(run):
    script = """
import noisefloor
print(noisefloor.power(baseline=0.5, delta=0.03).questions)
print(noisefloor.compare([1, 0, 0], [1, 1, 0]).report("r.html").stat().st_size > 1e6)
"""
    assert run("python", "-c", script).stdout.splitlines() == ["4423", "True"]


def test_a_file_that_needs_another_package_says_which(run, tmp_path):
    (tmp_path / "a.parquet").write_bytes(b"PAR1\0")
    ended = run("noisefloor", "summarize", "a.parquet")
    assert ended.returncode == 3
    assert ended.stderr == "noisefloor: a.parquet: This needs pyarrow. Run: pip install pyarrow\n"


def test_every_version_is_that_of_package_json(root, run):
    version = json.loads((root / "package.json").read_text("utf-8"))["version"]
    cited = re.findall(r"(?m)^version: (.*)", (root / "CITATION.cff").read_text("utf-8"))
    assert cited == [version]
    assert noisefloor.__version__ == version
    assert distribution("noisefloor-eval").version == version
    assert run("noisefloor", "--version").stdout == f"{version}\n"
