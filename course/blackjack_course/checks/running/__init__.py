"""Runs an answer on its cases: calls, limits, comparison, and what is refused."""
