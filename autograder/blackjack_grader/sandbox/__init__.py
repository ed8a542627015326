"""Runs a student's cells in a confined process that holds no secret, and talks to it in plain data."""
