"""Experiments that measure what the lectures' claims speak of, by running solvers."""
