"""Alarms against a reference, and the whole score from a part."""

import json
import random
import subprocess
import sys

import noisefloor
import numpy as np
import pandas as pd
import pytest

IDS = list(range(500, 700))
# Three reruns: 100 questions always pass, 40 pass in two of them, and 60 never do.
RERUNS = np.array(
    [[at < 100 or (at < 140 and (at + run) % 3 > 0) for run in range(3)] for at in range(200)], int
)
REFERENCE = pd.DataFrame(
    [(id, run, RERUNS[at, run]) for at, id in enumerate(IDS) for run in range(3)],
    columns=["id", "repeat", "score"],
)
UNCHANGED = pd.DataFrame({"id": IDS, "score": RERUNS[:, 0]})
BROKEN = UNCHANGED.assign(score=UNCHANGED.score.where(UNCHANGED.id >= 525, 0))


def command(folder, *args):
    """The wheel's own command line, as only that has `import`."""
    words = [sys.executable, "-m", "noisefloor", *map(str, args), "--json"]
    return json.loads(subprocess.run(words, cwd=folder, capture_output=True, check=True).stdout)


def test_an_alarm_passes_an_unchanged_run_and_says_what_it_could_miss():
    result = noisefloor.assert_gate(REFERENCE, UNCHANGED, alarm=True)
    assert (result.rule, result.verdict, result.new_failures) == ("alarm", "pass", [])
    assert 0 < result.unseen_drop < 0.15
    assert "no worse" not in result.sentence


def test_an_alarm_fails_a_broken_run_and_names_what_never_failed_before():
    result = noisefloor.gate(REFERENCE, BROKEN, alarm=True)
    assert not result
    assert (result.verdict, result.new_failures) == ("fail", IDS[:25])
    assert result.to_frame()["verdict"].tolist() == ["fail"]
    arrays = noisefloor.gate(RERUNS, BROKEN.score.to_numpy(), alarm=True)
    assert (arrays.p_value, arrays.new_failures) == (result.p_value, list(range(25)))


def test_an_alarm_takes_a_total_and_holds_it_to_the_summarys_threshold():
    needed = round(200 * noisefloor.summarize(REFERENCE).reruns.threshold)
    assert noisefloor.gate(REFERENCE, f"{needed}/200", alarm=True)
    assert noisefloor.gate(REFERENCE, f"{needed - 1}/200", alarm=True).verdict == "fail"


def test_a_reference_saved_as_counts_is_stable_and_gives_the_same_alarm(tmp_path):
    REFERENCE.to_csv(tmp_path / "reruns.csv", index=False)
    command(tmp_path, "import", "reruns.csv", "--counts", "-o", "one.csv")
    counts = pd.read_csv(tmp_path / "one.csv")
    assert counts["successes"].tolist() == RERUNS.sum(axis=1).tolist()
    assert set(counts["trials"]) == {3}
    REFERENCE.sample(frac=1, random_state=0).to_csv(tmp_path / "reruns.csv", index=False)
    command(tmp_path, "import", "reruns.csv", "--counts", "-o", "other.csv")
    assert (tmp_path / "one.csv").read_text() == (tmp_path / "other.csv").read_text()
    saved = noisefloor.gate(tmp_path / "one.csv", BROKEN, alarm=True)
    assert (saved.verdict, saved.new_failures) == ("fail", IDS[:25])
    assert saved.p_value == pytest.approx(noisefloor.gate(REFERENCE, BROKEN, alarm=True).p_value)


def run_of(skill, seed):
    """Passes what is easier than its skill, give or take. Difficulty does not follow the ids."""
    luck = random.Random(seed)
    scores = [int(at * 37 % 200 / 200 + 0.3 * (luck.random() - 0.5) < skill) for at in range(200)]
    return pd.DataFrame({"id": IDS, "score": scores})


EARLIER_RUNS = {f"m{at}": run_of(0.4 + 0.05 * at, at) for at in range(5)}
EARLIER = pd.concat([it.assign(model=name) for name, it in EARLIER_RUNS.items()])
WHOLE = run_of(0.55, 99)
PART = WHOLE.sample(60, random_state=1)


def as_file(folder):
    EARLIER.to_csv(folder / "earlier.csv", index=False)
    return folder / "earlier.csv"


def as_folder(folder):
    for name, run in EARLIER_RUNS.items():
        run.to_csv(folder / f"{name}.csv", index=False)
    return folder


@pytest.mark.parametrize("earlier", [lambda _: EARLIER, as_file, as_folder])
def test_earlier_runs_give_the_regression_estimate_of_the_whole(earlier, tmp_path):
    whole = noisefloor.summarize(PART, earlier=earlier(tmp_path)).whole
    ease = EARLIER.groupby("id").score.mean()
    slope = np.polyfit(ease[PART.id], PART.score, 1)[0]
    assert whole.mean == pytest.approx(
        PART.score.mean() + slope * (ease.mean() - ease[PART.id].mean())
    )
    assert (whole.questions, whole.run, whole.earlier_runs) == (200, 60, 5)
    assert whole.interval.low < WHOLE.score.mean() < whole.interval.high
    assert whole.worth > 60


def test_a_part_that_is_not_random_gets_no_interval():
    assert noisefloor.summarize(WHOLE.head(60), earlier=EARLIER).whole.interval is None


def test_a_part_to_run_is_drawn_by_its_seed_and_is_taken_for_random(tmp_path):
    def drawn(seed):
        flags = ["--to-run", 60, "--seed", seed, "-o", "part.txt"]
        ids = command(tmp_path, "import", as_file(tmp_path), *flags)["ids"]
        assert (tmp_path / "part.txt").read_text().split() == ids
        return set(map(int, ids))

    part = drawn(1)
    assert len(part) == 60
    assert part < set(IDS)
    assert part == drawn(1) != drawn(2)
    assert noisefloor.summarize(WHOLE[WHOLE.id.isin(part)], earlier=EARLIER).whole.interval
