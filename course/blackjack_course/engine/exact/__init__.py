"""Exact figures for a finite shoe. docs/figures.md explains the method."""
