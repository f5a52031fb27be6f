"""The one map through which all work goes: in this process, a local pool, or a cluster."""

import sys
import time
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, redirect_stdout
from functools import lru_cache
from typing import Any

import cloudpickle
from threadpoolctl import ThreadpoolController

from boundlab.errors import CheckError, InputError
from boundlab.tasks import Fault

Work = Callable[[], Any]

_POOL_STARTUP_SECONDS = 1.5
_SURELY_WORTH_A_POOL = 300  # tasks
_CONNECT_SECONDS = 5
_WAIT_FOR_WORKER_SECONDS = 60


class Workers(ExitStack):
    """Does work wherever it is quickest. The results never depend on where that is."""

    def __init__(self, jobs: int | None = None, scheduler: str | None = None) -> None:
        super().__init__()
        if jobs is not None and jobs < 1:
            raise InputError(f"jobs must be at least 1, not {jobs}")
        self.jobs = jobs
        self._client = self.enter_context(_connect(scheduler)) if scheduler else None
        self._patience = _POOL_STARTUP_SECONDS

    def map(self, works: Sequence[Work]) -> Iterator[tuple[int, Any]]:
        """Each work's position and its result or :class:`Fault`, in the order that they finish."""
        done = 0
        while done < len(works) and self._stays_here(len(works) - done):
            start = time.monotonic()
            yield done, _attempt(works[done])
            self._patience -= time.monotonic() - start
            done += 1
        # Pickled here, so that only results and plain bytes cross to a scheduler.
        parcels = ((i, _pack(works[i])) for i in range(done, len(works)))
        if done < len(works):
            yield from self._on_cluster(parcels) if self._client else self._in_pool(parcels)

    def _stays_here(self, left: int) -> bool:
        """Left to choose, begin here, and start a pool only once the work has proved worth it."""
        if self._client or self.jobs:
            return not self._client and self.jobs == 1
        return left == 1 or (self._patience > 0 and left < _SURELY_WORTH_A_POOL)

    def _in_pool(self, parcels: Iterator[tuple[int, bytes]]) -> Iterator[tuple[int, Any]]:
        import joblib
        from joblib.externals.loky.process_executor import TerminatedWorkerError

        self._patience = 0
        # joblib replaces a worker that has grown by 300 MB, as compiling does, and loses no work.
        warnings.filterwarnings("ignore", "A worker stopped while some jobs", UserWarning)
        try:
            with joblib.parallel_config("loky", inner_max_num_threads=1):
                pool = joblib.Parallel(
                    self.jobs or -1, return_as="generator_unordered", batch_size=1
                )
                yield from pool(joblib.delayed(_unpack)(*parcel) for parcel in parcels)
        except TerminatedWorkerError:
            raise CheckError("a worker was killed or ran out of memory") from None

    def _on_cluster(self, parcels: Iterator[tuple[int, bytes]]) -> Iterator[tuple[int, Any]]:
        import distributed

        assert self._client
        futures = [self._client.submit(_unpack, *parcel, pure=False) for parcel in parcels]
        try:
            for future in distributed.as_completed(futures, loop=self._client.loop):
                yield future.result()
        except Exception as error:
            raise CheckError(f"the cluster failed: {type(error).__name__}: {error}") from None


def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise InputError('--scheduler needs the cluster extra: pip install ".[cluster]"') from None
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot reach a scheduler at {address}: {error}") from None
    try:
        client.wait_for_workers(1, timeout=_WAIT_FOR_WORKER_SECONDS)
    except TimeoutError:
        client.close()
        raise InputError(f"the scheduler at {address} has no workers") from None
    return client


@lru_cache(maxsize=1)
def _thread_pools(modules_loaded: int) -> ThreadpoolController:
    import scipy.linalg  # noqa: F401  (its BLAS must be loaded in order to be limited)

    return ThreadpoolController()


def _attempt(work: Work) -> Any:
    """Work on one thread, so that sums round alike everywhere, and keep standard output clean."""
    try:
        with _thread_pools(len(sys.modules)).limit(limits=1), redirect_stdout(sys.stderr):
            return work()
    except (Exception, SystemExit) as error:
        return Fault.of(error)


def _pack(work: Work) -> bytes:
    try:
        return bytes(cloudpickle.dumps(work))
    except Exception as error:
        raise InputError(f"a function cannot be sent to a worker ({error}); use --jobs 1") from None


def _unpack(position: int, parcel: bytes) -> tuple[int, Any]:
    return position, _attempt(lambda: cloudpickle.loads(parcel)())
