"""Code that a lesson uses but does not ask a student to read, a module for each lesson."""
