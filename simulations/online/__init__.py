"""Experiments and searches for the ``online.*`` claims."""
