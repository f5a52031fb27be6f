"""Prints the errata page from the catalogue: ``make errata``."""

import re

import boundlab
from boundlab.notation import describe
from boundlab.report import phrases

OPENING = """# Errata

Results that do not hold as printed, each beside its correction. The lectures are slides, read
through OCR, so a slip may be the transcription's. The corrections were derived by language models
and are unrefereed. `boundlab verify "*-as-printed"` finds the evidence again, and `make errata`
writes this page from the catalogue.
"""


def prose(text: str) -> str:
    return re.sub(r"([*_<$\\])", r"\\\1", text)


def statement(label: str, claim: boundlab.Claim) -> list[str]:
    described = describe(claim)
    main = described.parts[0]
    given = ", ".join(f"$`{c.latex}`$" for c in described.assumptions + main.assumptions)
    heading = f"{label} (`{claim.id}`)" + f", given {given}" * bool(given)
    return [f"{heading}:", f"```math\n{main.statement.latex}\n```"]


def page() -> str:
    blocks = [OPENING.strip()]
    errata = [claim for claim in boundlab.catalogue.claims() if claim.erratum]
    for heading, claims in phrases.by_lecture(errata).items():
        blocks.append(f"## {prose(heading)}")
        for claim in claims:
            blocks.append(f"### {prose(claim.title)}")
            kind = claim.erratum.kind.capitalize()
            blocks.append(f"*{kind}.* {prose(claim.explanation)}")
            blocks += statement("As printed", claim)
            blocks += statement("Corrected", claim.erratum.corrected)
    return "\n\n".join(blocks)


if __name__ == "__main__":
    print(page())
