"""Decide a statement about real numbers: prove it, or find exact numbers that break it."""

import lazy_loader

# Imported on first use, so that evaluating a formula does not load z3.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
