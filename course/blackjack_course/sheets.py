"""The public name of `files.tables`."""

from blackjack_course.files.tables import decode_text, read_rows

__all__ = ["decode_text", "read_rows"]
