"""What the grader's layers all speak of: a course, a lesson, a student, their work and its result."""

SECRET_PACKAGE = "blackjack_reference"
