"""The project's hidden tests and model answers, for any casino."""

from blackjack_course.casino.rules import plain_code
from blackjack_reference.project.answers import model_answers
from blackjack_reference.project.hidden import grader_for

__all__ = ["grader_for", "model_answers", "plain_code"]
