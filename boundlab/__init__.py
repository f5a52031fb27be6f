"""State a bound once, in sympy; then prove it, attack it, simulate it and draw it."""

import lazy_loader

# The names are listed in __init__.pyi and imported on first use, so the command starts quickly.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
