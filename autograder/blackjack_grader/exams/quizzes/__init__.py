"""An exam as an online quiz, with a pool of versions for each question."""

from blackjack_grader.exams.quizzes.writing import write_moodle, write_qti

__all__ = ["write_moodle", "write_qti"]
