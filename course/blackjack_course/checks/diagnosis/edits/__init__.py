"""Small changes to a student's code, each of which would undo one kind of slip."""
