from . import Fault

LEARNING = "boundlab/solvers/learning"


def ids(*names: str) -> tuple[str, ...]:
    return tuple(f"stability.{name}" for name in names)


FAULTS = [
    Fault(
        what="Tikhonov sums the loss instead of averaging it",
        file=f"{LEARNING}/regularisation.py",
        old="1 / (2 * lam * labels.shape[-1])",
        new="1 / (2 * lam)",
        claims=ids("tikhonov", "generalisation", "rkhs-norm"),
    ),
    Fault(
        what="β is halved, as for leaving one example out",
        file="theory/stability/definitions.py",
        old="kappa**2 / (lam * n)",
        new="kappa**2 / (2 * lam * n)",
        claims=ids("tikhonov", "generalisation"),
    ),
    Fault(
        what="β has the wrong exponent: 1/n² for 1/n",
        file="theory/stability/definitions.py",
        old="kappa**2 / (lam * n)",
        new="kappa**2 / (lam * n**2)",
        claims=ids("tikhonov", "generalisation"),
    ),
    Fault(
        what="threshold ERM takes the largest positive example",
        file="simulations/stability/interpolators.py",
        old="np.where(y > 0, x, np.inf).min(axis=-1, initial=np.inf,",
        new="np.where(y > 0, x, 0).max(axis=-1, initial=0,",
        claims=ids("cv-loo"),
    ),
    Fault(
        what="the proximal learner takes gradient steps",
        file=f"{LEARNING}/online.py",
        old="loss, proximal=True)",
        new="loss, proximal=False)",
        claims=ids("online-step"),
    ),
    Fault(
        what="online steps are half as long as asked",
        file=f"{LEARNING}/online.py",
        old="np.full(n, sizes)",
        new="np.full(n, sizes / 2)",
        claims=ids("online-consistency", "step-size-sum", "noise-floor"),
    ),
    Fault(
        what="the average of the iterates is too short",
        file=f"{LEARNING}/online.py",
        old="total / n,",
        new="total / (n + 4),",
        claims=ids("online-consistency"),
    ),
    Fault(
        what="Nyström's method ignores the measure's weights",
        file=f"{LEARNING}/spectra.py",
        old="np.sqrt(masses / masses.sum())",
        new="np.full(len(masses), len(masses) ** -0.5)",
        claims=ids("mercer-spectrum", "rkhs-norm"),
    ),
    Fault(
        what="Mercer's features lack the square root",
        file=f"{LEARNING}/spectra.py",
        old="np.sqrt(self.eigenvalues)",
        new="self.eigenvalues",
        claims=ids("mercer-series", "rkhs-norm"),
    ),
    Fault(
        what="the lasso's threshold is λ, not λ/2",
        file=f"{LEARNING}/sparsity.py",
        old="lams[row] * alpha / 2",
        new="lams[row] * alpha",
        claims=ids("elastic-net-unique", "refit"),
    ),
    Fault(
        what="the elastic net's ℓ₂ term is halved",
        file=f"{LEARNING}/sparsity.py",
        old="lams[row] * (1 - alpha)",
        new="lams[row] * (1 - alpha) / 2",
        claims=ids("elastic-net-unique", "grouping"),
    ),
    Fault(
        what="the lasso keeps a little of the ℓ₂ term",
        file=f"{LEARNING}/sparsity.py",
        old="lams[row] * (1 - alpha)",
        new="lams[row] * (1.01 - alpha)",
        claims=ids("lasso-ties"),
    ),
    Fault(
        what="the ℓ_q norm raises its entries to q/2",
        file="theory/stability/penalties.py",
        old="abs(entry) ** exponent for",
        new="abs(entry) ** (exponent / 2) for",
        claims=ids("q-norm-convexity"),
    ),
]
