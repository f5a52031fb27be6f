"""What the command costs a user: its start, the whole catalogue, and memory against trials."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

BOUNDLAB = [sys.executable, "-m", "boundlab"]
STARTS = [
    (["--help"], "numpy", 3),
    (["list"], "sympy", 2),
    (["show", "quantization.linder"], "sympy", 2),
    (["check", "x^2 + 1 >= 2*x"], "sympy", 2),
    (["check", "1 + x <= exp(x)"], "sympy", 2),
]
EXPERIMENT = """
from boundlab import Claim, E, experiment, measured

x = measured("x", ge=0, le=1)
mean = Claim("mean", "The mean of a uniform", E(x) <= 0.5)

@experiment(mean, trials=({trials}, {trials}), batch=10_000)
def uniform(rng, trials):
    return {{x: rng.random(trials)}}
"""


def cost(command: list[str], folder: str, **environment: str) -> tuple[float, float]:
    """Seconds on the clock, and the peak megabytes of the largest process."""
    began = time.perf_counter()
    environment = os.environ | environment | {"PYTHONDONTWRITEBYTECODE": ""}  # as once installed
    process = subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise RuntimeError(f"{command} failed")
    return time.perf_counter() - began, usage.ru_maxrss / 1024


def starts(folder: str) -> None:
    print(
        "| Command | Time | Peer | Time over the peer's | At most |", "| --- " * 5 + "|", sep="\n"
    )
    for words, library, most in STARTS:
        pair = [*BOUNDLAB, *words], [sys.executable, "-c", f"import {library}"]
        rounds = [[cost(command, folder)[0] for command in pair] for _ in range(7)]
        ours, theirs = map(min, zip(*rounds, strict=True))
        print(
            f"| `{' '.join(words)}` | {ours:.2f} s | `import {library}`, {theirs:.2f} s "
            f"| {ours / theirs:.1f}x | {most}x{' (missed)' * (ours > most * theirs)} |"
        )


def runs(folder: str) -> None:
    def row(name: str, *words: str) -> None:
        seconds, memory = cost([*BOUNDLAB, *words], folder, NUMBA_CACHE_DIR=f"{folder}/compiled")
        print(f"| {name} | {seconds:.0f} s | {memory:.0f} MB |", flush=True)

    print("\n| Run | Time | Largest process |", "| --- " * 3 + "|", sep="\n")
    row("`verify`, the first time, with compilation", "verify")
    row("`verify` again", "verify")
    for trials in (10**6, 10**7, 10**8):
        Path(folder, "mean.py").write_text(EXPERIMENT.format(trials=trials), "utf-8")
        row(f"One mean, {trials:,} trials", "check", "mean.py", "--jobs", "1")


def report() -> None:
    print("\n## commands\n")
    with tempfile.TemporaryDirectory() as folder:
        starts(folder)
        runs(folder)
