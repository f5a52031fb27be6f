"""Load the claims and checks in a user's Python file."""

import sys
import traceback
from contextlib import redirect_stdout
from pathlib import Path
from types import ModuleType

import cloudpickle

from boundlab.errors import InputError
from boundlab.suite import Suite


def load_file(path: Path) -> tuple[Suite, list[Path]]:
    """The file's suite, and the source files beside it on which it depends."""
    try:
        source = path.read_bytes()
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    folder, before = path.resolve().parent, set(sys.modules)
    module = sys.modules["boundlab_user_file"] = ModuleType("boundlab_user_file")
    module.__file__ = str(path)
    sys.path.append(str(folder))  # last, so that a neighbour such as random.py shadows nothing
    try:
        with redirect_stdout(sys.stderr):
            exec(compile(source, str(path), "exec"), vars(module))
    except (Exception, SystemExit) as error:
        lines = [
            f.lineno for f in traceback.extract_tb(error.__traceback__) if f.filename == str(path)
        ]
        where = f"{path}, line {lines[-1]}" if lines else str(path)
        kind = "" if isinstance(error, InputError) else f"{type(error).__name__}: "
        raise InputError(f"{where}: {kind}{error}") from None

    neighbours = [
        m for name, m in sys.modules.items() if name not in before and _is_beside(m, folder)
    ]
    for each in {module, *neighbours}:
        cloudpickle.register_pickle_by_value(each)  # a cluster's workers do not have these files
    suite = Suite.of([module])
    if not suite.claims:
        raise InputError(f"{path} declares no claim: assign one, as in `bound = Claim(...)`")
    return suite, sorted({path.resolve(), *(Path(str(m.__file__)).resolve() for m in neighbours)})


def _is_beside(module: ModuleType, folder: Path) -> bool:
    """Whether a module was imported from the folder itself, not from an environment inside it."""
    file = Path(getattr(module, "__file__", None) or "")
    top = folder / module.__name__.partition(".")[0]
    own = file.suffix == ".py" and (file == top.with_suffix(".py") or top in file.parents)
    return own and top.name != "boundlab"
