import json
import shlex
import subprocess
import sys

import pytest


def test_verify_writes_a_folder_whose_command_reproduces_it(command, tmp_path):
    done = command(
        "verify", "minimax.kl-joint", "online.norm-bound-as-printed", "--json", "--seed", 3
    )
    results, out = json.loads(done.stdout), tmp_path / "boundlab-results"
    assert (done.returncode, results["format"], results["seed"]) == (0, 1, 3)
    assert results == json.loads((out / "results.json").read_text("utf-8"))
    proved, refuted = results["claims"]
    assert (proved["verdict"], refuted["verdict"]) == ("proved", "refuted")
    assert {item["kind"] for item in proved["evidence"]} == {"proof", "simulation"}
    assert proved["figures"]
    assert all((out / path).is_file() for path in proved["figures"] + proved["data"])
    again = command(*shlex.split(refuted["command"])[1:], "--json")
    assert json.loads(again.stdout)["claims"] == [refuted]


def test_set_reads_values_as_people_type_them(command, user_file):
    done = command("check", user_file(), "--set", " n = 2^3, 1e1 ,", "--json")
    [claim] = json.loads(done.stdout)["claims"]
    assert [cell["settings"] for cell in claim["evidence"][0]["cells"]] == [{"n": 8}, {"n": 10}]


@pytest.mark.parametrize(
    ("words", "status", "shown"),
    [
        (["1 + x <= exp(x)"], 0, "Verdict: proved"),
        (["-p*log(p) <= 1/e", "--given", "p > 0"], 0, "Verdict: proved"),
        (["n*(n-1) >= 0"], 1, "Verdict: refuted"),
        (["n*(n-1) >= 0", "--integer", "n"], 0, "Verdict: proved"),
    ],
)
def test_check_a_statement(command, words, status, shown):
    done = command("check", *words)
    assert (done.returncode, shown in done.stdout) == (status, True)


def test_a_users_false_claim_fails_and_an_unmeasured_one_is_inconclusive(command, user_file):
    assert command("check", user_file('lone = Claim("lone", "", E(x) <= 1)')).returncode == 3
    assert command("check", user_file('false = Claim("false", "", n**2 <= 9)')).returncode == 1


def test_list_show_and_eval(command):
    listed = {claim["id"] for claim in json.loads(command("list", "--json").stdout)}
    assert listed <= set(command("list").stdout.split())
    assert "Erratum" in command("show", "online.norm-bound-as-printed").stdout
    assert (
        "= 1.7\n"
        in command("eval", "quantization.linder", "M=1", "k", "=", "2", "d=2", "n=4·10²").stdout
    )


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["verify", "minimax.kl-jiont"], "minimax.kl-joint"),
        (["show", "zador"], "quantization.zador"),
        (["show", "online.*"], "name one"),
        (["eval", "minimax.kl-joint", "s=1", "α=2"], "alpha <= 1"),
        (["eval", "minimax.kl-joint", "s"], "NAME=VALUE"),
        (["verify", "minimax.kl-joint", "--set", "alpha=2"], "alpha <= 1"),
        (["verify", "quantization.linder", "--set", "n=1,000"], "ambiguous"),
        (["verify", "quantization.linder", "--set", "nn=5"], "no nn"),
        (["verify", "quantization.linder", "--replay", "9999:0"], "no cell 9999"),
        (["verify", "quantization.linder", "--replay", "first"], "CELL:TRIAL"),
        (["verify", "minimax.kl-joint", "--seed", "-1"], "seed"),
        (["verify", "minimax.kl-joint", "--jobs", "0"], "jobs"),
        (["check", "x + (y <= 1"], "column"),
        (["check", "missing.py"], "cannot read"),
        (["report", "nowhere"], "cannot read"),
    ],
)
def test_bad_input_exits_2_and_names_its_cause(command, tmp_path, words, cause):
    done = command(*words)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr
    assert not list(tmp_path.iterdir())


def test_a_mistake_in_a_users_file_names_its_line(command, user_file):
    done = command("check", user_file("oops = undefined_name"))
    assert (done.returncode, "bound.py, line 11: NameError" in done.stderr) == (2, True)


def test_browsing_loads_no_heavy_library():
    code = """
import sys
from boundlab.cli import app
for words in (["--help"], ["list"], ["show", "online.beta"]):
    app(words, standalone_mode=False)
    print(words[0], *sorted({"numpy", "scipy", "sympy", "z3"} & set(sys.modules)), file=sys.stderr)
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert done.stderr.splitlines() == ["--help", "list sympy", "show sympy"]
