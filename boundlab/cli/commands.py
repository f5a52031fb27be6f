"""The commands and their options. Each imports what it needs, so that ``--help`` is quick."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from boundlab.errors import InputError

DEFAULT_OUT = Path("boundlab-results")

app = typer.Typer(
    help="Check learning-theory bounds: prove them, attack them, simulate them and draw them.\n\n"
    "Exit status: 0 all as expected, 1 something fails unexpectedly, 2 bad input, 3 inconclusive.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)

Words = list[str] | None
Id = Annotated[str, typer.Argument(help="A claim's id, from `boundlab list`.")]
Ids = Annotated[Words, typer.Argument(metavar="[ID_OR_GLOB]...", help="All claims by default.")]
Out = Annotated[Path | None, typer.Option(metavar="DIR", help=f"[default: {DEFAULT_OUT}]")]
Seed = Annotated[int, typer.Option(help="Every random stream derives from it.")]
Effort = Annotated[Literal["quick", "full"], typer.Option(help="full is publication size.")]
Jobs = Annotated[int | None, typer.Option(help="Worker processes.  [default: all cores]")]
Set = Annotated[Words, typer.Option("--set", metavar="NAME=V1,V2", help="Your own sizes.")]
Replay = Annotated[str | None, typer.Option(metavar="CELL:TRIAL", help="Show one trial again.")]
Scheduler = Annotated[str | None, typer.Option(metavar="ADDRESS", help="A dask scheduler.")]
Resume = Annotated[bool, typer.Option("--resume", help="Continue an interrupted run.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON alone.")]


@app.command()
def verify(
    ids: Ids = None,
    out: Out = None,
    seed: Seed = 0,
    effort: Effort = "quick",
    jobs: Jobs = None,
    settings: Set = None,
    replay: Replay = None,
    scheduler: Scheduler = None,
    resume: Resume = False,
    json: Json = False,
) -> None:
    """Check the lectures' claims, and write results, figures and a report."""
    from boundlab.cli import runs

    plan = runs.plan(ids or [], seed, effort, settings or [])
    raise typer.Exit(
        runs.carry_out(plan, out or DEFAULT_OUT, jobs, replay, scheduler, resume, json)
    )


@app.command(context_settings={"ignore_unknown_options": True})  # a statement may start with "-"
def check(
    statement: Annotated[str, typer.Argument(metavar='"STATEMENT" | FILE.py')],
    given: Annotated[Words, typer.Option(metavar="CONDITION", help="An assumption.")] = None,
    integer: Annotated[Words, typer.Option(metavar="NAME", help="An integer variable.")] = None,
    timeout: Annotated[float, typer.Option(metavar="S", help="For a statement.")] = 10,
    only: Annotated[Words, typer.Option(metavar="ID", help="One claim of a file.")] = None,
    out: Out = None,
    seed: Seed = 0,
    effort: Effort = "quick",
    jobs: Jobs = None,
    settings: Set = None,
    replay: Replay = None,
    scheduler: Scheduler = None,
    resume: Resume = False,
    json: Json = False,
) -> None:
    """Prove or refute a typed statement, or check the claims in a Python file."""
    if statement.lower().endswith(".py"):
        from boundlab.cli import runs

        if given or integer:
            raise InputError("--given and --integer go with a typed statement, not a file")
        plan = runs.plan([Path(statement)], seed, effort, settings or [])
        plan = plan.only(only) if only else plan
        raise typer.Exit(
            runs.carry_out(plan, out or DEFAULT_OUT, jobs, replay, scheduler, resume, json)
        )
    if only or settings or replay or scheduler or resume:
        raise InputError("--only, --set, --replay, --scheduler and --resume go with a file")
    from boundlab.cli import typed

    raise typer.Exit(typed.check(statement, given or [], integer or [], timeout, out, json))


@app.command("list")
def list_claims(ids: Ids = None, json: Json = False) -> None:
    """List the lectures' claims."""
    from boundlab.cli import browsing

    browsing.list_claims(ids or [], json)


@app.command()
def show(
    id: Id, latex: Annotated[bool, typer.Option("--latex", help="As a theorem.")] = False
) -> None:
    """Show a claim's statement, assumptions and source."""
    from boundlab.cli import browsing

    browsing.show(id, latex)


@app.command("eval")
def evaluate(
    id: Id, values: Annotated[Words, typer.Argument(metavar="NAME=VALUE...")] = None
) -> None:
    """Evaluate a claim's formulas at your own numbers."""
    from boundlab.cli import browsing

    browsing.evaluate(id, values or [])


@app.command()
def report(folder: Annotated[Path, typer.Argument(metavar="DIR")], jobs: Jobs = None) -> None:
    """Draw the figures and the report again from stored results."""
    from boundlab.cli import runs

    raise typer.Exit(runs.redraw(folder, jobs))
