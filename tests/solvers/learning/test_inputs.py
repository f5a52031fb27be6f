from functools import partial

import numpy as np
import pytest
from sklearn.kernel_ridge import KernelRidge
from sklearn.metrics import mean_squared_error

from boundlab import solvers
from boundlab.errors import InputError
from boundlab.solvers import RidgeLearner, linear_kernel, square_loss, stability_meter, tikhonov

X, Y = np.array([[1.0, 2], [0, -1], [3, 1]]), np.array([1.0, -1, 1])
SOLVERS = {
    "elastic net": partial(solvers.elastic_net, lam=0.5, alpha=0.5),
    "lasso path": partial(solvers.lasso_path, lams=[0, 1]),
    "refit": partial(solvers.refit, beta=[1, 0]),
    "tikhonov": lambda X, y: tikhonov(X, y, 0.1, linear_kernel, loss="hinge").fitted,
    "gradient": lambda X, y: solvers.online_gradient(X, y, 0.1).after,
    "proximal": lambda X, y: solvers.online_proximal(X, y, 0.1).after,
    "nystrom": lambda X, y: solvers.nystrom(linear_kernel, X, np.abs(y)).eigenvalues,
}


@pytest.mark.parametrize("solve", SOLVERS.values(), ids=SOLVERS)
def test_any_array_like_gives_the_same_answer_and_is_left_alone(solve):
    for convert in (
        np.ndarray.tolist,
        np.asfortranarray,
        partial(np.array, dtype=int),
        partial(np.array, dtype=np.float32),
        lambda array: array.repeat(2, axis=0)[::2],
        lambda array: np.broadcast_to(array, array.shape),  # read-only
    ):
        points, labels = convert(X.copy()), convert(Y.copy())
        np.testing.assert_array_equal(solve(points, labels), solve(X, Y))
        assert np.array_equal(points, X) and np.array_equal(labels, Y)


@pytest.mark.parametrize("solve", SOLVERS.values(), ids=SOLVERS)
def test_bad_arrays_are_refused(solve):
    for bad in [(X[:0], Y[:0]), (X * np.nan, Y), (X, Y * np.inf), (X, Y[:2]), (X, Y[:, None])]:
        with pytest.raises(InputError):
            solve(*bad)


def sampler(rng, n):
    return rng.random((n, 1)), rng.random(n)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: solvers.elastic_net(X, Y, -1, 1), "lam"),
        (lambda: solvers.elastic_net(X, Y, 1, 1.5), "alpha"),
        (lambda: solvers.lasso(X * 1e200, Y, 1), "largest entry"),
        (lambda: solvers.lasso_path(X, Y, [1, -1]), "lams"),
        (lambda: solvers.refit(X, Y, [1]), "columns"),
        (lambda: tikhonov(X, Y, 0, linear_kernel), "lam"),
        (lambda: tikhonov(X, Y, 1, "rbf"), "must be a function"),
        (lambda: tikhonov(X, Y, 1, linear_kernel, loss="huber"), "one of"),
        (lambda: tikhonov(X, Y > 0, 1, linear_kernel, loss="hinge"), "-1"),
        (lambda: tikhonov(X, Y, 1, lambda A, B: np.tri(3)), "symmetric"),
        (lambda: tikhonov(X, Y, 0.01, lambda A, B: 1 - np.eye(3)), "semidefinite"),
        (lambda: tikhonov(X, Y, 1, linear_kernel).predict([1, 2]), "coordinates"),
        (lambda: tikhonov(np.ones(20_000), np.ones(20_000), 1, linear_kernel), "fewer points"),
        (lambda: solvers.online_gradient(X, Y, [1, 1]), "steps"),
        (lambda: solvers.online_proximal(X, Y, -1), "steps"),
        (lambda: solvers.nystrom(lambda A, B: 1 - np.eye(3), X), "semidefinite"),
        (lambda: solvers.nystrom(linear_kernel, X, Y), "weights"),
        (lambda: solvers.min_kernel([-1], [1]), "at least 0"),
        (lambda: solvers.sobolev_kernel(X, X), "one coordinate"),
        (lambda: solvers.quantile_rule([1, 2], 5), "law"),
        (lambda: RidgeLearner(0, linear_kernel), "lam"),
        (lambda: stability_meter(KernelRidge, square_loss, sampler, 5), "learner"),
        (lambda: stability_meter(lambda X, y: None, square_loss, sampler, 5), "a fit must"),
        (lambda: stability_meter(lambda X, y: np.mean, square_loss, sampler, 5), "predictions"),
        (lambda: stability_meter(KernelRidge(), mean_squared_error, sampler, 5), "each example"),
        (lambda: stability_meter(KernelRidge(), square_loss, lambda rng, n: (X, Y), 5), "sampler"),
        (lambda: stability_meter(KernelRidge(), square_loss, sampler, [1]), "sizes"),
    ],
)
def test_a_mistake_is_named(call, message):
    with pytest.raises(InputError, match=message):
        call()
