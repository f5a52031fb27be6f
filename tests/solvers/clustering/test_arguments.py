"""What every clustering solver owes its caller, whatever it computes."""

import dataclasses

import numpy as np
import pytest

from boundlab import solvers
from boundlab.errors import InputError

X = np.random.default_rng(0).integers(100, size=(12, 3)).astype(float)
WEIGHTS, SPECTRUM = np.arange(12.0), np.array([9.0, 4, 1])
CALLS = {
    "kmeans": {"X": X, "k": 3, "init": X[:3], "max_iter": 9, "restarts": 2, "seed": 1},
    "kmeans_plus_plus": {"X": X, "k": 3, "seed": 1},
    "kmeans_1d": {"x": X[:, 0], "k": 3, "weights": WEIGHTS},
    "exact_kmeans": {"X": X, "k": 3, "weights": WEIGHTS},
    "nearest_centers": {"X": X, "centers": X[:3]},
    "distortion": {"X": X, "centers": X[:3]},
    "wasserstein2": {"X": X, "Y": X + 1, "x_weights": WEIGHTS, "y_weights": WEIGHTS[::-1]},
    "group_lasso_kmeans": {"X": X, "k": 3, "lam": 2, "init": X[:3], "seed": 1},
    "group_lasso_path": {"X": X, "k": 3, "lams": SPECTRUM, "init": X[:3], "seed": 1},
    "tuned_group_lasso": {"X": X, "k": 3, "held_out": 0.5, "init": X[:3], "seed": 1},
    "product_quantizer": {"eigenvalues": SPECTRUM, "k": 6, "tail": 1},
    "product_bound": {"eigenvalues": SPECTRUM, "log_k": 1, "tail": 1},
    "shannon_bound": {"eigenvalues": SPECTRUM, "log_k": 1, "tail": 1},
}


def read_only(array):
    array = array.copy()
    array.flags.writeable = False
    return array


FORMS = {
    "list": np.ndarray.tolist,
    "integers": lambda array: array.astype(np.int16),
    "float32": lambda array: array.astype(np.float32),
    "strided": lambda array: array.repeat(2, axis=-1)[..., ::2],
    "Fortran order": np.asfortranarray,
    "read-only": read_only,
}


def call(name, form=np.copy, **changes):
    arguments = {key: form(v) if np.ndim(v) else v for key, v in CALLS[name].items()}
    result = getattr(solvers, name)(**arguments | changes)
    for key in arguments:
        np.testing.assert_array_equal(arguments[key], CALLS[name][key], f"{key} was modified")
    results = result if isinstance(result, list) else [result]
    return [dataclasses.asdict(r) if dataclasses.is_dataclass(r) else r for r in results]


def spoilt(value):
    if not np.ndim(value):
        return [-1, np.nan, np.inf, "1", [1, 2.5]]
    holes = [np.where(value == value.max(), bad, value) for bad in (np.nan, np.inf)]
    return [*holes, value[:0], value[None, None, None], value + 1j, [[1], [1, 2]], "text", 1.0]


@pytest.mark.parametrize("name", CALLS)
@pytest.mark.parametrize("form", FORMS)
def test_any_array_like_gives_the_same_answer_and_is_left_alone(name, form):
    np.testing.assert_equal(call(name, FORMS[form]), call(name))


@pytest.mark.parametrize(("name", "key"), [(name, key) for name in CALLS for key in CALLS[name]])
def test_a_bad_argument_is_named(name, key):
    for value in spoilt(CALLS[name][key]):
        with pytest.raises(InputError, match=rf"^{key} "):
            call(name, **{key: value})


@pytest.mark.parametrize(
    ("name", "changes"),
    [
        *((name, {"k": k}) for name in CALLS if "k" in CALLS[name] for k in (0, 1.5, 10**8)),
        *((name, {"init": X[:2]}) for name in CALLS if "init" in CALLS[name]),
        *(
            (name, {key: weights})
            for name in CALLS
            for key in CALLS[name]
            if key.endswith("weights")
            for weights in (WEIGHTS[1:], 0 * WEIGHTS, WEIGHTS - 1)
        ),
        *(
            (name, {"eigenvalues": spectrum})
            for name in CALLS
            if "eigenvalues" in CALLS[name]
            for spectrum in ([1, 2], [1, -1])
        ),
        ("kmeans", {"restarts": 0}),
        ("exact_kmeans", {"X": np.eye(19), "weights": None}),
        ("wasserstein2", {"Y": X[:, :2]}),
        ("group_lasso_path", {"lams": [1, -1]}),
        ("tuned_group_lasso", {"held_out": 0.95}),
        ("product_quantizer", {"eigenvalues": [1], "k": 5000}),
    ],
)
def test_arguments_that_do_not_fit(name, changes):
    with pytest.raises(InputError):
        call(name, **changes)
