"""Read formulas typed as plain text, Unicode or LaTeX. Text is never run as code."""

from boundlab.formula.problem import Problem, canonical_name, parse, parse_expression

__all__ = ["Problem", "canonical_name", "parse", "parse_expression"]
