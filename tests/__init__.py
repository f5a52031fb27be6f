"""The tests; a package, so that the studies run as modules."""
