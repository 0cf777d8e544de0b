"""Slices, ledgers and series of checkpoints."""

import pickle

import noisefloor
import numpy as np
import pandas as pd
import pytest

TOPICS = ["algebra", "biology", "chess", "drama"]
A = pd.DataFrame(
    {
        "id": range(1000, 1200),
        "topic": [TOPICS[at % 4] for at in range(200)],
        "region": ["north" if at % 3 else "south" for at in range(200)],
        "score": [int(at % 5 > 0) for at in range(200)],
    }
)
# B is A, but that it fails every question on chess.
B = A.assign(score=A.score.where(A.topic != "chess", 0))
LOST = A.id[(A.topic == "chess") & (A.score == 1)].tolist()


def test_a_scan_finds_the_slice_that_holds_the_loss():
    result = noisefloor.compare(A, B, scan=True)
    first = result.where[0]
    assert (first.column, first.slice, first.questions) == ("topic", "chess", 50)
    assert (first.difference, first.rest) == pytest.approx((-0.8, 0))
    assert first.p_value <= first.p_holm < 0.001
    assert {it.column for it in result.where} == {"topic", "region"}
    assert "chess" in result.sentence


def test_a_slice_opens_its_questions_as_a_frame():
    result = noisefloor.compare(A, B, scan=True)
    ledger = result.ledger(result.where[0])
    assert sorted(ledger["id"]) == A.id[A.topic == "chess"].tolist()
    assert ledger["difference"].tolist() == (ledger["b"] - ledger["a"]).tolist()
    assert ledger["difference"].mean() == pytest.approx(result.where[0].difference)
    assert ledger.equals(result.ledger(result.where[0].tag))
    assert len(result.ledger()) == 200
    assert sorted(result.ledger(show="regressions")["id"]) == LOST


def test_a_ledger_with_no_rows_still_has_its_columns():
    result = noisefloor.compare(A, B)
    assert result.ledger(show="fixes").empty
    assert result.ledger(show="fixes").columns.tolist() == result.ledger().columns.tolist()


def test_a_ledger_has_the_answers_side_by_side():
    def run(answers):
        frame = pd.DataFrame(
            {"id": [1, 2], "question": ["1+1?", "2+2?"], "target": ["two", "four"]}
        )
        return frame.assign(response=answers, score=(frame.target == answers).astype(int))

    ledger = noisefloor.compare(
        run(["two", "four"]), run(["two", "five"]), score_col="score"
    ).ledger(show="regressions")
    columns = ["id", "question", "target", "a", "answer_a", "b", "answer_b"]
    assert ledger[columns].values.tolist() == [[2, "2+2?", "four", 1, "four", 0, "five"]]


def test_a_summarys_ledger_has_one_score_and_an_arrays_ids_are_positions():
    ledger = noisefloor.summarize(np.array([1, 0, 1, 0])).ledger(show="failures")
    assert ledger[["id", "score"]].values.tolist() == [[1, 0], [3, 0]]


@pytest.mark.parametrize("scan", [True, False])
def test_a_slice_that_is_not_there_is_refused(scan):
    with pytest.raises(KeyError, match="opera"):
        noisefloor.compare(A[["id", "score"]], B[["id", "score"]], scan=scan).ledger("opera")
    with pytest.raises(KeyError, match="opera"):
        noisefloor.compare(A, B, scan=scan).ledger("opera")


def test_what_has_no_ledger_says_so():
    pickled = pickle.loads(pickle.dumps(noisefloor.compare(A, B)))
    for result in pickled, noisefloor.power(baseline=0.5, delta=0.1):
        with pytest.raises(noisefloor.NoisefloorError, match="ledger"):
            result.ledger()


def test_checkpoints_keep_their_order_and_only_a_sure_gain_is_a_real_record():
    passes = {1000: 161, 50: 60, 2000: 158, 200: 160}
    frame = pd.DataFrame(
        [(step, at, int(at < count)) for step, count in passes.items() for at in range(200)],
        columns=["tokens_seen", "id", "score"],
    )
    progress = noisefloor.leaderboard(frame, step_col="tokens_seen", draws=100).progress
    assert [(it.step, it.mean) for it in progress.steps] == [
        (step, passes[step] / 200) for step in sorted(passes)
    ]
    names = {it.step: it.run for it in progress.steps}
    assert progress.records == [names[200], names[1000]]
    assert progress.real_records == [names[200]]
    assert (progress.best, progress.no_sure_gain_after) == (names[1000], names[200])


def test_arrays_are_a_series_in_the_order_given():
    runs = {name: np.arange(200) < count for name, count in [("z", 60), ("y", 160), ("x", 150)]}
    progress = noisefloor.leaderboard(runs, ordered=True, draws=100).progress
    assert [it.run for it in progress.steps] == ["z", "y", "x"]
    assert progress.real_records == ["y"]
