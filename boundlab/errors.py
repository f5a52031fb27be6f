"""The errors that boundlab raises on purpose."""


class InputError(ValueError):
    """Bad input. The message names the cause, and the command exits with status 2."""


class CheckError(RuntimeError):
    """A check broke, or two pieces of evidence conflict. The claim gets no verdict."""


class SolverError(RuntimeError):
    """A solver could not certify its answer, and so gives none."""
