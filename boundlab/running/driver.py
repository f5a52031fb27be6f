"""Runs an inquiry round by round, doing each distinct task once."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

from boundlab.running.journal import Journal
from boundlab.running.workers import Workers
from boundlab.tasks import Inquiry, Task

T = TypeVar("T")
# Wraps the results of a round as they arrive, given how many there will be: a progress bar.
Watch = Callable[[Iterator[Any], int], Iterable[Any]]


def unwatched(results: Iterator[Any], count: int) -> Iterable[Any]:
    return results


def drive(
    inquiry: Inquiry[T], workers: Workers, journal: Journal | None = None, watch: Watch = unwatched
) -> T:
    done: dict[str, Any] = {}
    reply: Any = None
    while True:
        try:
            tasks = inquiry.send(reply)
        except StopIteration as finished:
            answer: T = finished.value
            return answer
        wanted: list[Task[Any]] = []
        for key, task in {task.key: task for task in tasks if task.key not in done}.items():
            done[key] = journal.recall(task) if journal else None
            if done[key] is None:
                wanted.append(task)
        for position, result in watch(workers.map([task.work for task in wanted]), len(wanted)):
            done[wanted[position].key] = result
            if journal:
                journal.record(wanted[position], result)
        reply = [done[task.key] for task in tasks]
