"""The ``boundlab`` command."""

import atexit
import gc
import io
import os
import sys

from boundlab.cli.commands import app
from boundlab.errors import CheckError, InputError


def main() -> None:
    # Work runs on one thread per process, and an idle pool of BLAS threads is slow to start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Loading sympy makes many objects and no garbage; sweeping them is a third of a short run.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # not every console has Greek
    try:
        app(prog_name="boundlab")
    except (InputError, CheckError, OSError) as error:
        print(f"boundlab: {error}", file=sys.stderr)
        sys.exit(2 if isinstance(error, InputError) else 1)
