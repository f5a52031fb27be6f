"""Semi-supervised learning before harmonic functions: self-training and minimum cuts."""

from functools import partial

from boundlab import Source

TOPICS = ("self_training", "cuts")

slide = partial(Source, "Michal Valko", "Semi-Supervised Learning Introduction")
