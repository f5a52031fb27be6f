"""``verify``, ``check FILE.py`` and ``report``: the commands that fill a folder."""

import re
import sys
import traceback
from collections.abc import Iterable, Iterator, Sequence
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from rich.progress import track

from boundlab import report
from boundlab.checks import Effort
from boundlab.cli import values
from boundlab.errors import CheckError, InputError
from boundlab.report import terminal
from boundlab.results import Results, load
from boundlab.running.verifying import Plan
from boundlab.running.workers import Workers

_MOST_IN_DETAIL = 3
NOTHING_LOST = "Earlier results are whole, and --resume continues this run."


def plan(targets: Sequence[object], seed: int, effort: Effort, settings: Sequence[str]) -> Plan:
    usual = Plan.of(targets, seed, effort)
    worded = usual.worded() if settings else set()
    given = values.assignments(settings)
    return usual.at({name: values.listed(name, text, worded) for name, text in given.items()})


def carry_out(
    plan: Plan,
    out: Path,
    jobs: int | None,
    replay: str | None,
    scheduler: str | None,
    resume: bool,
    json: bool,
) -> int:
    if replay is not None:
        return _replay(plan, replay, json)
    try:
        with Workers(jobs, scheduler) as workers:
            results = plan.run(out, workers, resume, _progress)
    except KeyboardInterrupt:
        print(f"boundlab: interrupted. {NOTHING_LOST}", file=sys.stderr)
        return 130
    except (CheckError, OSError) as error:
        print(f"boundlab: {error}. {NOTHING_LOST}", file=sys.stderr)
        return 1
    if json:
        sys.stdout.buffer.write(results.to_json())
    else:
        for claim in results:
            if len(results.claims) <= _MOST_IN_DETAIL or claim.outcome != "as expected":
                terminal.show(terminal.claim_page(claim), "")
        terminal.show(terminal.verdict_table(results), f"Report: {out / 'index.html'}")
    _complain(results)
    return results.exit_status


def redraw(folder: Path, jobs: int | None) -> int:
    stored = load(folder)
    report.prepare(folder)
    with Workers(jobs) as workers:
        results = report.write(stored, folder, workers=workers, watch=_progress)
    print(f"Report: {folder / 'index.html'}")
    _complain(results)
    return 1 if results.run.warnings else 0


def _progress(results: Iterator[Any], count: int) -> Iterable[Any]:
    console = terminal.console(stderr=True)
    quiet = not (console.is_terminal and count)
    return results if quiet else track(results, "Working", count, console=console, transient=True)


def _complain(results: Results) -> None:
    errors = [f"{claim.id}: {claim.error}" for claim in results if claim.error]
    for message in errors + results.run.warnings:
        print(f"boundlab: {message}", file=sys.stderr)


def _replay(plan: Plan, which: str, json: bool) -> int:
    if not (match := re.fullmatch(r"\s*(\d+)\s*:\s*(\d+)\s*", which)):
        raise InputError(f"--replay takes CELL:TRIAL, such as 0:17, not {which!r}")
    try:
        with redirect_stdout(sys.stderr):
            trial = plan.replay(*map(int, match.groups()))
    except CheckError as fault:  # the point of a replay is to see where it broke
        traceback.print_exception(fault.__cause__ or fault)
        return 1
    if json:
        print(msgspec.json.encode(trial, enc_hook=_plain).decode())
    else:
        print("\n".join(f"{name} = {value}" for name, value in trial.items()))
    return 0


def _plain(value: object) -> object:
    return value.tolist() if isinstance(value, np.ndarray | np.generic) else str(value)
