from . import Fault

SOLVERS = "boundlab/solvers/clustering"
THEORY = "theory/quantization"
SIMULATIONS = "simulations/quantization"


def ids(*names):
    return tuple(f"quantization.{name}" for name in names)


FAULTS = [
    Fault(
        what="points are assigned without the last centre",
        file=f"{SOLVERS}/codebooks.py",
        old="rescaled(codebooks, exponents)[:, None]",
        new="rescaled(codebooks, exponents)[:, None, : max(1, centers.shape[-2] - 1)]",
        claims=ids("nearest-neighbour", "wasserstein-identity"),
    ),
    Fault(
        what="wasserstein2 returns the square of the distance",
        file=f"{SOLVERS}/transport.py",
        old="np.sqrt([cost])",
        new="np.array([cost])",
        claims=ids("wasserstein-identity", "empirical-wasserstein", "small-lemma"),
    ),
    Fault(
        what="Zador's norm has the exponent d/(d+1)",
        file=f"{THEORY}/tools.py",
        old="sp.Rational(d, d + 2)",
        new="sp.Rational(d, d + 1)",
        claims=ids("zador"),
    ),
    Fault(
        what="k-means stops after one Lloyd step",
        file="boundlab/solvers/clustering/lloyd.py",
        old="max_iter: int = 100_000,",
        new="max_iter: int = 1,",
        claims=ids("variable-selection"),
    ),
    Fault(
        what="a triangle's second moment loses its cross term",
        file=f"{SIMULATIONS}/plane.py",
        old="a * a + a * b + b * b",
        new="a * a + b * b",
        claims=ids("zador"),
    ),
    Fault(
        what="the sphere's points are not brought to length 1, so they have a dimension more",
        file=f"{SIMULATIONS}/zador.py",
        old="on_sphere(ndtri(units))",
        new="ndtri(units)",
        claims=ids("manifold"),
    ),
    Fault(
        what="Shannon's bound loses the 2 in its exponent",
        file=f"{SOLVERS}/processes.py",
        old="- 2 * log_k)",
        new="- log_k)",
        claims=ids("gaussian-process"),
    ),
    Fault(
        what="the small lemma loses its factor 2",
        file=f"{THEORY}/transport.py",
        old="excess <= 2 * M * W + W**2",
        new="excess <= M * W + W**2",
        claims=ids("small-lemma"),
    ),
    Fault(
        what="exact k-means ignores how often each atom was drawn",
        file=f"{SIMULATIONS}/laws.py",
        old="weights=counts)",
        new="weights=np.sign(counts))",
        claims=ids("linder"),
    ),
    Fault(
        what="Hoeffding's constant is that of a loss of range 2M², not 4M²",
        file=f"{THEORY}/linder.py",
        old="hoeffding = sp.Rational(1, 8)",
        new="hoeffding = sp.Rational(1, 2)",
        claims=ids("concentration", "covering"),
    ),
    Fault(
        what="the net's size loses its 2",
        file=f"{THEORY}/linder.py",
        old="(1 + 2 / r)",
        new="(1 + 1 / r)",
        claims=ids("covering"),
    ),
    Fault(
        what="the Gaussian sum adds absolute values",
        file=f"{SIMULATIONS}/sketches.py",
        old="S: normals.sum(axis=1)",
        new="S: abs(normals).sum(axis=1)",
        claims=ids("gaussian-sum", "biau"),
    ),
    Fault(
        what="Cauchy-Schwarz forgets the 2 in front of the inner product",
        file=f"{THEORY}/biau.py",
        old="one_codepoint = 2 * M**2",
        new="one_codepoint = M**2",
        claims=ids("biau"),
    ),
    Fault(
        what="the pairs' masses differ by m/n, not by its root",
        file=f"{SIMULATIONS}/samples.py",
        old="(m / n) ** 0.5 / 2",
        new="(m / n) / 2",
        claims=ids("worst-case"),
    ),
    Fault(
        what="k-means on the line sees only half of the sample",
        file=f"{SIMULATIONS}/laws.py",
        old="solvers.kmeans_1d(samples,",
        new="solvers.kmeans_1d(samples[:, ::2],",
        claims=ids("fast-rate"),
    ),
    Fault(
        what="σ² is read as the variance",
        file=f"{SIMULATIONS}/selection.py",
        old="theory.sigma2: np.mean(x**2)",
        new="theory.sigma2: x.var()",
        claims=ids("discarded-variables"),
    ),
    Fault(
        what="the group lasso thresholds at λ/4, not λ/2",
        file=f"{SOLVERS}/sparse.py",
        old="lam / 2 *",
        new="lam / 4 *",
        claims=ids("lasso-threshold", "variable-selection"),
    ),
    Fault(
        what="the held-out choice of λ is scored on the training points",
        file=f"{SOLVERS}/sparse.py",
        old="distortion(test,",
        new="distortion(train,",
        claims=ids("variable-selection"),
    ),
]
