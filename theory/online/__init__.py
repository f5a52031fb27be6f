"""The three errors of the online quantized harmonic solution.

The lecture's algorithm holds the labels fixed, but its bounds concern the soft solution. So a
claim speaks of the soft solution, with c_l = 1 and L = D - W, unless it says otherwise.
"""

from functools import partial

from boundlab import Source

TOPICS = ("decomposition", "generalization", "norms", "arrival", "quantization", "conclusion")

slide = partial(Source, "Michal Valko", "Analysis of Online SSL")
