from .decision import decide as decide
