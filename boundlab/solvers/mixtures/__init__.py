"""Gaussian mixtures: packings, divergences and estimators."""
