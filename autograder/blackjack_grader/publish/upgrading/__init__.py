"""Brings a new version's lessons and lectures into a course folder, around the instructor's own edits."""
