"""Our steps in nbgrader's own commands."""
