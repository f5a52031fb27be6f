"""The spectrum of a kernel's integral operator, and the space that it describes."""

import sympy as sp

from boundlab import Claim, Part, measured, variable

from . import kernel_slide

k = variable("k", "an eigenvalue's rank, from 1", integer=True, ge=1)
N = variable("N", "the number of terms kept", integer=True, ge=1)
m = variable("m", "the order of the Sobolev space", integer=True, ge=1)
q = variable("q", "the kernel's squared length scale, over the inputs' variance", gt=0)
eigenvalue = measured("eigenvalue", "an eigenvalue, by Nyström's method", tex=r"\sigma_k")
truncation = measured(
    "truncation",
    "the largest error of the truncated series on [0, 1]",
    tex=r"\sup |K - \sum_{i \leq N} \sigma_i \phi_i \otimes \phi_i|",
)
spectral_norm = measured(
    "spectral_norm",
    "the squared norm of f, from its expansion in eigenfunctions",
    tex=r"\sum_i \langle f, \phi_i \rangle_2^2 / \sigma_i",
)
gram_norm = measured("gram_norm", "the same for f = Σ α_i K(x_i, ·)", tex=r"\alpha^\top K \alpha")
by_examples = measured(
    "by_examples", "Tikhonov's prediction, sought among sums of K(x_i, ·)", tex=r"f_\alpha(x)"
)
by_features = measured(
    "by_features", "the same, sought among all sums of eigenfunctions", tex=r"f_\phi(x)"
)

decay = 1 + q / 2 - sp.sqrt(q + q**2 / 4)

spectrum = Claim(
    "stability.mercer-spectrum",
    "Nyström's eigenvalues match three closed forms",
    {
        "Brownian": Part(
            sp.Eq(eigenvalue, 1 / ((k - sp.S.Half) * sp.pi) ** 2),
            "K = min(x, x′), with uniform inputs on [0, 1].",
        ),
        "Gaussian": Part(
            sp.Eq(eigenvalue, (1 - decay) * decay ** (k - 1)),
            "K = exp(−(x − x′)²/(2q)), with standard Gaussian inputs.",
        ),
        "periodic Sobolev": Part(
            sp.Eq(eigenvalue, sp.Max(1, 2 * sp.pi * sp.floor(k / 2)) ** (-2 * m)),
            "Uniform inputs on the circle. After the constant come pairs of a sine and a cosine.",
        ),
    },
    explanation="The integral operator is compact and positive, so its eigenvalues decrease to 0, "
    "and faster for a smoother kernel. The closed forms are recalled, and are not on the slide.",
    source=kernel_slide("Mercer Theorem"),
)

series = Claim(
    "stability.mercer-series",
    "Mercer's series converges uniformly where the inputs have full support",
    {
        "Brownian tail": Part(
            truncation <= 2 / (sp.pi**2 * N), "K = min(x, x′), with uniform inputs on [0, 1]."
        ),
        "Sobolev tail": Part(
            truncation <= 1 / (sp.pi**2 * (N - 1)), "The periodic kernel of order 1.", given=[N > 1]
        ),
        "support matters": Part(
            truncation >= sp.S.Half, "K = min(x, x′), with uniform inputs on [0, ½] alone."
        ),
    },
    explanation="The eigenfunctions rebuild the kernel, which is thus an inner product of "
    "features. They know nothing of a region that the inputs never visit, so the slide's formula "
    "holds on the support of p. The tail bounds are derived here, and unrefereed.",
    source=kernel_slide("Mercer Theorem"),
)

rkhs_norm = Claim(
    "stability.rkhs-norm",
    "The spectral definition gives the same space and the same learner",
    {
        "one norm": sp.Eq(spectral_norm, gram_norm),
        "representer theorem": sp.Eq(by_features, by_examples),
    },
    explanation="The measure changes the eigenpairs but not the norm that they define. So ridge "
    "regression on all of Mercer's features ends in the span of the examples. Both are checked "
    "under measures on finitely many points, where Nyström's method is exact.",
    source=kernel_slide("Different Definition of RKHS"),
)
