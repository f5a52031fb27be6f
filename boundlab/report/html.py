"""``index.html``, and a claim in a notebook. Mathematics is MathML, so neither needs a network."""

from functools import cache
from html import unescape
from xml.etree import ElementTree

import jinja2
from latex2mathml.converter import convert_to_element
from markupsafe import Markup

from boundlab.evidence import Formula
from boundlab.report import phrases
from boundlab.results import ClaimResult, Results


@cache
def _mathml(latex: str, display: bool) -> Markup:
    root = convert_to_element(latex)
    root.set("displaystyle", str(display).lower())
    for element in root.iter():
        # The library leaves entities in its text. Decoding them here lets all of it be escaped.
        element.text = element.text and unescape(element.text)
        for attribute in ("href", "style", "class"):
            element.attrib.pop(attribute, None)
    return Markup(ElementTree.tostring(root, encoding="unicode"))


def math(formula: Formula, display: bool = False) -> Markup:
    try:
        return _mathml(formula.latex, display)
    except Exception:  # the converter's errors share no base class
        return Markup("<code>{}</code>").format(formula.text)


@cache
def _templates() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("boundlab.report"),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
    )
    environment.filters |= {"math": math, "kind": lambda evidence: type(evidence).__name__.lower()}
    environment.globals["phrases"] = phrases
    return environment


def page(results: Results) -> str:
    ids = {claim.id for claim in results}
    return _templates().get_template("page.jinja").render(results=results, ids=ids)


def fragment(claim: ClaimResult) -> str:
    return _templates().get_template("fragment.jinja").render(claim=claim)
