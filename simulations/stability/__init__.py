"""Experiments and searches for the ``stability.*`` claims."""
