"""The lectures' own pictures, drawn from stored results."""
