"""The record of a result, against digests that are taken here."""

import copy
import gzip
import hashlib
import json
import pickle
import re
import struct

import noisefloor
import numpy as np
import pandas as pd
import pytest
from noisefloor._record import with_short_names

TABLE = "id,score\né,1\nq,0\nr,1\n".encode()


def inputs_of(contents):
    return [
        {"name": str(name), "sha256": hashlib.sha256(content).hexdigest()}
        for name, content in contents.items()
    ]


def inputs_in(result):
    return result.to_dict()["record"]["inputs"]


@pytest.fixture
def file(tmp_path):
    (tmp_path / "run.csv").write_bytes(TABLE)
    return tmp_path / "run.csv"


def test_a_file_is_hashed_as_it_is_stored_and_text_as_utf8(tmp_path):
    packed = tmp_path / "a.csv.gz"
    packed.write_bytes(gzip.compress(TABLE))
    result = noisefloor.compare(packed, TABLE.decode(), margin=0.1)
    assert inputs_in(result) == inputs_of({packed: packed.read_bytes(), "B": TABLE})
    assert (result.record.version, result.record.command) == (noisefloor.__version__, "compare")
    assert float(result.record.options.margin) == 0.1


def test_a_frame_is_hashed_as_the_csv_that_was_made_of_it():
    frame = pd.DataFrame({"id": ["é", "q", "r"], "score": [1, 0, 1]})
    result = noisefloor.summarize(frame)
    frame["score"] = 0
    assert inputs_in(result) == inputs_of({"run 1": TABLE.replace(b"\n", b"\r\n")})


@pytest.mark.parametrize("made", [list, np.array, lambda it: np.array(it, np.float32), pd.Series])
def test_scores_are_hashed_as_the_doubles_that_they_were_at_the_call(made):
    scores = made([1.0, 0.0, 1.0])
    result = noisefloor.summarize(scores)
    scores[0] = 0.0
    assert inputs_in(result) == inputs_of({"run 1": struct.pack("=3d", 1, 0, 1)})


@pytest.mark.parametrize(
    "record_of",
    [
        lambda it: it.record,
        lambda it: dict(it)["record"],
        lambda it: it.to_dict()["record"],
        lambda it: copy.deepcopy(it).record,
        lambda it: pickle.loads(pickle.dumps(it)).record,
    ],
)
@pytest.mark.parametrize("call", [noisefloor.summarize, noisefloor.read])
def test_every_way_to_the_record_gives_it_hashed(file, call, record_of):
    assert [dict(it) for it in record_of(call(file))["inputs"]] == inputs_of({file: TABLE})


def test_nothing_is_hashed_until_the_record_is_wanted(file, monkeypatch):
    monkeypatch.delattr(hashlib, "sha256")
    for result in noisefloor.compare(file, TABLE), noisefloor.gate([1, 0, 1], min_rate=0.1):
        assert all([str(result), repr(result), result.markdown, result._repr_html_()])
        assert not result.to_frame().filter(like="record").size
    assert noisefloor.summarize(file).failures == ["q"]


@pytest.mark.parametrize("change", [lambda it: it.write_bytes(TABLE * 2), lambda it: it.unlink()])
def test_a_file_that_changed_before_it_was_hashed_has_no_hash(file, change):
    early, late = noisefloor.summarize(file), noisefloor.summarize(file)
    early.to_dict()
    change(file)
    assert inputs_in(early) == inputs_of({file: TABLE})
    assert inputs_in(late) == [{"name": str(file), "sha256": None}]


def test_results_that_were_fed_one_by_one_are_hashed_and_not_kept():
    race = noisefloor.UntilDecided({f"q{at}": at % 2 for at in range(20)})
    question = next(iter(race))
    line = json.dumps({"question_id": question, "score": 1.0})
    assert inputs_in(race.add(question, 1))[1:] == inputs_of({"the results": line.encode()})


def test_a_history_has_no_record(file, tmp_path):
    result = noisefloor.gate(file, min_rate=0.1, history=tmp_path / "history.json")
    assert inputs_in(result) == inputs_of({file: TABLE})
    assert not re.search("record|sha256", (tmp_path / "history.json").read_text())


def test_a_report_has_the_record_without_its_folders_and_reads_back(file, tmp_path):
    path = noisefloor.summarize(file).report(tmp_path / "report.html")
    saved = re.search(r'id="noisefloor-report">([^<]*)</script></body>', path.read_text())
    record = json.loads(saved[1])["record"]
    assert record["inputs"] == inputs_of({"run.csv": TABLE})
    assert str(tmp_path) not in json.dumps(record)
    assert noisefloor.summarize(path).passed == 2


def test_a_report_keeps_as_much_of_a_path_as_tells_it_from_the_others():
    def record_of(*names):
        return {
            "runs": [{"sources": [*names]}],
            "readings": [],
            "inputs": [{"name": it} for it in names],
        }

    given = record_of("/x/base/0/r.json", "C:/x/new/0/r.json", "../../ann/b.csv", "out/c.csv")
    assert with_short_names(given) == record_of(
        "base/0/r.json", "new/0/r.json", "b.csv", "out/c.csv"
    )
