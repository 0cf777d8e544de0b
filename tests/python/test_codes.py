"""Errors that only the Python package raises."""

import sys

import noisefloor
import pytest


def test_a_file_that_needs_an_absent_package_says_what_to_install(root, monkeypatch):
    table = root / "tests/fixtures/synthetic.parquet"
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "pyarrow.parquet", None)
        with pytest.raises(noisefloor.NoisefloorError, match=r"pip install pyarrow$") as refusal:
            noisefloor.summarize(table)
    assert refusal.value.code == "missing_package"
    assert refusal.value.file.endswith("synthetic.parquet")
    assert noisefloor.summarize(table).passed == 7


def test_without_pandas_a_result_is_given_but_not_its_frame(monkeypatch):
    monkeypatch.setitem(sys.modules, "pandas", None)
    result = noisefloor.summarize([1, 0, 1, 1])
    assert result.mean == 0.75
    with pytest.raises(noisefloor.NoisefloorError, match="pip install pandas") as refusal:
        result.to_frame()
    assert refusal.value.code == "missing_package"


def test_a_package_without_the_page_refuses_a_report_and_writes_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr("noisefloor._report.PAGE", tmp_path / "index.html")
    with pytest.raises(noisefloor.NoisefloorError) as refusal:
        noisefloor.summarize([1, 0, 1, 1]).report(tmp_path / "report.html")
    assert refusal.value.code == "no_page"
    assert not list(tmp_path.iterdir())
