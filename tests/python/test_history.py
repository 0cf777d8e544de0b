"""A gate's history, which Python and the command line keep together."""

import json
import os
import threading
from concurrent.futures import ThreadPoolExecutor

import noisefloor
import pytest


def entries(path):
    return json.loads(path.read_text("utf-8"))["entries"]


def test_both_hosts_add_to_one_file_and_write_it_alike(tmp_path, cli):
    path = tmp_path / "history.json"
    result = noisefloor.gate("20/20", history=path)
    assert result.sentence in str(result)
    assert result.markdown
    first = path.read_text()
    cli("gate", "19/20", "--history", path)
    assert path.read_text().startswith(first.partition("\n    }")[0])
    with pytest.raises(AssertionError):
        noisefloor.assert_gate("5/20", history=str(path), time="noon")
    assert [it["passed"] for it in entries(path)] == [20, 19, 5]
    assert [len(it["time"]) for it in entries(path)] == [20, 20, 4]
    assert (list(tmp_path.iterdir()), path.stat().st_mode & 0o777) == ([path], 0o600)


def test_gates_take_turns(tmp_path, cli):
    path = tmp_path / "history.json"
    with ThreadPoolExecutor(10) as pool:
        jobs = [pool.submit(cli, "gate", f"{at}/20", "--history", path) for at in range(2)]
        jobs += [pool.submit(noisefloor.gate, f"{at}/20", history=path) for at in range(2, 10)]
    assert all(job.result()["verdict"] == "fail" for job in jobs)
    assert sorted(it["passed"] for it in entries(path)) == list(range(10))


def test_a_live_lock_is_waited_for_and_a_stale_one_is_taken_over(tmp_path):
    path, lock = tmp_path / "h.json", tmp_path / "h.json.lock"
    lock.mkdir()
    was_written = []
    threading.Timer(0.3, lambda: (was_written.append(path.exists()), lock.rmdir())).start()
    noisefloor.gate("20/20", history=path)
    assert was_written == [False]
    lock.mkdir()
    os.utime(lock, (0, 0))
    noisefloor.gate("20/20", history=path)
    assert (len(entries(path)), lock.exists()) == (2, False)


def test_what_is_no_history_is_refused_and_left_as_it_is(tmp_path):
    run, other, link = tmp_path / "run.csv", tmp_path / "other.json", tmp_path / "link.json"
    run.write_text("id,score\nx,1\ny,0\n")
    other.write_text("[1]")
    link.symlink_to(tmp_path / "absent.json")
    for path in (run, link, tmp_path, tmp_path / "absent/h.json", other):
        with pytest.raises(noisefloor.NoisefloorError) as refusal:
            noisefloor.gate(run, history=path)
        assert refusal.value.code == ("not_a_history" if path == other else "unsafe_output")
    assert (other.read_text(), len(list(tmp_path.iterdir()))) == ("[1]", 3)


def test_a_verdict_stands_if_it_cannot_be_saved(tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    path = tmp_path / "h\x1b.json"
    noisefloor.gate("19/20", history=path)
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.warns(RuntimeWarning, match=r"h\\u001b.json. It cannot be written: no space"):
        result = noisefloor.gate("20/20", history=path)
    assert result
    assert result.notes[-1].code == "history_unsaved"
    assert "not in the history" in str(result)
    assert (len(entries(path)), len(list(tmp_path.iterdir()))) == (1, 1)
