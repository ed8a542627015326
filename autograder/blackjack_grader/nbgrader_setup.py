"""What a course's nbgrader_config.py imports."""

from blackjack_grader.nbgrader_plugins.configuration import configure

__all__ = ["configure"]
