"""Read formulas typed as plain text, Unicode or LaTeX. Text is never run as code."""

import lazy_loader

# Imported on first use, so that a worker can be started before sympy is loaded.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
