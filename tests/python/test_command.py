"""What is peculiar to the Python command. The tests in tests/cli run on it too."""

import json
import os
import signal
import subprocess
import sys

import pytest
from noisefloor._json import json_text

COMMAND = [sys.executable, "-m", "noisefloor"]


def run_after(preparation, *words, cwd=None):
    """Runs the command in a Python that has first run these lines."""
    script = f"{preparation}\nfrom noisefloor._cli.main import main\nraise SystemExit(main())"
    return subprocess.run(
        [sys.executable, "-c", script, *words], cwd=cwd, capture_output=True, text=True, check=False
    )


def test_a_new_row_of_the_cores_tables_is_a_command_or_a_flag():
    # The core has the operation "runs" and its option "each", and offers neither as it stands.
    rows = """
from noisefloor._description import COMMANDS, OPTIONS
COMMANDS["runs"] = {"takes": "<file...>", "summary": "list the runs", "help": ""}
for option in OPTIONS:
    if option["name"] in ("json", "each") and "import" in option["operations"]:
        option.update(operations=["runs"], featured_by=["runs"], offered="as_flag")
"""
    assert "runs <file...>" in run_after(rows, "--help").stdout
    assert "--each" in run_after(rows, "runs", "--help").stdout
    plain, each = (run_after(rows, "runs", "17/20", "--json", *it) for it in ([], ["--each"]))
    assert (plain.returncode, each.returncode) == (0, 0)
    assert json.loads(plain.stdout) != json.loads(each.stdout)


@pytest.mark.parametrize(
    ("raised", "code"), [("MemoryError", "out_of_memory"), ("KeyError", "internal")]
)
def test_a_fault_exits_with_4_and_never_as_a_failed_gate(raised, code):
    fault = f"""
from noisefloor._cli.job import Job
def fail(*_): raise {raised}
Job.ask = fail
"""
    ended = run_after(fault, "gate", "20/20", "--json")
    assert (ended.returncode, ended.stderr) == (4, "")
    assert json.loads(ended.stdout)["error"]["code"] == code


def test_a_signal_during_a_save_leaves_the_earlier_file_and_no_lock(tmp_path):
    words = ["gate", "20/20", "--history", "h.json"]
    assert run_after("", *words, cwd=tmp_path).returncode == 0
    earlier = (tmp_path / "h.json").read_bytes()
    interrupt = "import os, signal; os.fsync = lambda _: signal.raise_signal(signal.SIGTERM)"
    ended = run_after(interrupt, *words, cwd=tmp_path)
    assert (ended.returncode, ended.stderr) == (-signal.SIGTERM, "")
    assert [it.read_bytes() for it in tmp_path.iterdir()] == [earlier]


def test_output_is_utf8_whatever_the_locale_and_the_arguments():
    env = {"LC_ALL": "C", "PYTHONIOENCODING": "ascii"}
    words = ["summarize", "é".encode() + b"\xff=17/20"]
    ended = subprocess.run([*COMMAND, *words], env=env, capture_output=True, check=True)
    assert "é\ufffd passed 17 of 20" in ended.stdout.decode()


def test_pipes_that_do_not_block_lose_nothing():
    (their_input, feed), (drain, their_output) = os.pipe(), os.pipe()
    for descriptor in (their_input, their_output):
        os.set_blocking(descriptor, False)
    words = ["import", "-", "-o", "-"]
    with subprocess.Popen([*COMMAND, *words], stdin=their_input, stdout=their_output) as child:
        for descriptor in (their_input, their_output):
            os.close(descriptor)
        with os.fdopen(feed, "w") as stream:
            stream.write("id,score\n" + "".join(f"q{at},1\n" for at in range(20_000)))
        with os.fdopen(drain) as stream:
            lines = stream.readlines()
    assert (child.returncode, len(lines)) == (0, 20_001)


def test_json_is_spelt_as_node_spells_it():
    numbers = [0.0, -0.0, 1.0, -100.0, 0.1, 1e-5, 1.5e-6, 1e-7, -2.5e-300, 1e16, 1e21, 1.25e50, 7]
    value = {"numbers": numbers, "last": 2.0, "text": ["a 1.0", "é😀\n\x01"], "empty": [[], {}]}
    script = "console.log(JSON.stringify(JSON.parse(process.argv[1]), null, 2))"
    spelt = subprocess.run(
        ["node", "-e", script, json.dumps(value)], capture_output=True, encoding="utf-8", check=True
    )
    assert json_text(value) == spelt.stdout
