"""Experiments and searches for the ``quantization.*`` claims."""
