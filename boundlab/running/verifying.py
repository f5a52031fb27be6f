"""``verify``: the main job, from claims to a folder of results."""

import os
import platform
import shlex
import time
from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from importlib import import_module, metadata
from pathlib import Path
from typing import Any, get_args

from msgspec import structs

from boundlab import catalogue, report
from boundlab.checks import Effort, Options
from boundlab.claims import Claim
from boundlab.errors import InputError
from boundlab.notation import text
from boundlab.results import ClaimResult, Results, Run
from boundlab.running.driver import Watch, drive, unwatched
from boundlab.running.examining import assignments, examine
from boundlab.running.journal import Journal, fingerprint
from boundlab.running.settings import as_settings, defaults, require_valid
from boundlab.running.userfile import load_file
from boundlab.running.workers import Workers
from boundlab.suite import Suite
from boundlab.tasks import together

_LIBRARIES = (
    "numpy",
    "scipy",
    "sympy",
    "numba",
    "scikit-learn",
    "z3-solver",
    "python-flint",
    "POT",
)


@dataclass(frozen=True)
class Plan:
    """A suite with its options, checked and ready to run."""

    suite: Suite
    options: Options
    file: Path | None = None
    sources: Sequence[Path] = ()
    shipped: Sequence[Claim] = ()  # those of the suite's claims that come from the catalogue

    @classmethod
    def of(cls, targets: Sequence[object], seed: int = 0, effort: Effort = "quick") -> "Plan":
        if effort not in get_args(Effort):
            raise InputError(f"effort is quick or full, not {effort!r}")
        if not (isinstance(seed, int) and 0 <= seed < 2**63):
            raise InputError(f"the seed must be an integer from 0 to 2^63 - 1, not {seed!r}")
        if len(targets) == 1 and _is_file(targets[0]):
            file = Path(str(targets[0]))
            suite, sources = load_file(file)
            return cls(suite, Options(seed, effort), file, sources)
        patterns = [target for target in targets if isinstance(target, str)]
        shipped = catalogue.claims(*patterns) if patterns or not targets else []
        return cls(_suite_of(shipped, targets), Options(seed, effort), shipped=shipped)

    def at(self, settings: Mapping[Any, Any]) -> "Plan":
        """The same plan, at the user's own values."""
        options = replace(self.options, settings=as_settings(settings))
        require_valid(self.suite, options)
        return replace(self, options=options)

    def worded(self) -> set[str]:
        """The settings whose values are words."""
        return {
            name for name, value in defaults(self.suite, self.options) if isinstance(value, str)
        }

    def run(
        self, out: Path | None, workers: Workers, resume: bool = False, watch: Watch = unwatched
    ) -> Results:
        if out is None:
            return self._results(workers, None, watch)
        report.prepare(out)
        with closing(Journal(out, self._fingerprint(), resume)) as journal:
            results = self._results(workers, journal, watch)
        results = report.write(results, out, self.suite.pictures, workers, watch)
        journal.path.unlink(missing_ok=True)
        return results

    def replay(self, cell: int, trial: int) -> dict[str, Any]:
        """The inputs and outputs of one trial of the one claim that has this cell."""
        if len(self.suite.claims) != 1:
            raise InputError("--replay needs exactly one claim: name it by its id")
        cells = 0
        for check, job in assignments(self.suite.claims[0], self.suite, self.options):
            cells = job.first_cell + check.cell_count(self.options)
            if job.first_cell <= cell < cells:
                return check.replay(job, cell - job.first_cell, trial)
        raise InputError(
            f"there is no cell {cell}: "
            + (f"the last is {cells - 1}" if cells else "nothing is simulated")
        )

    def _results(self, workers: Workers, journal: Journal | None, watch: Watch) -> Results:
        start = time.monotonic()
        inquiries = (examine(claim, self.suite, self.options) for claim in self.suite.claims)
        found: list[ClaimResult] = drive(together(inquiries), workers, journal, watch)
        claims = [
            structs.replace(result, command=self._command(claim))
            for claim, result in zip(self.suite.claims, found, strict=True)
        ]
        run = Run(
            effort=self.options.effort,
            jobs=workers.jobs or os.cpu_count() or 1,
            seconds=round(time.monotonic() - start, 3),
            platform=f"{platform.system()} {platform.machine()}",
            versions=_versions(),
        )
        return Results(seed=self.options.seed, run=run, claims=claims)

    def _command(self, claim: Claim) -> str:
        if not (self.file or claim in self.shipped):
            return ""
        options = self.options
        words = ["check", str(self.file), "--only"] if self.file else ["verify"]
        words += [claim.id, "--seed", str(options.seed)]
        words += ["--effort", "full"] * (options.effort == "full")
        for name, values in options.settings.items():
            if any(name in check.settable(options) for check in self.suite.checks_of(claim)):
                written = (value if isinstance(value, str) else text(value) for value in values)
                words += ["--set", f"{name}={','.join(written)}"]
        return shlex.join(["boundlab", *words])

    def _fingerprint(self) -> str:
        packages = ("boundlab", "boundlab.theory", "boundlab.simulations")
        folders = [Path(import_module(name).__path__[0]) for name in packages]
        code = [file for folder in folders for file in sorted(folder.rglob("*.py"))]
        ids = [claim.id for claim in self.suite.claims]
        return fingerprint([*code, *self.sources], ids, self.options, _versions())

    def only(self, ids: Iterable[str]) -> "Plan":
        """The same plan, for some of its claims."""
        by_id = {claim.id: claim for claim in self.suite.claims}
        if unknown := set(ids) - by_id.keys():
            raise InputError(f"no claim has the id {min(unknown)}; there are {', '.join(by_id)}")
        return replace(self, suite=replace(self.suite, claims=tuple(by_id[id] for id in ids)))


def verify(
    *targets: object,
    out: str | Path | None = None,
    seed: int = 0,
    effort: Effort = "quick",
    settings: Mapping[Any, Any] | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    resume: bool = False,
) -> Results:
    """Check claims, and with ``out`` write their results, figures and report there.

    Parameters
    ----------
    targets
        Ids or globs from the catalogue (all of it by default); or the path of a ``.py`` file; or
        your own claims together with their experiments, searches, tables and figures.
    settings
        ``{name: values}`` to use in place of the grids' own, as ``--set`` does.
    """
    plan = Plan.of(targets, seed, effort).at(settings or {})
    if resume and not all(isinstance(target, str | Path) for target in targets):
        raise InputError(
            "resume needs claims from a file or the catalogue, to tell if they changed"
        )
    with Workers(jobs, scheduler) as workers:
        return plan.run(None if out is None else Path(out), workers, resume)


def _is_file(target: object) -> bool:
    return isinstance(target, Path) or (isinstance(target, str) and target.endswith(".py"))


def _suite_of(claims: Sequence[Claim], targets: Sequence[object]) -> Suite:
    simulations = catalogue.modules("simulations", (claim.id for claim in claims))
    own = Suite.of(targets).claims
    if not claims and not own:
        raise InputError("there is no claim to verify: pass it along with its checks")
    return replace(Suite.of([*simulations, *targets]), claims=Suite.of([*claims, *own]).claims)


def _versions() -> dict[str, str]:
    libraries = {name: metadata.version(name) for name in ("boundlab", *_LIBRARIES)}
    return {"python": platform.python_version(), **libraries}
