"""Statements about every instance: search for the tightest one, and recheck violations exactly."""
