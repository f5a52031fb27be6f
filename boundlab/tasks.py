"""Units of work, and inquiries: generators that ask for work and decide what to ask for next.

An inquiry yields a list of tasks and is sent their results. It never runs them, so the same
logic serves one process, a pool, a cluster and a resumed run.
"""

import hashlib
from collections.abc import Callable, Generator, Iterable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import numpy as np

from boundlab.errors import CheckError, InputError

T = TypeVar("T")


@dataclass(frozen=True)
class Task(Generic[T]):
    """Work that any process may do. Tasks with equal keys have equal results."""

    key: str
    work: Callable[[], T]
    returns: Any  # the result's type, with which it is read back on resuming


Inquiry = Generator[list[Task[Any]], list[Any], T]


class Fault(CheckError):
    """Work that broke, in a form that can travel back from a worker."""

    def __init__(self, message: str, trial: int | None = None, bad_input: bool = False) -> None:
        super().__init__(message, trial, bad_input)
        self.message, self.trial, self.bad_input = message, trial, bad_input

    def __str__(self) -> str:
        return self.message

    @classmethod
    def of(cls, error: BaseException, trial: int | None = None) -> "Fault":
        if isinstance(error, Fault):
            return cls(
                error.message, trial if error.trial is None else error.trial, error.bad_input
            )
        ours = isinstance(error, InputError | CheckError)
        message = str(error) if ours else f"{type(error).__name__}: {error}"
        return cls(message, trial, isinstance(error, InputError))

    def located(self, check: str, cell: int, settings: str = "") -> "Fault":
        """The same fault, naming where it happened and how to see it again."""
        where = f"{check}, cell {cell}" + (f" ({settings})" if settings else "")
        if self.trial is None:
            return Fault(f"{where}: {self}", None, self.bad_input)
        message = f"{where}, trial {self.trial}: {self}. See it with --replay {cell}:{self.trial}"
        return Fault(message, self.trial, self.bad_input)


def perform(tasks: list[Task[T]]) -> Inquiry[list[T]]:
    """Ask for some tasks, and raise the first fault among their results."""
    results = yield tasks
    for result in results:
        if isinstance(result, Fault):
            raise result
    return results


def together(inquiries: Iterable[Inquiry[T]]) -> Inquiry[list[T]]:
    """Advance several inquiries side by side, so that their tasks share each round."""
    waiting = dict(enumerate(inquiries))
    replies: dict[int, Any] = dict.fromkeys(waiting)
    answers: dict[int, T] = {}
    while True:
        requests = {}
        for position, reply in replies.items():
            try:
                requests[position] = waiting[position].send(reply)
            except StopIteration as finished:
                answers[position] = finished.value
        if not requests:
            return [answers[position] for position in waiting]
        results = iter((yield [task for tasks in requests.values() for task in tasks]))
        replies = {position: [next(results) for _ in tasks] for position, tasks in requests.items()}


def stream(*identity: object) -> np.random.Generator:
    """The random stream that belongs to an identity, such as (seed, experiment, cell, block)."""
    digest = hashlib.sha256(repr(identity).encode()).digest()
    return np.random.Generator(np.random.SFC64(int.from_bytes(digest)))
