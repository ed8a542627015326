"""Everybody in the course, and who is the same person as whom."""
