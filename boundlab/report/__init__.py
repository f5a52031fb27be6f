"""Showing stored results: the terminal, figures, CSV, HTML and LaTeX. Nothing here computes one."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
