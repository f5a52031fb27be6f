import csv
import json
import os
import re
import shutil
import subprocess
from html import unescape
from pathlib import Path

import pytest
import sympy as sp
from matplotlib.figure import Figure

import boundlab
from boundlab import Claim, InputError, catalogue, measured
from boundlab.notation import describe, formula
from boundlab.report import html, labels, latex

TITLE = "<b>&_% $x^$ [red] β₁"
AWKWARD = f"""
    z = measured("z", tex=r"\\text{{<script>alert(1)</script>}}")
    awkward = Claim("awkward", {TITLE!r}, z <= 2, explanation="<i>plain</i>")
    wrong = Claim("wrong", "Too small", n**2 <= 9, erratum=Erratum("false", spread))

    @experiment(awkward, grid={{"kind": ["=1+1", "$\\\\oops$"]}})
    def constant():
        return {{z: 1}}

    @table(awkward)
    def rows():
        return {{"@name": ["=1+1", "b"], "value": [-1, 2]}}

    @figure(awkward, "Its own picture")
    def own(result, ax):
        ax.plot(result.table("rows")["value"])
"""


@pytest.fixture
def out(user_file, tmp_path):
    results = boundlab.verify(user_file(AWKWARD), out=tmp_path / "out", jobs=1)
    assert not results.run.warnings
    return tmp_path / "out"


