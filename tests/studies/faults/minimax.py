from . import Fault

MIXTURES = "boundlab/solvers/mixtures"

FAULTS = [
    Fault(
        what="the mixture of the hypotheses is replaced by the first of them",
        file="simulations/minimax/testing.py",
        old="mixture = laws.sum(axis=0) / count",
        new="mixture = laws[0]",
        claims=("minimax.mixture-minimises-kl",),
    ),
    Fault(
        what="Fano's inequality loses its log 2",
        file="boundlab/lower_bounds.py",
        old="(exact(kl) + sp.log(2)) / log_size",
        new="exact(kl) / log_size",
        claims=("minimax.fano-inequality",),
    ),
    Fault(
        what="the labelled KL is halved",
        file="simulations/minimax/trials.py",
        old=".max() ** 2 / 2",
        new=".max() ** 2 / 4",
        claims=("minimax.fano-method", "minimax.cap-beats-sphere"),
    ),
    Fault(
        what="a maximal packing stops at its first simplex",
        file=f"{MIXTURES}/packings.py",
        old="while len(holes := _holes(points, angle)):",
        new="while len(holes := _holes(points, angle)) < 0:",
        claims=("minimax.packing-size",),
    ),
    Fault(
        what="the cap is built with α² for α",
        file=f"{MIXTURES}/packings.py",
        old="np.insert(alpha * directions,",
        new="np.insert(alpha**2 * directions,",
        claims=("minimax.packing-geometry", "minimax.kl-joint"),
    ),
    Fault(
        what="the constant of the marginal KL is a tenth too small",
        file="theory/minimax/divergences.py",
        old="C = sp.Rational(1, 2)",
        new="C = sp.Rational(9, 20)",
        claims=("minimax.kl-marginal", "minimax.kl-centred"),
    ),
    Fault(
        what="the sampler draws the labelled mean with variance 1/n_l²",
        file=f"{MIXTURES}/statistics.py",
        old="rng.normal(theta, n_l**-0.5)",
        new="rng.normal(theta, 1 / n_l)",
        claims=("minimax.lower-bound", "minimax.lower-bound-assouad", "minimax.sign-bound"),
    ),
    Fault(
        what="the second moment is drawn from a central Wishart with scale I + θθᵀ",
        file=f"{MIXTURES}/statistics.py",
        old="root = _second_moment_root(rng, theta, n_u)",
        new="root = np.linalg.cholesky(np.eye(theta.shape[-1]) + theta[..., None] * "
        "theta[..., None, :]) @ _second_moment_root(rng, 0 * theta, n_u)",
        claims=("minimax.rate-attained",),
    ),
    Fault(
        what="the marginal KL has the wrong exponent: s⁶ for s⁴",
        file="theory/minimax/divergences.py",
        old="C * alpha**2 * s**4",
        new="C * alpha**2 * s**6",
        claims=("minimax.kl-marginal", "minimax.kl-centred"),
    ),
    Fault(
        what="the rate has the wrong exponent: d/N for its root",
        file="theory/minimax/symbols.py",
        old="sp.sqrt(d / worth)",
        new="d / worth",
        claims=("minimax.rate-attained", "minimax.no-rate-gain"),
    ),
    Fault(
        what="the factor 2 over the rate is halved",
        file="theory/minimax/tightness.py",
        old="2 * rate",
        new="rate",
        claims=("minimax.rate-attained",),
    ),
    Fault(
        what="Le Cam's method does not halve the separation",
        file="boundlab/lower_bounds.py",
        old="exact(separation) / 2, 1 - exact(variation)",
        new="exact(separation), 1 - exact(variation)",
        claims=("minimax.sign-bound", "minimax.lower-bound-assouad"),
    ),
    Fault(
        what="the switch forgets that an unlabelled point is worth only s² labelled ones",
        file=f"{MIXTURES}/statistics.py",
        old="s * s * self.n_u / _SPECTRAL_HANDICAP",
        new="self.n_u / _SPECTRAL_HANDICAP",
        claims=("minimax.rate-attained",),
    ),
    Fault(
        what="EM takes hard labels, and self-training soft ones",
        file=f"{MIXTURES}/iterative.py",
        old="if soft else",
        new="if not soft else",
        claims=("minimax.constant-gain", "minimax.self-training-bias"),
    ),
]
