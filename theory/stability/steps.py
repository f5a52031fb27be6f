"""Why step sizes must add up to infinity, and why they must still tend to zero."""

import sympy as sp

from boundlab import Claim, E, Part, Tends, measured, variable

from . import online_slide
from .symbols import n

t = variable("t", "time", ge=0)
s = variable("s", "an earlier time")
x0 = variable("x0", "the starting error", tex="x_0")
gamma = variable("gamma", "the step size", gt=0, lt=1)
sigma = variable("sigma", "the standard deviation of the noise", gt=0)
x = measured("x", "the error after n steps", tex="x_n")
remaining = measured("remaining", "the share of the error that n steps leave", tex=r"x_n / x_0")
total = measured("total", "the sum of the steps", tex=r"\Sigma_k \gamma_k", ge=0)
largest = measured("largest", "the largest step", tex=r"\max_k \gamma_k", ge=0, lt=1)

remark = online_slide("Remark")
rate = sp.Function("gamma", real=True)
solution = x0 * sp.exp(-sp.Integral(rate(s), (s, 0, t)))

ode = Claim(
    "stability.step-size-ode",
    "The error of a gradient flow decays with the integral of its step size",
    sp.Eq(sp.Derivative(solution, t) + rate(t) * solution, 0, evaluate=False),
    expect="proved",
    explanation="For any continuous γ, this x(t) solves dx/dt + γ(t)x = 0. Unless it starts at 0, "
    "it tends to 0 just when the integral of γ is infinite.",
    source=remark,
)

step_sum = Claim(
    "stability.step-size-sum",
    "The error tends to zero just when the steps add up to infinity",
    {
        "an infinite sum is enough": remaining <= sp.exp(-total),
        "an infinite sum is needed": Part(
            remaining >= sp.exp(-total / (1 - largest)),
            "Steps with a finite sum tend to 0, so the largest stays below 1.",
        ),
        "harmonic steps": Part(sp.Eq(remaining, 1 / (n + 1)), "Step k is 1/(k + 1)."),
        "summable steps": Part(
            sp.Eq(remaining, (n + 2) / (2 * (n + 1))), "Step k is 1/(k + 1)²: half the error stays."
        ),
    },
    explanation="With 0 ≤ γ_k < 1, each step multiplies the error by 1 − γ_k. The product lies "
    "between two exponentials of the sum, so for x₀ ≠ 0 it vanishes just when the sum diverges.",
    source=remark,
)

noise_level = gamma * sigma**2 / (2 - gamma)

noise_floor = Claim(
    "stability.noise-floor",
    "A constant step leaves noise that a decaying step removes",
    {
        "constant step": Part(
            Tends(
                E(x**2),
                noise_level,
                along=n,
                tolerance=0.001,
                reason="from x₀ = 0 the variance falls short by a share (1 − γ)²ⁿ ≤ e⁻⁸",
            ),
            given=[n * gamma >= 4],
        ),
        "the floor is stationary": sp.Eq(
            (1 - gamma) ** 2 * noise_level + gamma**2 * sigma**2, noise_level, evaluate=False
        ),
        "decaying step": Part(sp.Eq(E(x**2), sigma**2 / n), "Step k is 1/k."),
    },
    explanation="In x ← x − γ(x + noise), a constant step lets in as much noise as it forgets, "
    "so the variance settles above 0. The floor is derived here for independent noise.",
    source=remark,
)
