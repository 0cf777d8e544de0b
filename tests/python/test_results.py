"""Results, errors, gates and long calls."""

import copy
import pickle
import re
import signal
import threading
import traceback

import noisefloor
import numpy as np
import pandas as pd
import pytest

BOARD = {"<b>x</b>": np.arange(90) % 2, "y": np.arange(90) % 3 > 0, "z": np.arange(90) % 9 > 0}


def test_a_result_is_an_object_a_dict_a_frame_and_a_view():
    result = noisefloor.compare([1, 0, 0, 1], [1, 1, 0, 0])
    assert (result.verdict, result.fixes, result["regressions"]) == ("undecided", [1], [3])
    assert result.to_dict()["interval"]["low"] == result.interval.low
    assert pickle.loads(pickle.dumps(result)).p_value == 1
    assert result.to_frame()["interval.high"].tolist() == [result.interval.high]
    assert len(repr(result)) < 120
    assert result.sentence in str(result)
    assert not hasattr(result, "nothing")

    board = noisefloor.leaderboard(BOARD, draws=100)
    assert board.to_frame()["run"].tolist() == ["z", "y", "<b>x</b>"]
    assert "&lt;b&gt;x" in board._repr_html_()
    assert "<b>" not in board._repr_html_()


def test_a_suite_takes_weights_as_a_dict():
    rows = [
        (model, name, id, int(id < passes))
        for model, passes in [("a", 4), ("b", 8)]
        for name, size in [("x", 10), ("y", 40)]
        for id in range(size)
    ]
    result = noisefloor.suite(
        pd.DataFrame(rows, columns=["model", "benchmark", "id", "score"]), weights={"x": 3, "y": 1}
    )
    assert result.to_frame()["mean"].tolist() == pytest.approx([0.8, 0.2, 0.65, 0.4, 0.1, 0.325])


def test_a_plan_is_taken_back_and_made_from_a_pilot():
    plan = noisefloor.power(baseline=0.5, delta=0.03)
    assert noisefloor.power(plan=plan).questions == 4423
    assert noisefloor.power(pilot=(BOARD["y"], BOARD["z"]), delta=0.1).pilot.questions == 90


def test_an_error_has_its_code_and_choices():
    frame = pd.DataFrame({"id": range(9), "f1": np.linspace(0, 1, 9), "em": [0, 1, 1] * 3})
    with pytest.raises(noisefloor.NoisefloorError, match="score_col='em'") as refusal:
        noisefloor.summarize(frame)
    error = pickle.loads(pickle.dumps(refusal.value))
    assert error.code == "choose_column"
    assert noisefloor.summarize(frame, **{error.choices[0]["option"]: "em"}).passed == 6
    with pytest.raises(noisefloor.NoisefloorError, match="margn"):
        noisefloor.compare("1/2", "2/2", margn=0.1)


def test_a_report_keeps_text_as_text_and_spares_its_inputs(tmp_path, monkeypatch):
    table = tmp_path / "runs.csv"
    table.write_text("id,old,</script>\nq1,0,1\nq2,1,1\n")
    result = noisefloor.compare(table)
    path = noisefloor.report(result, tmp_path / "report.html")
    assert noisefloor.compare(path).b.run == "</script>"
    with pytest.raises(noisefloor.NoisefloorError, match="input"):
        result.report(table)
    monkeypatch.setattr("noisefloor._report.PAGE", tmp_path / "index.html")
    with pytest.raises(noisefloor.NoisefloorError, match="built without the page"):
        result.report(path)


def test_one_call_asserts_a_gate():
    assert noisefloor.assert_gate("20/20").verdict == "pass"
    assert noisefloor.assert_gate("18/20", allow_undecided=True).verdict == "undecided"
    for run in ("18/20", "10/20"):
        with pytest.raises(AssertionError) as failure:
            noisefloor.assert_gate(run)
        assert noisefloor.gate(run).sentence in str(failure.value)


def test_a_gate_with_an_open_doubt_is_false_until_a_choice_settles_it():
    scores = np.where(np.arange(100) % 4 == 0, np.nan, 1.0)
    result = noisefloor.gate(scores)
    assert (bool(result), result.verdict, result.decision.provisional) == (
        False,
        "undecided",
        "pass",
    )
    choices = result.decision.doubts[0].choices
    assert [noisefloor.gate(scores, **{it.option: it.value}).verdict for it in choices] == [
        "fail",
        "pass",
    ]


def test_a_gate_refuses_one_path_given_twice(tmp_path):
    path = tmp_path / "run.csv"
    path.write_text("id,score\nx,1\ny,0\n")
    with pytest.raises(noisefloor.NoisefloorError) as refusal:
        noisefloor.gate(path, str(path), no_regressions=True)
    assert refusal.value.code == "same_run"


def test_results_are_fed_until_it_is_decided():
    race = noisefloor.UntilDecided({f"q{at}": 1 for at in range(500)}, margin=0.02)
    with pytest.raises(noisefloor.NoisefloorError, match="no question"):
        race.add("other", 1)
    for question in race:
        race.add(question, True)
    assert (race.verdict, race.result.questions_used, race.result.notes) == ("pass", 288, [])
    assert noisefloor.gate(np.zeros(100), np.ones(8), until_decided=True, order="rows")


