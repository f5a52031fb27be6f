"""Experiments and searches for the ``minimax.*`` claims."""
