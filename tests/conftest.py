import os
import subprocess
import sys
import textwrap

import pytest
from hypothesis import HealthCheck, settings

os.environ.setdefault("MPLBACKEND", "agg")
for pool in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS"):
    os.environ.setdefault(pool, "1")

# A first call may compile, so there is no deadline.
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    """Run the command in an empty folder, and give its exit status, output and errors."""
    from boundlab.cli import main

    monkeypatch.chdir(tmp_path)

    def run(*words):
        monkeypatch.setattr(sys, "argv", ["boundlab", *map(str, words)])
        with pytest.raises(SystemExit) as stopped:
            main()
        return subprocess.CompletedProcess(words, stopped.value.code or 0, *capsys.readouterr())

    return run


@pytest.fixture
def user_file(tmp_path):
    """Write a user's file: a claim about the mean of uniforms, followed by the given code."""

    def write(code="", name="bound.py"):
        opening = """
            import numpy as np
            from boundlab import *

            n, x = variable("n", integer=True, ge=1), measured("x", ge=0, le=1)
            spread = Claim("spread", "A mean's variance", E((x - 0.5) ** 2) <= 1 / (11 * n))

            @experiment(spread, grid={n: [1, 2, 4]}, trials=(500, 64000))
            def means(rng, trials, n):
                return {x: rng.random((trials, n)).mean(axis=1)}
            """
        path = tmp_path / name
        path.write_text(textwrap.dedent(opening) + textwrap.dedent(code), "utf-8")
        return path

    return write
