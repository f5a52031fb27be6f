"""``python -m tests.studies.planted_faults [LECTURE [WORD]]``: can each check fail?

Each fault is planted in a copy of the package, whose verdicts must then differ from the expected.
"""

import importlib
import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from boundlab import catalogue

from .faults import Fault

ROOT = Path(__file__).parents[2]
VERIFY = """
import json, sys, boundlab
print(json.dumps({c.id: (c.label, c.outcome) for c in boundlab.verify(*sys.argv[1:], jobs=1)}))
"""


def faults_of(lecture: str) -> list[Fault]:
    return list(importlib.import_module(f"{__package__}.faults.{lecture}").FAULTS)


def verdicts_with(fault: Fault) -> dict[str, tuple[str, str]]:
    """The verdict and the outcome of each of the fault's claims, once it is planted."""
    with tempfile.TemporaryDirectory() as folder:
        package = Path(folder, "boundlab")
        shutil.copytree(ROOT / "boundlab", package)
        for layer in ("theory", "simulations"):
            shutil.copytree(ROOT / layer, package / layer)
        file = package / fault.file.removeprefix("boundlab/")
        source = file.read_text("utf-8")
        if source.count(fault.old) != 1:
            raise ValueError(f"{fault.old!r} must occur exactly once in {fault.file}")
        file.write_text(source.replace(fault.old, fault.new), "utf-8")
        if "@kernel" in source:  # numba would keep the old code inside callers in other files
            shutil.rmtree(file.parent / "__pycache__", ignore_errors=True)
        command = [sys.executable, "-c", VERIFY, *fault.claims]
        done = subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, check=True)
    return json.loads(done.stdout)


def main(lecture: str = "", word: str = "") -> int:
    lectures = [lecture] if lecture else catalogue.lectures()
    faults = [fault for name in lectures for fault in faults_of(name) if word in fault.what]
    labels = []
    for fault in faults:
        print(fault.what)
        for claim, (label, outcome) in verdicts_with(fault).items():
            labels.append("MISSED" if outcome == "as expected" else label)
            print(f"    {claim}: {labels[-1]}", flush=True)
    tally = ", ".join(f"{labels.count(label)} {label}" for label in sorted(set(labels)))
    print(f"{len(faults)} faults, aimed at {len(labels)} verdicts: {tally}")
    return int("MISSED" in labels)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
