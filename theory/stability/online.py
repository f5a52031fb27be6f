"""Stability for online learners: one step, regret, and the conjecture of the class project."""

import sympy as sp

from boundlab import Claim, E, Erratum, Part, Tends, measured, variable

from . import online_slide
from .symbols import L, gamma, kappa, n

B = variable("B", "a bound on the norm of the best hypothesis", gt=0)
decrease = measured(
    "decrease",
    "how far a step lowers the loss on its own example",
    tex=r"V(f_n, z_{n+1}) - V(f_{n+1}, z_{n+1})",
)
move = measured("move", "the length of the step", tex=r"\|f_{n+1} - f_n\|", ge=0)
regret = measured(
    "regret",
    "the total loss on n examples, less that of a fixed hypothesis of norm at most B",
    tex=r"\mathrm{Regret}_n",
)
averaged_excess = measured(
    "averaged_excess", "the excess risk of the averaged iterate", tex=r"I[\bar f_n] - \inf I", ge=0
)
excess = measured("excess", "the excess risk of the last iterate", tex=r"I[f_n] - \inf I", ge=0)
floor = measured("floor", "the least decrease allowed", tex=r"\epsilon_n")
ceiling = measured("ceiling", "the greatest decrease allowed", tex=r"\chi_n")

project = online_slide("A class project: can stability be at the core of online learning?")

step = Claim(
    "stability.online-step",
    "A proximal step meets the CV-like condition",
    {
        "not too much": decrease <= gamma * L**2 * kappa**2,
        "never uphill": decrease >= 0,
        "paid for by the move": decrease >= move**2 / gamma,
    },
    explanation="The step minimises a convex loss on the new example plus ‖f − f_n‖²/(2γ). "
    "Staying put is allowed, so the loss cannot rise, and the step is at most γLκ long, so the "
    "loss cannot fall far. The constants are derived here, and unrefereed.",
    source=project,
)

regret_bound = B**2 / (2 * gamma) + gamma * L**2 * kappa**2 * n / 2
tuned_step = B / (L * kappa * sp.sqrt(n))


consistency = Claim(
    "stability.online-consistency",
    "Small regret makes the averaged iterate consistent",
    {
        "online to batch": Part(
            E(averaged_excess) <= E(regret) / n,
            "Gradient steps on the hinge loss, with noisy labels on orthogonal inputs.",
        ),
        "regret": Part(regret <= regret_bound, "Gradient steps, on any sequence."),
        "the excess risk vanishes": Part(
            E(averaged_excess) <= regret_bound.subs(gamma, tuned_step) / n,
            "With the step that minimises the regret bound, which is then of order √n.",
        ),
    },
    explanation="Each iterate meets a fresh example, so its loss estimates its risk, and for a "
    "convex loss the average of the iterates does no worse than they do on average. Regret o(n) "
    "thus gives consistency. The regret bound is recalled, and is not on the slide.",
    source=project,
)

conjecture_as_printed = Claim(
    "stability.online-conjecture-as-printed",
    "The CV-like condition implies consistency, whatever its constants",
    Part(
        Tends(excess, 0, along=n),
        given=[floor > 0, floor < decrease, decrease <= ceiling, ceiling <= 1 / n],
    ),
    erratum=Erratum("missing assumption", consistency),
    explanation="The slide poses a class project, and leaves ε_n and χ_n free. This refutes one "
    "reading: that it is enough for the condition to hold on the data seen, with any positive ε_n "
    "and any χ_n that tends to 0. With y = 1 and square loss, the steps f += (1 − f)/(n + 2)² "
    "meet it, yet f stops at ½. Readings that ask more, such as Σε_n = ∞, are not touched.",
    source=online_slide("Conjecture"),
)