def test_failures_that_finish_last_give_no_early_pass():
    baseline = {at: at % 2 for at in range(400)}
    race = noisefloor.UntilDecided(baseline)
    assert race.order == noisefloor.gate(baseline, print_order=True).order
    assert sorted(race.order) == list(baseline)
    steps = [race.add(it, 1) for it in race.order[:200] if it % 4 < 2]
    assert not any(steps)
    assert steps[-1].questions_awaited > 50
    assert (steps[0].questions, steps[0].questions_used) == (1, 1)
    with pytest.raises(TypeError, match="no verdict"):
        noisefloor.assert_gate(baseline, print_order=True)


def test_a_race_takes_another_random_order():
    order = np.random.default_rng(0).permutation(100)
    race = noisefloor.UntilDecided(np.zeros(100), order=order)
    asked = []
    for question in race:
        asked.append(question)
        race.add(question, 1)
    assert (asked, race.verdict) == (list(order[:8]), "pass")
    with pytest.raises(noisefloor.NoisefloorError, match="lacks 1"):
        noisefloor.UntilDecided(np.zeros(100), order=order[1:])
    with pytest.raises(noisefloor.NoisefloorError, match="A set has no order"):
        noisefloor.UntilDecided(np.zeros(100), order=set(order))


def test_a_long_call_lets_other_threads_run_and_can_be_interrupted():
    runs = dict(enumerate(np.random.default_rng(0).random((300, 900))))
    # The timer needs the GIL to send its signal, and the call would otherwise take minutes.
    threading.Timer(0.5, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        noisefloor.leaderboard(runs, draws=1_000_000)
    assert noisefloor.summarize("17/20").passed == 17


COPIES = [copy.copy, copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))]


@pytest.mark.parametrize("copied", COPIES)
def test_a_copy_of_a_gate_is_as_true_as_the_gate(copied):
    for run, options, truth in [
        ("20/20", {}, True),
        ("10/20", {}, False),
        ("18/20", {}, False),
        ("18/20", {"allow_undecided": True}, True),
    ]:
        result = noisefloor.gate(run, **options)
        twin = copied(copied(result))
        assert bool(twin) is truth
        assert (twin, str(twin), repr(twin)) == (result, str(result), repr(result))
        assert twin.markdown == result.markdown


@pytest.mark.parametrize("copied", COPIES)
def test_a_race_is_true_only_once_it_has_passed_and_a_copy_runs_on(copied):
    race = noisefloor.UntilDecided(iter([0.5] * 200))
    for score in (0, 1):
        twin = copied(race)
        assert not twin
        for question in twin:
            twin.add(question, score)
        assert (twin.verdict, bool(copied(twin))) == [("fail", False), ("pass", True)][score]
    assert race.result.questions_used == 0


@pytest.mark.parametrize("copied", COPIES)
def test_only_a_gate_is_true_or_false(copied):
    for result in [
        noisefloor.compare("1/20", "19/20"),
        noisefloor.summarize("1/20"),
        noisefloor.power(baseline=0.5, delta=0.1),
        noisefloor.leaderboard(BOARD, draws=10),
        noisefloor.suite({"x": BOARD, "y": BOARD}),
        noisefloor.read("id,score\nx,1\ny,0\n"),
    ]:
        with pytest.raises(TypeError, match=r"Only a gate.* Test `result\.") as refusal:
            bool(copied(result))
        assert re.search(r"`result\.(\w+)", str(refusal.value))[1] in result


def test_a_copy_writes_a_report_and_a_pickle_says_why_it_cannot(tmp_path):
    result = noisefloor.compare([1, 0], [1, 1])
    assert copy.deepcopy(result).report(tmp_path / "r.html").exists()
    with pytest.raises(noisefloor.NoisefloorError, match="pickle"):
        pickle.loads(pickle.dumps(result)).report(tmp_path / "r.html")


def test_no_control_character_of_a_name_is_printed(tmp_path):
    name = "\x1b[2J\x9b\r\n\x07\u202e"
    runs = {name: np.zeros(30), "b": np.ones(30)}
    shown = [noisefloor.compare(runs), noisefloor.leaderboard(runs, draws=10)]
    assert shown[0].a.run == name
    shown += [shown[0].a, shown[0].sentence, shown[0].markdown]
    for call in [
        lambda: noisefloor.assert_gate(runs, model_a="b", margin=0.1),
        lambda: noisefloor.summarize(tmp_path / name),
        lambda: noisefloor.summarize(pd.DataFrame({"id": [1, 2], f"x{name}x": 0, "b": 1})),
        lambda: noisefloor.summarize("1/2", **{name: 1}),
    ]:
        with pytest.raises((AssertionError, noisefloor.NoisefloorError)) as raised:
            call()
        shown.append("".join(traceback.format_exception(raised.value)))
    for it in shown:
        assert "1b[2J" in str(it).replace("\\", "")
        assert (str(it) + repr(it)).replace("\n", "").isprintable()
