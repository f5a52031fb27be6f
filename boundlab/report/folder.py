"""The output folder: nothing is deleted, and only boundlab's own files are replaced."""

import itertools
import re
import tempfile
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from boundlab.errors import InputError
from boundlab.results import load

_LEDGER = ".boundlab-files"
_PAGE_MARK = b'<meta name="generator" content="boundlab">'


def prepare(folder: Path) -> None:
    """Make the folder, or say at once why results cannot go there."""
    page = folder / "index.html"
    try:
        if (folder / "results.json").exists():
            load(folder)
        if page.exists() and _PAGE_MARK not in page.read_bytes():
            raise InputError(f"{page} is not a boundlab report")
        for name in ("figures", "data"):
            (folder / name).mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except InputError as error:
        raise InputError(f"{error}. It will not be overwritten: choose another --out") from None
    except OSError as error:
        raise InputError(f"cannot write to {folder}: {error.strerror}") from None


class Staging:
    """Files that wait beside the folder until all are whole, and then move in."""

    def __init__(self, folder: Path, waiting: Path) -> None:
        self._folder, self._waiting = folder, waiting
        self._paths: list[str] = []
        self._reserved: set[str] = set()
        ledger = folder / _LEDGER
        self._ours = set(ledger.read_text("utf-8").split() if ledger.exists() else [])
        with suppress(InputError):  # a folder that was copied without its ledger
            listed = [path for claim in load(folder) for path in claim.figures + claim.data]
            self._ours |= {path.rpartition(".")[0] for path in listed}

    def reserve(self, subfolder: str, claim_id: str, name: str, suffixes: Collection[str]) -> str:
        """A plain path without its suffix, which is not that of anyone else's file."""
        words = (
            re.sub(r"[^A-Za-z0-9.]+", "-", text).strip("-.")[:100] for text in (claim_id, name)
        )
        base = f"{subfolder}/{'.'.join(filter(None, words))}"
        for stem in itertools.chain([base], (f"{base}-{n}" for n in itertools.count(2))):
            exists = any((self._folder / f"{stem}.{suffix}").exists() for suffix in suffixes)
            if stem.lower() not in self._reserved and (stem in self._ours or not exists):
                break
        self._reserved.add(stem.lower())
        self._ours.add(stem)
        return stem

    def add(self, path: str, content: bytes) -> None:
        (self._waiting / str(len(self._paths))).write_bytes(content)
        self._paths.append(path)

    def commit(self) -> None:
        self.add(_LEDGER, "\n".join(sorted(self._ours)).encode())
        for number, path in sorted(enumerate(self._paths), key=lambda item: item[1] != _LEDGER):
            (self._waiting / str(number)).replace(self._folder / path)


@contextmanager
def staging(folder: Path) -> Iterator[Staging]:
    with tempfile.TemporaryDirectory(prefix=".boundlab-", dir=folder) as waiting:
        stage = Staging(folder, Path(waiting))
        yield stage
        stage.commit()
