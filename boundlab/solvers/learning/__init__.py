"""Regularised and online learners, kernel spectra, and their stability."""
