"""The lectures' claims in sympy. Nothing here samples or draws."""

LECTURES = ("minimax", "quantization", "graphs", "online", "stability")
