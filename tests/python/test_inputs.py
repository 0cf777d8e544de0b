"""Every kind of input gives the answer that the command line gives."""

import gzip
import os
import struct
import zipfile
import zlib
from pathlib import Path

import noisefloor
import numpy as np
import pandas as pd
import pytest
import zstandard

# A table of 374 passed by both, 14 by A alone, 22 by B alone and 90 by neither.
A = [1] * 388 + [0] * 112
B = [1] * 374 + [0] * 14 + [1] * 22 + [0] * 90
IDS = [f"q{at}" for at in range(500)]
WIDE = pd.DataFrame({"id": IDS, "old": A, "new": B})


def check(result):
    assert result.table.to_dict() == {"both": 374, "a_only": 14, "b_only": 22, "neither": 90}
    assert result.p_value == pytest.approx(0.242985, abs=1e-6)


@pytest.mark.parametrize(
    "form",
    [
        list,
        np.array,
        pd.Series,
        lambda it: np.array(it, bool),
        lambda it: np.repeat(np.float32(it), 2)[::2],
        lambda it: [np.bool_(score) for score in it],
        lambda it: pd.Series(it, dtype="boolean"),
        lambda it: dict(zip(IDS, it, strict=True)),
        lambda it: pd.Series(it, IDS).sample(frac=1, random_state=sum(it)),
        lambda it: [
            {"id": id, "score": np.int64(score)} for id, score in zip(IDS, it, strict=True)
        ],
        lambda it: pd.DataFrame({"task_id": IDS, "resolved": np.bool_(it)}).iloc[::-1],
    ],
)
def test_two_runs_in_any_form(form):
    check(noisefloor.compare(form(A), form(B)))


def test_both_runs_in_one_value():
    long = WIDE.melt("id", var_name="model", value_name="score")
    for both in [
        WIDE,
        WIDE.set_index("id"),
        long,
        WIDE.to_csv(index=False),
        {"old": np.array(A), "new": np.array(B)},
        {"old": A, "new": B},
    ]:
        result = noisefloor.compare(both)
        check(result)
        assert result.b.run == "new"


def test_lists_of_ids_and_counts():
    passed = [[id for id, score in zip(IDS, run, strict=True) if score] for run in (A, B)]
    check(noisefloor.compare(*passed, total=500))
    check(noisefloor.compare(*map(set, passed), tasks=IDS))
    assert noisefloor.compare("15/20", "17/20").p_value == pytest.approx(0.694765, abs=1e-6)


def test_arrays_hold_repeats_and_gaps():
    a = [[1, 1, 0], [1, 1, 1], [0, 0, 0], [0, 1, 0], [1, 1, 1], [0, 0, 0]]
    b = np.array([[1, 1, 1], [1, 0, 1], [1, 1, 1], [1, 1, 0], [1, 1, 1], [0, 0, 0]])
    assert noisefloor.compare(a, b).readings.reruns.p_value == pytest.approx(0.141113, abs=1e-6)
    for gaps in [[1, None, 0, float("nan")], np.ma.array([1, 1, 0, 1], mask=[0, 1, 0, 1])]:
        assert noisefloor.summarize(gaps).questions == 2
        assert noisefloor.summarize(gaps, missing="fail").mean == 0.25


@pytest.mark.parametrize(
    ("runs", "code"),
    [
        (([1, 0, 1], [1, 0]), "totals_differ"),
        (([1, 0], {"q1": 1, "q2": 0}), "missing_id"),
        (([1, 0], [1, float("inf")]), "bad_score"),
        (([0.5, 0.9], [50, 90]), "scales_differ"),
        ((np.array([]), np.array([])), "no_scores"),
        (([], []), "no_scores"),
        ((list(enumerate(A)), list(enumerate(B))), "ambiguous_list"),
        ((["pass"] * 3, ["pass", "fail", "fail"]), "scores_without_ids"),
        (("no-such-file.csv", "15/20"), "unreadable"),
    ],
)
def test_bad_input_is_refused(runs, code):
    with pytest.raises(noisefloor.NoisefloorError) as refusal:
        noisefloor.compare(*runs)
    assert refusal.value.code == code


