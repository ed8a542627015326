"""Scores one submission or a class, and says where each student stands."""
