"""Exams: questions, papers, quizzes and marking. It knows no blackjack."""
