"""The contents of ``results.json``: all that the terminal, the figures and the report show."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import msgspec

from boundlab import report
from boundlab.errors import InputError
from boundlab.evidence import Evidence, Record, Setting, Simulation
from boundlab.evidence import Formula as Formula

if TYPE_CHECKING:
    from numpy.typing import NDArray

FORMAT = 1

Verdict = Literal["proved", "refuted", "supported", "contradicted", "inconclusive"]
Expectation = Literal["proved", "holds", "refuted", "fails"]
ErratumKind = Literal["transcription slip", "missing assumption", "false"]
Outcome = Literal["as expected", "inconclusive", "unexpected", "bad input"]
Columns = dict[str, list[Setting]]

# In order of precedence, lowest first.
EXIT_STATUS: dict[Outcome, int] = {
    "as expected": 0,
    "inconclusive": 3,
    "unexpected": 1,
    "bad input": 2,
}


class Source(msgspec.Struct, frozen=True):
    """Where a claim is printed."""

    author: str
    lecture: str
    slide: str = ""


class Glossed(Formula, frozen=True, kw_only=True):
    """A symbol, with its meaning and its domain."""

    about: str
    domain: list[Formula]
    integer: bool
    measured: bool


class Correction(Record, frozen=True, kw_only=True):
    """What an erratum should have said."""

    kind: ErratumKind
    id: str
    statements: list[Formula]
    assumptions: list[Formula]


class PartResult(Record, frozen=True, kw_only=True):
    """A part with its verdict. That is ``None`` before a run, after an error, or if assumed."""

    name: str
    statement: Formula
    assumptions: list[Formula] = []  # beyond those of the claim
    note: str = ""
    trivial: Formula | None = None
    allowance: str = ""  # the finite-size tolerance, with its reason
    cites: str = ""
    cross_check: bool = False
    included_from: str = ""
    verdict: Verdict | None = None
    vacuous: bool = False
    slack: float | None = None

    @property
    def label(self) -> str:
        return (self.verdict or "assumed" * bool(self.cites)) + " (vacuous)" * self.vacuous


class ClaimResult(Record, frozen=True, kw_only=True):
    """A claim as it was stated, and what became of it."""

    id: str
    title: str
    verdict: Verdict | None = None
    error: str | None = None
    vacuous: bool = False
    slack: float | None = None
    expect: Expectation = "holds"
    outcome: Outcome = "inconclusive"
    source: Source | None = None
    explanation: str = ""
    symbols: list[Glossed] = []
    assumptions: list[Formula] = []
    parts: list[PartResult] = []
    erratum: Correction | None = None
    evidence: list[Evidence] = []
    tables: dict[str, Columns] = {}
    figures: list[str] = []
    captions: list[str] = []
    data: list[str] = []
    command: str = ""

    @property
    def label(self) -> str:
        """The verdict as it is shown."""
        return (self.verdict or "error") + " (vacuous)" * self.vacuous

    def __str__(self) -> str:
        return report.terminal.as_text(report.terminal.claim_page(self))

    def _repr_html_(self) -> str:
        return report.html.fragment(self)

    def table(self, name: str) -> "dict[str, NDArray[Any]]":
        """A stored table, with an array for each column."""
        import numpy as np  # here, so that `boundlab list` need not wait for it

        return {column: np.array(values) for column, values in self.tables[name].items()}

    def simulations(self, name: str | None = None, part: str | None = None) -> list[Simulation]:
        """The simulations among the evidence: all, or one experiment's, or those of one part."""
        found = [item for item in self.evidence if isinstance(item, Simulation)]
        return [item for item in found if name in (None, item.name) and part in (None, item.part)]


class Run(Record, frozen=True, kw_only=True):
    """All that may differ between two runs with the same ``claims``."""

    effort: str = "quick"
    jobs: int = 1
    seconds: float = 0.0
    platform: str = ""
    versions: dict[str, str] = {}
    warnings: list[str] = []  # figures that could not be drawn


class Results(Record, frozen=True, kw_only=True):
    """One run. Iterate over it, or index it by a claim's id."""

    format: int = FORMAT
    seed: int
    run: Run
    claims: list[ClaimResult]

    def __iter__(self) -> Iterator[ClaimResult]:
        return iter(self.claims)

    def __getitem__(self, claim_id: str) -> ClaimResult:
        return {claim.id: claim for claim in self.claims}[claim_id]

    def __str__(self) -> str:
        return report.terminal.as_text(report.terminal.verdict_table(self))

    def _repr_html_(self) -> str:
        return "".join(map(report.html.fragment, self.claims))

    @property
    def exit_status(self) -> int:
        outcomes = {"as expected", *(claim.outcome for claim in self.claims)}
        return [status for outcome, status in EXIT_STATUS.items() if outcome in outcomes][-1]

    def to_json(self) -> bytes:
        return msgspec.json.encode(self) + b"\n"


class _Header(Record, frozen=True, kw_only=True):
    format: int


def load(folder: str | Path) -> Results:
    """The results that a run stored in a folder."""
    path = Path(folder) / "results.json"
    try:
        stored = path.read_bytes()
        if (version := msgspec.json.decode(stored, type=_Header).format) > FORMAT:
            raise InputError(f"{path} has format {version}: it needs a newer boundlab")
        return msgspec.json.decode(stored, type=Results)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    except msgspec.DecodeError as error:
        raise InputError(f"{path} does not hold boundlab results: {error}") from None
