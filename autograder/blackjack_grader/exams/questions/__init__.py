"""The questions of an exam: their templates, and the versions that are drawn from them."""

from blackjack_grader.exams.questions.drawing import draw_papers, draw_pools
from blackjack_grader.exams.questions.question import Question

__all__ = ["Question", "draw_papers", "draw_pools"]
