"""Many labellings of one graph: one inverse, and then a small system on each set of labels."""

import numpy as np
from scipy import sparse
from scipy.linalg import lapack

from boundlab.errors import SolverError
from boundlab.solvers.graphs.elimination import solve_dense
from boundlab.solvers.graphs.network import Network
from boundlab.solvers.graphs.problem import Problem
from boundlab.solvers.inputs import Floats

MOST_NODES = 5000
WORST_CONDITION = 1e6  # of the small systems, which lose that factor of precision
SOLVE_COST = 2000  # a solve from scratch costs as much per weight as elimination per size cubed


def solve_batch(problem: Problem, Y: Floats) -> tuple[Floats, int]:
    """The scores of each row of Y, and the most nodes that a row leaves with no path to a label."""
    n, cost = Y.shape[1], SOLVE_COST * problem.W.size
    worthwhile = len(Y) > 3 and n <= MOST_NODES and n**3 <= len(Y) * cost
    green = _Green.of(problem) if worthwhile else None
    scores, most = np.empty(Y.shape), 0
    for f, y in zip(scores, Y, strict=True):
        solver = green if green and 0 < np.count_nonzero(y) ** 3 <= cost else problem
        f[:], stranded = solver.solve(y)
        most = max(most, stranded)
    return scores, most


class _Green:
    """The inverse G of ``L + (gamma + c_u) I``. Scores are sums of its rows at the labels.

    If that matrix is singular, one node of each component is grounded. Then G is bordered by
    the null vectors, which add a free constant to each component and cancel the ground's current.
    """

    def __init__(self, problem: Problem) -> None:
        W, mass, gamma, c_u, c_l = problem
        n, root, shift = len(mass), np.sqrt(mass), gamma + c_u
        _, self.component = sparse.csgraph.connected_components(sparse.csr_array(W), False)
        self.sizes = np.bincount(self.component)
        self.singular, self.hard = shift == 0, c_l == np.inf
        degrees = W.sum(axis=1)
        largest = 2 * (degrees / mass).max() + shift or 1.0  # bounds the eigenvalues
        leak, null = shift * mass, np.empty((0, n))
        if self.singular:
            members = self.component == np.arange(len(self.sizes))[:, None]
            hubs = np.where(members, degrees, -1).argmax(axis=1)
            leak[hubs] = largest * mass[hubs]
            null = members * root / root[hubs, None] / largest
        G = solve_dense(Network(W, leak, np.diag(root)).dense()) * root[:, None]
        self.bordered = np.block([[G, null.T], [null, np.zeros((len(null), len(null)))]])
        # On the labels, (slack I + stiffness G) a = y.
        self.slack, self.stiffness = 1 / c_l, 1 - c_u / c_l
        norm = G.sum(axis=1).max()
        least = self.slack + min(self.stiffness / largest, self.stiffness * norm)
        self.accurate = self.slack + abs(self.stiffness) * norm <= WORST_CONDITION * least

    @classmethod
    def of(cls, problem: Problem) -> "_Green | None":
        """The inverse, unless solutions from it would be inaccurate."""
        try:
            with np.errstate(over="ignore", invalid="ignore"):
                green = cls(problem)
        except SolverError:
            return None
        return green if green.accurate else None

    def solve(self, y: Floats) -> tuple[Floats, int]:
        """As `Problem.solve`."""
        n, labelled = len(y), y.nonzero()[0]
        reached = np.bincount(self.component[labelled], minlength=len(self.sizes)).nonzero()[0]
        active = np.append(labelled, n + reached) if self.singular else labelled
        rows = self.bordered.take(active, axis=0)
        system = self.stiffness * rows.take(active, axis=1)
        system.ravel()[:: len(active) + 1] += self.slack
        targets = np.zeros(len(active))
        targets[: len(labelled)] = y[labelled]
        solver = lapack.dgesv if self.singular else lapack.dposv
        *_, charges, failed = solver(system.T, targets, overwrite_a=True)
        if failed:
            raise SolverError("a batch met a singular system: solve its labellings one by one")
        f = charges @ rows[:, :n]
        if self.hard:
            f[labelled] = y[labelled]
        return f, n - int(self.sizes[reached].sum())
