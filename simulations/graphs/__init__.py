"""Experiments and searches for the ``graphs.*`` claims."""
