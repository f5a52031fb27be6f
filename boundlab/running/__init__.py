"""A run: gather each claim's evidence through one map over workers, and keep a journal."""
