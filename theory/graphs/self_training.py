"""When unlabelled points help, and when their guessed labels mislead."""

import sympy as sp

from boundlab import Claim, E, Part, measured, variable

from . import slide

errors = measured("errors", "the number of points given the wrong class", integer=True, ge=0)
link = measured("link", "the longest edge in either class's minimum spanning tree", ge=0)
gap = measured("gap", "the least distance between the two classes", ge=0)

separated = Claim(
    "graphs.self-training-separated",
    "Nearest-neighbour self-training is exact on well-separated classes",
    {
        "exact": Part(sp.Eq(errors, 0), given=[link < gap]),
        "an error needs a short gap": Part(gap <= link, given=[errors >= 1]),
    },
    source=slide("SSL: Self-Training (Good Case)"),
    explanation="Each class starts with a label. In each round the unlabelled point nearest to a "
    "labelled one takes its label. While a class is unfinished, an edge of its spanning tree is on "
    "offer, and is shorter than any step across the gap. The slide shows a picture; the condition "
    "is derived here, and unrefereed.",
)

b = variable("b", "the number of bridge points, uniform between 2 and 7", integer=True, ge=0)
flipped = measured("flipped", "1 if the point 7 takes the label of 0, and else 0", ge=0, le=1)

propagates = Claim(
    "graphs.self-training-propagates",
    "A few stray points carry a label across the gap",
    {
        "one stray point": Part(sp.Eq(flipped, 1), "Labels at 0 and 10; points 1, 2, 7 and 4.5."),
        "without it": Part(sp.Eq(flipped, 0), "Labels at 0 and 10; points 1, 2 and 7."),
        "random bridge": sp.Eq(E(flipped), 1 - (b + 1) * sp.Rational(2, 5) ** b),
    },
    source=slide("SSL: Self-Training (Bad Case)"),
    explanation="Self-training trusts its own guesses. The point 7 is 3 away from the label at 10, "
    "so it goes to the label at 0 exactly when a chain of steps shorter than 3 reaches it. Of the "
    "b + 1 spacings of a random bridge, each is too long with chance (2/5)^b, and no two can be. "
    "The example is derived here, and unrefereed.",
)

n_l = variable("n_l", "the number of labelled points, from each class in turn", integer=True, ge=2)
with_graph = measured(
    "with_graph",
    "the share of unlabelled points that the harmonic solution gets wrong",
    tex=r"\mathrm{err}_\mathrm{graph}",
    ge=0,
    le=1,
)
labels_alone = measured(
    "labels_alone",
    "the share that the nearest label gets wrong",
    tex=r"\mathrm{err}_\mathrm{labels}",
    ge=0,
    le=1,
)

FEW_LABELS = [n_l >= 4, n_l <= 16]

unlabelled_data_helps = Claim(
    "graphs.unlabelled-data-helps",
    "Unlabelled points help when the classes follow their clusters",
    {
        "helps": Part(
            E(with_graph - labels_alone) < 0,
            "Two moons, and the handwritten digits 3 and 8.",
            given=FEW_LABELS,
        ),
        "can hurt": Part(
            E(with_graph - labels_alone) > 0,
            "The same moons, with classes that are the left and right halves of the plane.",
            given=FEW_LABELS,
        ),
    },
    source=slide("SSL problem: definition"),
    explanation="Unlabelled points show where the data is dense, and a graph carries each label "
    "along those regions. That is a gain if the classes part where the data is thin, and a loss if "
    "they do not. Each part is evidence about its own set-up, with a few labels: given only one "
    "of each digit, the graph does no better than the labels alone, and with many labels "
    "both methods are nearly right.",
)
