"""Time boundlab against its peers in one run, on one thread, with the answers compared."""

import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from threadpoolctl import threadpool_limits

ENOUGH_SECONDS = 2.0
MOST_REPEATS = 7


@dataclass(frozen=True)
class Comparison:
    """One piece of work, done by boundlab and by each peer."""

    work: str
    ours: Callable[[], Any]
    peers: Mapping[str, Callable[[], Any]]
    agree: Callable[[Any, Any], bool]  # (our answer, a peer's answer)
    target: float = 2.0


@dataclass(frozen=True)
class Timing:
    """Our seconds, the fastest peer's, and whether every peer's answer agreed with ours."""

    seconds: float
    peer: str
    peer_seconds: float
    agreed: bool

    @property
    def ratio(self) -> float:
        return self.peer_seconds / self.seconds


def best_time(work: Callable[[], Any]) -> tuple[float, Any]:
    """The least processor time over a few repeats, and the answer."""
    times: list[float] = []
    while len(times) < MOST_REPEATS and sum(times) < ENOUGH_SECONDS:
        start = time.process_time()
        answer = work()
        times.append(time.process_time() - start)
    return min(times), answer


def measure(comparison: Comparison) -> Timing:
    with threadpool_limits(1):
        comparison.ours()  # compilation is paid once per install, so it is left out
    with threadpool_limits(1):  # again, for the libraries that the first call loaded
        seconds, answer = best_time(comparison.ours)
        peers = {name: best_time(work) for name, work in comparison.peers.items()}
    fastest = min(peers, key=lambda name: peers[name][0])
    agreed = all(comparison.agree(answer, theirs) for _, theirs in peers.values())
    return Timing(seconds, fastest, peers[fastest][0], agreed)
