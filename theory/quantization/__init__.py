"""How the dimension bears on k-means: approximation, estimation and variable selection."""

from functools import partial

from boundlab import Source

TOPICS = ("risk", "zador", "processes", "transport", "linder", "biau", "margin", "selection")

slide = partial(
    Source, "Clément Levrard", "Influence of the dimension on square-norm based quantization"
)
