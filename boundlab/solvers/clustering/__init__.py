"""k-means, optimal quantizers and transport."""