def files(folder):
    return {
        path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


def test_users_text_stays_text(out):
    page = (out / "index.html").read_text("utf-8")
    assert "&lt;b&gt;&amp;_%" in page
    assert not re.search("<b>&|<i>|<script>alert", page)
    assert not re.search(r"""(src|href)=["']?(https?:)?//""", page)
    assert "[red]" in str(boundlab.load(out)["awkward"])
    assert "&lt;b&gt;&amp;_%" in (out / "figures/awkward.constant.svg").read_text("utf-8")
    with (out / "data/awkward.rows.csv").open(encoding="utf-8") as sheet:
        assert list(csv.reader(sheet)) == [["'@name", "value"], ["'=1+1", "-1"], ["b", "2"]]


def test_redrawing_gives_the_same_bytes_without_simulating(out, command):
    before = files(out)
    (out.parent / "bound.py").unlink()
    for path in [*out.glob("figures/spread*"), *out.glob("data/*"), out / "index.html"]:
        path.unlink()
    assert command("report", out).returncode == 0
    assert files(out) == before


def test_a_run_keeps_files_that_are_not_its_own(user_file, tmp_path):
    own = [tmp_path / "figures/spread.means.png", tmp_path / "data/notes.csv"]
    for path in own:
        path.parent.mkdir()
        path.write_text("mine")
    for _ in range(2):
        results = boundlab.verify(user_file(), out=tmp_path, jobs=1)
        assert results["spread"].figures == ["figures/spread.means-2.png"]
    assert [path.read_text() for path in own] == ["mine", "mine"]


@pytest.mark.parametrize("name", ["index.html", "results.json"])
def test_a_run_refuses_to_overwrite_someone_elses_page_or_results(user_file, tmp_path, name):
    (tmp_path / name).write_text("{}")
    with pytest.raises(InputError, match="will not be overwritten"):
        boundlab.verify(user_file(), out=tmp_path)
    assert (tmp_path / name).read_text() == "{}"


def holds_all_of(read, stored):
    if isinstance(stored, dict):
        return all(key in read and holds_all_of(read[key], stored[key]) for key in stored)
    if isinstance(stored, list):
        return len(read) == len(stored) and all(map(holds_all_of, read, stored))
    return read == stored


def test_results_in_format_1_open_whole_and_are_redrawn(tmp_path, command):
    """The stored file is never regenerated: it stands for those that users hold."""
    folder = shutil.copytree(Path(__file__).with_name("format-1"), tmp_path / "old")
    stored = json.loads((folder / "results.json").read_bytes())
    assert holds_all_of(json.loads(boundlab.load(folder).to_json()), stored)
    kinds = {item["kind"] for claim in stored["claims"] for item in claim["evidence"]}
    assert kinds == {"proof", "witness", "search", "simulation"}

    assert command("report", folder, "--jobs", 1).returncode == 0
    assert all((folder / path).exists() for claim in stored["claims"] for path in claim["figures"])


def test_results_from_a_later_format_are_refused(tmp_path):
    (tmp_path / "results.json").write_text(json.dumps({"format": 2}))
    with pytest.raises(InputError, match="newer boundlab"):
        boundlab.load(tmp_path)


def test_a_picture_that_breaks_loses_no_result(user_file, tmp_path):
    path = user_file('broken = figure(spread, "")(lambda result, ax: 1 / 0)')
    results = boundlab.verify(path, out=tmp_path / "out", jobs=1)
    assert (results["spread"].verdict, len(results["spread"].figures)) == ("supported", 1)
    assert "ZeroDivisionError" in results.run.warnings[0]


def test_plot_returns_a_figure_and_accepts_an_ax(user_file):
    result = boundlab.verify(user_file(), jobs=1)["spread"]
    assert boundlab.plot(result).axes[0].get_xlabel() == "$n$"
    ax = Figure().subplots()
    assert boundlab.plot(result, "means", ax=ax) is ax.figure
    assert ax.lines


def test_formulas_that_matplotlib_cannot_set_fall_back_to_text():
    x = sp.Symbol("x")
    for expression in (
        sp.Piecewise((x, x > 0), (0, True)),
        sp.ImmutableMatrix([[x]]),
        sp.Integral(x, (x, 0, 1)),
    ):
        figure = Figure()
        figure.suptitle(labels.typeset(formula(expression)))
        figure.draw_without_rendering()
        assert "x" in figure.get_suptitle()


def test_notebooks_get_typeset_mathematics(user_file):
    assert "<math" in catalogue.claim("online.beta")._repr_html_()
    assert "<mfrac>" in boundlab.verify(user_file(), jobs=1)._repr_html_()


def test_every_formula_of_the_catalogue_becomes_mathml():
    for claim in catalogue.claims():
        for mathml in re.findall("<math.*?</math>", html.fragment(describe(claim)), re.S):
            assert not re.search(r"\\[a-zA-Z]", mathml), (claim.id, mathml)
        assert html.fragment(describe(claim)).count("<code>") == 1, claim.id


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_every_theorem_compiles(tmp_path):
    claims = [*catalogue.claims(), Claim("a_b", TITLE + r" \input{x} ~#{", measured("x_max") <= 1)]
    body = "\n".join(latex.theorem(describe(claim)) for claim in claims)
    assert r"\input" not in body
    preamble = r"\documentclass{article}" + latex.PREAMBLE.removeprefix("%")
    (tmp_path / "all.tex").write_text(f"{preamble}\n\\begin{{document}}\n{body}\n\\end{{document}}")
    done = subprocess.run(
        ["pdflatex", "-halt-on-error", "all.tex"], cwd=tmp_path, capture_output=True
    )
    assert done.returncode == 0, done.stdout[-1500:].decode(errors="replace")


PROBE = """
<iframe src="index.html" width="%d" height="800"></iframe><pre id="found"></pre>
<script>onload = () => {
  const page = frames[0].document, ids = () =>
    [...page.querySelectorAll("article:not([hidden])")].map((claim) => claim.dataset.claim);
  const after = (control, value) => {
    page.getElementById(control).value = value;
    page.getElementById(control).dispatchEvent(new Event("input", {bubbles: true}));
    return ids();
  };
  const root = page.documentElement, typeset = page.querySelector("mfrac").getBoundingClientRect();
  found.textContent = JSON.stringify([root.scrollWidth <= root.clientWidth, typeset.height > 20,
    after("verdict", "refuted"), after("verdict", ""), after("text", "VARIANCE mean")]);
}</script>
"""


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
@pytest.mark.parametrize("width", [360, 1400])
def test_the_report_fits_and_filters_in_a_browser(out, tmp_path, width):
    (out / "probe.html").write_text(PROBE % width)
    flags = ["--headless", "--disable-gpu", "--no-first-run", "--disable-background-networking"]
    flags += ["--disable-quic", "--disable-component-update", "--disable-sync"]
    flags += ["--allow-file-access-from-files", f"--user-data-dir={tmp_path / 'profile'}"]
    flags += ["--no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0)
    command = ["chromium", *flags, "--dump-dom", (out / "probe.html").as_uri()]
    dom = subprocess.run(command, capture_output=True, text=True, timeout=120).stdout
    found = json.loads(unescape(re.search('<pre id="found">(.*?)</pre>', dom)[1]))
    assert found == [True, True, ["wrong"], ["spread", "awkward", "wrong"], ["spread"]]
