"""Experiments over grids: blocks of trials, intervals, rate fits, and when to stop."""
