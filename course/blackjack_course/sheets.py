"""The public names for reading tables and text."""

from blackjack_course.files.tables import read_rows
from blackjack_course.files.text import decode_text

__all__ = ["decode_text", "read_rows"]
