"""Finished tasks, written down as they arrive, so that an interrupted run can be resumed."""

import hashlib
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from boundlab.tasks import Fault, Task

NAME = ".boundlab-journal"


def fingerprint(sources: Iterable[Path], *facts: object) -> str:
    """A digest of all that could change a task's result: the code, versions and options."""
    digest = hashlib.sha256(repr(facts).encode())
    for source in sources:
        digest.update(hashlib.sha256(source.read_bytes()).digest())
    return digest.hexdigest()


class Journal:
    """One JSON line per task, under a first line that says which run they belong to."""

    def __init__(self, folder: Path, run: str, resume: bool) -> None:
        self.path, header = folder / NAME, run.encode()
        lines = self.path.read_bytes().split(b"\n") if resume and self.path.exists() else []
        # The last line is empty, or was cut short.
        entries = lines[1:-1] if lines[:1] == [header] else []
        self._entries: dict[str, msgspec.Raw] = {}
        for entry in entries:
            with suppress(msgspec.DecodeError):
                self._entries.update(msgspec.json.decode(entry, type=dict[str, msgspec.Raw]))
        self._file = self.path.open("ab" if entries else "wb", buffering=0)
        self._file.write(b"\n" if entries else header + b"\n")

    def recall(self, task: Task[Any]) -> Any:
        """The task's result, or ``None`` if it has to be done."""
        with suppress(KeyError, msgspec.DecodeError):
            return msgspec.json.decode(self._entries.pop(task.key), type=task.returns)
        return None

    def record(self, task: Task[Any], result: Any) -> None:
        if not isinstance(result, Fault):
            self._file.write(msgspec.json.encode({task.key: result}) + b"\n")

    def close(self) -> None:
        self._file.close()
