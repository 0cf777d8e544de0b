"""Judges against people."""

import json

import noisefloor
import pandas as pd
import pytest

# The judge fails 2 of the 31 answers that the person passes, and passes 2 of the other 14.
PERSON = [1] * 31 + [0] * 14
JUDGE = [1] * 29 + [0] * 2 + [1] * 2 + [0] * 12
VERDICTS = pd.DataFrame({"id": range(100, 145), "judge": JUDGE, "human": PERSON})

PERSON_GRADES = [1 + at * 7 % 5 for at in range(60)]
JUDGE_GRADES = [
    min(5, max(1, grade + (0, 1, 0, -1, 0, 2, 0)[at % 7])) for at, grade in enumerate(PERSON_GRADES)
]
GRADES = pd.DataFrame({"id": range(60), "judge": JUDGE_GRADES, "human": PERSON_GRADES})

# From cohen_kappa_score in scikit-learn 1.9.1, the last with weights="quadratic".
KAPPA_OF_VERDICTS = 0.7926267281105991
KAPPA_OF_GRADES_AS_CLASSES = 0.5833333333333333
KAPPA_OF_GRADES = 0.865546218487395

COLUMNS = {"judge_col": "judge", "label_col": "human"}


def written(path, content):
    path.write_text(content)
    return path


def side(name):
    return VERDICTS[["id", name]].rename(columns={name: "score"})


WAYS = {
    "a frame": lambda _: noisefloor.agreement(VERDICTS),
    "a frame with its columns named": lambda _: noisefloor.agreement(VERDICTS, **COLUMNS),
    "records": lambda _: noisefloor.agreement(VERDICTS.to_dict("records")),
    "a dict of lists": lambda _: noisefloor.agreement({"judge": JUDGE, "human": PERSON}),
    "a dict of series": lambda _: noisefloor.agreement(dict(VERDICTS[["judge", "human"]])),
    "a long frame": lambda _: noisefloor.agreement(
        VERDICTS.melt("id", var_name="rater", value_name="score"), rater_col="rater", **COLUMNS
    ),
    "a frame for each": lambda _: noisefloor.agreement(side("judge"), labels=side("human")),
    "a list for each": lambda _: noisefloor.agreement(JUDGE, labels=PERSON),
    "an array for each": lambda _: noisefloor.agreement(
        VERDICTS.judge.to_numpy(), labels=VERDICTS.human.to_numpy()
    ),
    "a series for each": lambda _: noisefloor.agreement(VERDICTS.judge, labels=VERDICTS.human),
    "a file": lambda folder: noisefloor.agreement(
        written(folder / "both.csv", VERDICTS.to_csv(index=False))
    ),
    "a file for each": lambda folder: noisefloor.agreement(
        written(folder / "judge.csv", side("judge").to_csv(index=False)),
        labels=written(folder / "human.csv", side("human").to_csv(index=False)),
    ),
}


@pytest.mark.parametrize("way", WAYS)
def test_verdicts_give_scikit_learns_kappa(way, tmp_path):
    (judge,) = WAYS[way](tmp_path).judges
    assert judge.kappa.value == pytest.approx(KAPPA_OF_VERDICTS, rel=1e-12)
    assert judge.kappa.interval.low < judge.kappa.value < judge.kappa.interval.high
    assert (judge.agreement, judge.true_positive_rate, judge.true_negative_rate) == pytest.approx(
        (41 / 45, 29 / 31, 12 / 14)
    )


def test_grades_take_quadratic_weights_and_classes_none():
    graded = noisefloor.agreement(GRADES)
    assert (graded.scale, graded.levels) == ("grades", [1, 2, 3, 4, 5])
    assert graded.judges[0].kappa.value == pytest.approx(KAPPA_OF_GRADES, rel=1e-12)
    words = dict(enumerate(["cat", "dog", "eel", "fox", "gnu"], 1))
    for classes in (
        noisefloor.agreement(GRADES, scale="classes"),
        noisefloor.agreement(
            GRADES.assign(judge=GRADES.judge.map(words), human=GRADES.human.map(words))
        ),
    ):
        assert classes.scale == "classes"
        assert classes.judges[0].kappa.value == pytest.approx(KAPPA_OF_GRADES_AS_CLASSES, rel=1e-12)


def test_answers_with_no_label_are_left_out():
    unlabelled = pd.DataFrame({"id": range(5), "judge": 1})
    result = noisefloor.agreement(pd.concat([unlabelled, VERDICTS]), labelled="random")
    assert (result.answers, result.labelled) == (50, 45)
    assert result.judges[0].kappa.value == pytest.approx(KAPPA_OF_VERDICTS, rel=1e-12)


def test_several_judges_are_a_frame_with_the_best_first():
    frame = VERDICTS.assign(lenient=1)
    result = noisefloor.agreement(frame, judge_col=["lenient", "judge"], label_col=["human"])
    judges = result.to_frame()
    assert judges["judge"].tolist() == ["judge", "lenient"]
    assert judges["kappa.value"].tolist() == pytest.approx([KAPPA_OF_VERDICTS, 0])
    assert result.sentence in str(result)
    with pytest.raises(TypeError, match="kappa"):
        bool(result)


@pytest.mark.parametrize("way", ["a frame", "records", "a long frame"])
def test_the_ledger_is_the_disagreements_under_their_own_ids(way):
    ledger = WAYS[way](None).ledger().sort_values("id")
    assert ledger["id"].tolist() == [129, 130, 131, 132]
    assert ledger["judges.judge"].tolist() == [0, 0, 1, 1]
    assert ledger["people.human"].tolist() == [1, 1, 0, 0]


@pytest.mark.parametrize(
    "way", ["a dict of lists", "a dict of series", "a list for each", "an array for each"]
)
def test_ratings_with_no_ids_disagree_at_their_positions(way):
    assert sorted(it.id for it in WAYS[way](None).disagreements) == [29, 30, 31, 32]


def test_lists_may_hold_classes_and_lack_labels():
    result = noisefloor.agreement(
        ["cat", "dog", "eel", "dog"], labels=["cat", "eel", "eel", None], labelled="random"
    )
    assert (result.scale, result.answers, result.labelled) == ("classes", 4, 3)
    assert [it.id for it in result.disagreements] == [1]


def test_a_file_gives_the_command_lines_answer(tmp_path, cli, same):
    path = written(tmp_path / "grades.jsonl", "\n".join(map(json.dumps, GRADES.to_dict("records"))))
    assert same(cli("agreement", path), noisefloor.agreement(path).to_dict())
