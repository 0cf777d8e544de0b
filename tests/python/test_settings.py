"""Readings, settings files and reports as inputs."""

import noisefloor
import pytest

RIVALS = "id,correct,success\nw,1,1\nx,0,1\ny,0,1\nz,0,0\n"


def test_a_reading_is_saved_once_it_is_settled(tmp_path):
    table, settings = tmp_path / "a.csv", tmp_path / "noisefloor.toml"
    table.write_text(RIVALS)
    assert not noisefloor.read(table).settled
    assert "score_col='success'" in str(noisefloor.read(table))
    with pytest.raises(noisefloor.NoisefloorError) as asked:
        noisefloor.read(table, output=settings)
    assert not settings.exists()
    choice = next(it for it in asked.value.choices if it["options"]["score_col"] == "success")
    noisefloor.read(table, output=settings, **choice["options"])
    assert noisefloor.summarize(table, settings=settings).mean == 0.75
    assert noisefloor.summarize(table, settings=settings, score_col="correct").mean == 0.25
    with pytest.raises(noisefloor.NoisefloorError, match="one of the inputs"):
        noisefloor.read(table, output=table, score_col="success")


def test_settings_serve_arrays_and_name_their_faults():
    assert noisefloor.compare([1, 0], [1, 1], settings="version = 1\nalpha = 0.2\n").alpha == 0.2
    with pytest.raises(noisefloor.NoisefloorError, match="settings:2: There is no option"):
        noisefloor.summarize("3/4", settings="version = 1\nalfa = 0.2\n")


def test_an_error_spells_out_every_option_of_a_choice():
    choice = {"label": "3 of 4", "options": {"score_col": "label", "percentages": True}}
    error = noisefloor.NoisefloorError("choose_column", "Which?", {"choices": [choice]})
    assert str(error).endswith("score_col='label', percentages=True  # 3 of 4")


def test_a_packed_report_reads_back(tmp_path, cli):
    rows = [f"m{at % 2},b{at // 2 % 3},é😀{at // 2},{int(at * 7 % 11 < 5)}" for at in range(40_000)]
    table, page = tmp_path / "all.csv", tmp_path / "r.html"
    table.write_text("model,benchmark,id,score\n" + "\n".join(rows), "utf-8")
    expected = cli("suite", table, "--html", page)
    assert noisefloor.suite(page).sentence == expected["sentence"]
    pair = noisefloor.compare(page)
    assert pair.fixes == noisefloor.compare(table).fixes
