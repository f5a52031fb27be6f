"""A minimax lower bound for semi-supervised learning of a mixture of two Gaussians."""

from functools import partial

from boundlab import Source

TOPICS = ("testing", "packing", "divergences", "theorem", "tightness")

slide = partial(Source, "GML 23", "Minimax lower bound for semi-supervised learning")
