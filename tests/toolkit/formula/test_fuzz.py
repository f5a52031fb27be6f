import runpy
from pathlib import Path

STUDY = Path(__file__).parents[3] / "studies" / "parser_fuzz.py"


def test_a_short_fuzz_finds_no_fault():
    faults, tally = runpy.run_path(str(STUDY))["study"](size=80, seed=0)
    assert faults == []
    assert tally["expressions read with their value"] > 300
    assert min(tally["damaged texts read"], tally["damaged texts refused"]) > 50
