from functools import partial

import numpy as np
import pytest
from scipy import sparse

from boundlab.errors import InputError
from boundlab.solvers import UnlabelledWarning, harmonic, mincut, soft_harmonic

PATH = np.array([[0, 3, 0], [3, 0, 1], [0, 1, 0]])
ENDS = [1, 0, -1]


@pytest.fixture(
    params=[harmonic, partial(soft_harmonic, gamma=0, c_u=0.1), lambda W, y: mincut(W, y).labels],
    ids=["hard", "soft", "mincut"],
)
def solver(request):
    return request.param


@pytest.mark.parametrize("form", [np.array, sparse.csr_array])
@pytest.mark.parametrize(
    ("W", "y", "cause"),
    [
        ([[0, 1], [2, 0]], [1, 0], "symmetric"),
        ([[0, 1e-30], [0, 0]], [1, 0], "symmetric"),
        ([[0, 0], [1e-30, 0]], [1, 0], "symmetric"),
        ([[0, 1, 0], [0, 0, 1], [1, 0, 0]], ENDS, "symmetric"),
        ([[0, -1], [-1, 0]], [1, 0], "negative"),
        ([[0, np.nan], [np.nan, 0]], [1, 0], "finite"),
        ([[0, np.inf], [np.inf, 0]], [1, 0], "finite"),
        ([[0, 1e308], [1e308, 0]], [1, 0], "no weight above"),
        ([[0, 1j], [1j, 0]], [1, 0], "real"),
        ([[0, 1, 1], [1, 0, 1]], [1, 0], "square"),
        (np.zeros((0, 0)), [], "empty"),
        (PATH, [1, 0], "shape"),
        (PATH, [1, 0, 2], r"\+1, -1 or 0"),
        (PATH, [1, 0.5, 0], r"\+1, -1 or 0"),
        (PATH, [1, np.nan, 0], "finite"),
    ],
)
def test_bad_input_names_its_cause(solver, form, W, y, cause):
    with pytest.raises(InputError, match=cause):
        solver(form(np.array(W)), y)


@pytest.mark.parametrize(
    "form",
    [
        np.ndarray.tolist,
        np.float32,
        np.asfortranarray,
        sparse.csc_matrix,
        sparse.lil_array,
        sparse.dia_array,
        lambda W: sparse.csr_array(W, dtype=np.float32),
        lambda W: W + 7 * np.eye(3),
    ],
)
def test_every_form_of_a_graph_gives_one_answer(solver, form):
    assert solver(form(PATH), ENDS) == pytest.approx(solver(PATH * 1.0, ENDS), rel=1e-15)


def test_unsorted_and_repeated_entries_are_summed_in_a_copy(solver):
    data, indices = np.array([3, 1, 2, 1, 1, 0.0]), np.array([1, 2, 0, 0, 1, 0])
    W = sparse.csr_matrix((data.copy(), indices.copy(), [0, 1, 4, 6]))
    assert solver(W, ENDS) == pytest.approx(solver(PATH, ENDS))
    assert (W.data == data).all() and (W.indices == indices).all()


def test_an_edge_is_a_weight_above_zero(solver):
    assert solver([[0, 1e-9], [1e-9, 0]], [-1, 0])[1] < 0
    stored_zero = sparse.csr_array(([0.0, 0.0], [1, 0], [0, 1, 2]))
    with pytest.warns(UnlabelledWarning, match="1 node"):
        assert solver(stored_zero, [-1, 0])[1] == 0


@pytest.mark.parametrize("form", [np.array, sparse.csr_array])
def test_a_component_with_no_label_gets_no_class(solver, form):
    W = form(sparse.block_diag([PATH, PATH]).toarray())
    with pytest.warns(UnlabelledWarning, match="3 node") as caught:
        scores = solver(W, [*ENDS, 0, 0, 0])
    assert caught[0].filename == __file__
    assert scores == pytest.approx([*solver(PATH, ENDS), 0, 0, 0], abs=0)
    with pytest.warns(UnlabelledWarning, match="6 node"):
        assert not solver(W, np.zeros(6)).any()
