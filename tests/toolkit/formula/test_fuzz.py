from tests.studies import parser_fuzz


def test_a_short_fuzz_finds_no_fault():
    faults, tally = parser_fuzz.study(size=80, seed=0)
    assert faults == []
    assert tally["expressions read with their value"] > 300
    assert min(tally["damaged texts read"], tally["damaged texts refused"]) > 50
