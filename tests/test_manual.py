"""The examples in the docs, in the docstrings and in examples/ all run."""

import doctest
import importlib
import pkgutil
import re
import runpy
from pathlib import Path

import pytest

import boundlab

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
EXAMPLES = sorted(ROOT.glob("examples/*.py"))


def blocks(page):
    return re.findall(r"^```python\n(.*?)^```", page.read_text("utf-8"), re.S | re.M)


@pytest.mark.parametrize("page", [*filter(blocks, PAGES)], ids=lambda page: page.name)
def test_a_page_runs(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    script = tmp_path / "page.py"  # a real file, because Hypothesis reads a test's source
    script.write_text("\n".join(blocks(page)), "utf-8")
    runpy.run_path(str(script))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_pages_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`.*?`", "", page.read_text("utf-8"), flags=re.S)
    links = re.findall(r"\]\((?!https?:)([^)#]+)", prose)
    assert [link for link in links if not (page.parent / link).exists()] == []


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example.name)
def test_an_example_runs(example, capsys):
    if "Claim(" in example.read_text("utf-8"):
        assert boundlab.verify(example, jobs=1).exit_status == 0
    else:
        runpy.run_path(str(example), run_name="__main__")
        assert capsys.readouterr().out


def test_the_docstrings_run():
    names = [module.name for module in pkgutil.walk_packages(boundlab.__path__, "boundlab.")]
    names += [m.name for m in pkgutil.walk_packages([str(ROOT / "theory")], "boundlab.theory.")]
    outcomes = [doctest.testmod(importlib.import_module(name)) for name in dict.fromkeys(names)]
    assert sum(outcome.attempted for outcome in outcomes) > 0
    assert sum(outcome.failed for outcome in outcomes) == 0


def test_the_errata_page_is_up_to_date():
    page = runpy.run_path(str(ROOT / "docs/errata.py"))["page"]()
    assert (ROOT / "docs/errata.md").read_text("utf-8").strip() == page, "run `make errata`"
