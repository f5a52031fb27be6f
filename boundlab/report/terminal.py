"""Results as the terminal shows them. Users' text is always ``Text``, never markup."""

from collections.abc import Iterable, Iterator

from rich.console import Console, Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from boundlab.evidence import Formula
from boundlab.report import phrases
from boundlab.results import ClaimResult, Glossed, PartResult

_COLOURS = {
    "proved": "bold green",
    "supported": "green",
    "refuted": "bold red",
    "contradicted": "red",
    "inconclusive": "yellow",
    "error": "bold magenta",
}
_PIPED_WIDTH = 160


def console(*, stderr: bool = False) -> Console:
    made = Console(stderr=stderr, highlight=False, markup=False, emoji=False)
    if not made.is_terminal:
        made.width = _PIPED_WIDTH  # a line that is not wrapped can be searched
    return made


def show(*renderables: RenderableType) -> None:
    out = console()
    for renderable in renderables:
        if out.is_terminal:
            out.print(renderable)
        else:
            print(as_text(renderable))


def as_text(renderable: RenderableType) -> str:
    lines = console().render_lines(renderable, pad=False)
    return "\n".join("".join(piece.text for piece in line).rstrip() for line in lines)


def verdict_table(claims: Iterable[ClaimResult]) -> RenderableType:
    """One row per claim, under its lecture, and a key to the words used."""
    claims, blocks = list(claims), list[RenderableType]()
    for heading, group in phrases.by_lecture(claims).items():
        table = Table(box=None, pad_edge=False, header_style="dim")
        table.add_column("claim", no_wrap=True, min_width=max(len(c.id) for c in group))
        table.add_column("verdict", min_width=12)
        table.add_column("slack", justify="right", no_wrap=True, min_width=5)
        table.add_column("")
        for claim in group:
            title = Text.assemble(
                claim.title, (f" ({phrases.remark(claim)})" * bool(phrases.remark(claim)), "dim")
            )
            table.add_row(Text(claim.id), _verdict(claim.label), phrases.slack(claim.slack), title)
        blocks += [Text(heading, "bold")] * bool(heading) + [table, ""]
    for verdict, count in phrases.counts(claims).items():
        blocks.append(
            Text.assemble(f"{count:3} ", _verdict(verdict), f": {phrases.MEANINGS[verdict]}")
        )
    notes = [phrases.SLACK] * any(claim.slack is not None for claim in claims)
    notes += [phrases.VACUOUS] * any(claim.vacuous for claim in claims)
    return Group(*blocks, *(Text(note, "dim") for note in notes))


def listing(claims: Iterable[ClaimResult]) -> RenderableType:
    blocks: list[RenderableType] = []
    for heading, group in phrases.by_lecture(claims).items():
        table = Table(box=None, pad_edge=False, show_header=False)
        table.add_column(no_wrap=True, min_width=max(len(claim.id) for claim in group))
        for claim in group:
            table.add_row(Text(claim.id), Text(claim.title))
        blocks += [Text(heading, "bold"), table, ""]
    return Group(*blocks[:-1])


def claim_page(claim: ClaimResult, *, background: bool = False) -> RenderableType:
    """A claim's statements with any evidence; with ``background``, its source and symbols too."""
    return Group(*_claim_lines(claim, background))


def _claim_lines(claim: ClaimResult, background: bool) -> Iterator[RenderableType]:
    if claim.title != claim.parts[0].statement.text:
        yield Text.assemble((claim.id, "bold"), f": {claim.title}")
    if background and claim.source:
        source = claim.source
        yield Text(", ".join(filter(None, [source.author, source.lecture, source.slide])), "dim")
    if background and claim.explanation:
        yield Padding(Text(claim.explanation), (1, 0))
    yield from _labelled("given", claim.assumptions)
    for part in claim.parts:
        yield from [""] * (background and bool(part.name))
        yield from _part_lines(claim, part, brief=background)
    if claim.erratum:
        yield Text(f"Erratum ({claim.erratum.kind}), corrected in {claim.erratum.id}")
        yield from _labelled("corrected", claim.erratum.statements[:1])
    if background:
        yield Padding(_glossary(claim.symbols), (1, 0, 0, 0))
    if cited := [part.name for part in claim.parts if part.cites and part.name]:
        yield Text(f"Assumed, from cited theorems: {'; '.join(cited)}")
    if claim.error:
        yield Text.assemble(_verdict("error"), f": {claim.error}")
    elif claim.verdict:
        yield Text.assemble("Verdict: ", _verdict(claim.label))


def _part_lines(claim: ClaimResult, part: PartResult, brief: bool) -> Iterator[RenderableType]:
    if part.name:
        role = " (cross-check)" * part.cross_check
        yield Text.assemble(
            (part.name, "bold"), role, ": " * bool(part.label), _verdict(part.label)
        )
    lines: list[RenderableType] = [Text(part.statement.text, "cyan")]
    lines += _labelled("given", part.assumptions)
    lines += _labelled("trivially", [part.trivial] if part.trivial else [])
    cited = f"Rests on a cited theorem: {part.cites}" * bool(part.cites)
    lines += [Text(note) for note in (part.note, cited, part.allowance) if note]
    for evidence in claim.evidence:
        if evidence.part == part.name:
            lines.append(Text(evidence.summary))
            if not (brief and part.verdict in ("proved", "supported")):
                lines += [Padding.indent(Text(line), 2) for line in phrases.particulars(evidence)]
    yield Padding.indent(Group(*lines), 2)


def _labelled(label: str, formulas: list[Formula]) -> list[RenderableType]:
    joined = ", ".join(formula.text for formula in formulas)
    return [Text.assemble((f"{label} ", "dim"), joined)] if formulas else []


def _glossary(symbols: list[Glossed]) -> Table:
    table = Table(box=None, show_header=False)
    for symbol in symbols:
        facts = ["measured"] * symbol.measured + ["integer"] * symbol.integer
        facts += [condition.text for condition in symbol.domain]
        table.add_row(Text(symbol.text, "cyan"), Text(symbol.about), Text(", ".join(facts), "dim"))
    return table


def _verdict(label: str) -> Text:
    return Text(label, _COLOURS.get(label.partition(" ")[0], ""))
