"""The one place where the toolkit loads the lectures, by name and only when asked."""

import difflib
import pkgutil
from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase
from importlib import import_module
from types import ModuleType

from boundlab.claims import Claim
from boundlab.errors import InputError


def lectures() -> tuple[str, ...]:
    return tuple(import_module("boundlab.theory").LECTURES)


def _claims_of(lecture: str) -> list[Claim]:
    package = import_module(f"boundlab.theory.{lecture}")
    topics = [import_module(f"{package.__name__}.{topic}") for topic in package.TOPICS]
    found = [item for topic in topics for item in vars(topic).values() if isinstance(item, Claim)]
    return [claim for claim in dict.fromkeys(found) if claim.id.startswith(f"{lecture}.")]


def claims(*patterns: str) -> list[Claim]:
    """The claims that match some ids, globs or lectures' names, in lecture order; or all."""
    patterns = tuple(pattern.strip() for pattern in patterns) or ("*",)
    globs = [f"{pattern}.*" if pattern in lectures() else pattern for pattern in patterns]
    named = {glob.partition(".")[0] for glob in globs}
    needed = [name for name in lectures() if name in named or not named <= set(lectures())]
    known = [claim for lecture in needed for claim in _claims_of(lecture)]
    for glob in globs:
        if not any(fnmatchcase(claim.id, glob) for claim in known):
            raise InputError(_unknown(glob, [claim.id for claim in known]))
    return [claim for claim in known if any(fnmatchcase(claim.id, glob) for glob in globs)]


def claim(id: str) -> Claim:
    """The one claim with this id."""
    found = claims(id)
    if len(found) > 1:
        raise InputError(f"{id} matches {len(found)} claims, such as {found[0].id}; name one")
    return found[0]


def modules(layer: str, ids: Iterable[str]) -> list[ModuleType]:
    """The modules of ``"simulations"`` or ``"figures"`` for the lectures of some claims."""
    named = {id.partition(".")[0] for id in ids}
    packages = [import_module(f"boundlab.{layer}.{name}") for name in lectures() if name in named]
    return [
        import_module(module.name)
        for package in packages
        for module in pkgutil.iter_modules(package.__path__, f"{package.__name__}.")
    ]


def _unknown(pattern: str, ids: Sequence[str]) -> str:
    word = pattern.strip("*").lower()
    near = difflib.get_close_matches(word, ids, cutoff=0.75) + [id for id in ids if word in id]
    near = list(dict.fromkeys(near))[:4] or difflib.get_close_matches(word, ids, cutoff=0.4)
    hint = f"Did you mean {', '.join(near)}?" if near else "`boundlab list` shows them all."
    return f"no claim matches {pattern!r}. {hint}"