def test_containers(tmp_path):
    text = WIDE.to_csv(index=False)
    (tmp_path / "a.csv.gz").write_bytes(gzip.compress(text.encode()))
    (tmp_path / "a.txt").write_text(text, "utf-16")
    WIDE.to_parquet(tmp_path / "a.parquet")
    WIDE.to_excel(tmp_path / "a.xlsx", index=False)
    with zipfile.ZipFile(tmp_path / "a.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("out/a.csv", text)
    for path in list(tmp_path.iterdir()):
        check(noisefloor.compare(path))
        if path.suffix != ".txt":
            path.write_bytes(path.read_bytes()[:-40])
            with pytest.raises(noisefloor.NoisefloorError, match="cut short"):
                noisefloor.compare(path)


def test_a_zip_member_packed_with_zstandard(tmp_path):
    text = WIDE.to_csv(index=False).encode()
    path = tmp_path / "a.zip"
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("a.csv", zstandard.compress(text[:999]) + zstandard.compress(text[999:]))
    packed = bytearray(path.read_bytes())
    for method in (8, packed.rindex(b"PK\1\2") + 10):
        struct.pack_into("<H", packed, method, 93)
        struct.pack_into("<I", packed, method + 6, zlib.crc32(text))
        struct.pack_into("<I", packed, method + 14, len(text))
    path.write_bytes(packed)
    check(noisefloor.compare(str(path)))


def test_folders_of_logs(root, cli, same):
    runs = [root / f"tests/fixtures/lm-eval/two-models/acme__{name}" for name in ("base", "tuned")]
    assert same(cli("compare", *runs), noisefloor.compare(*runs).to_dict())


@pytest.mark.skipif("NOISEFLOOR_SAMPLES" not in os.environ, reason="There are no real files.")
def test_real_packed_files(cli, same):
    paths = [
        it
        for it in Path(os.environ["NOISEFLOOR_SAMPLES"]).rglob("*")
        if it.suffix in (".eval", ".xlsx", ".parquet", ".gz", ".zip")
    ]
    assert paths
    for path in paths:
        expected = cli("summarize", path)
        try:
            found = noisefloor.summarize(path).to_dict()
        except noisefloor.NoisefloorError as error:
            found = {"error": {"code": error.code}}
        assert found.get("error", {}).get("code") == expected.get("error", {}).get("code"), path
        assert "error" in found or same(expected["readings"], found["readings"]), path


def test_what_pandas_makes_of_a_long_table():
    long = WIDE.melt("id", var_name="model", value_name="score")
    old_first = {"model_a": "old"}
    check(noisefloor.compare(long.groupby(["id", "model"]).score.mean(), **old_first))
    seeds = long.assign(seed=0).pivot(index="id", columns=["model", "seed"], values="score")
    check(noisefloor.compare(seeds, **old_first))
    check(noisefloor.compare(pd.DataFrame(np.c_[A, B])))
    check(noisefloor.compare(pd.DataFrame({"score": A}), pd.DataFrame({"score": B})))
    check(noisefloor.compare(pd.Series(A), pd.Series(B).iloc[::-1]))
    check(noisefloor.compare(pd.Series(A, dtype=object), iter(B)))
    check(noisefloor.compare(WIDE[WIDE.old == 1].id, WIDE[WIDE.new == 1].id, total=500))
    check(
        noisefloor.compare(
            pd.DataFrame({"id": range(500), "score": A}),
            pd.DataFrame({"id": np.arange(500.0), "score": B}),
        )
    )


def test_a_gate_asks_when_sorting_has_put_the_candidate_first():
    long = WIDE.assign(new=0).melt("id", var_name="model", value_name="score")
    for sorted_runs in [
        long.sort_values("model"),
        long.pivot(index="id", columns="model", values="score"),
        dict(tuple(long.groupby("model"))),
        {"new": np.zeros(500), "old": np.array(A)},
    ]:
        with pytest.raises(noisefloor.NoisefloorError) as refusal:
            noisefloor.gate(sorted_runs, margin=0.02)
        assert refusal.value.code == "choose_run"
        result = noisefloor.gate(sorted_runs, margin=0.02, model_a="old")
        assert result.verdict == "fail"
        assert not result


def test_a_series_called_loss_is_better_low():
    for index in (None, IDS):
        runs = [pd.Series(it * 250, index, name="loss") for it in ([0.1, 0.2], [0.4, 0.6])]
        assert noisefloor.compare(*runs).verdict == "a_better"


def test_dicts_of_counts_and_of_benchmarks():
    assert noisefloor.compare({"x": "15/20", "y": "17/20"}).b.run == "y"
    runs = {
        "old": {"x": np.array(A), "y": np.zeros(10)},
        "new": {"x": np.array(B), "y": np.ones(10)},
    }
    assert noisefloor.suite(runs).runs[0].mean == pytest.approx((396 / 500 + 1) / 2)


def test_an_early_gate_on_arrays_takes_no_notice_of_their_order():
    assert noisefloor.gate([0, 1] * 100, [1] * 30 + [0] * 170, until_decided=True).verdict == "fail"
    race = noisefloor.UntilDecided(np.zeros(50))
    for question in race:
        race.add(question, np.ones(50)[question])
    assert race.result.questions_used == 8
