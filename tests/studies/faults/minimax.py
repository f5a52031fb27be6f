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
