"""Graphs, and semi-supervised learning on them."""
