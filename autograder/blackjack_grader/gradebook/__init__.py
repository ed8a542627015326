"""nbgrader's own gradebook: opening it, its cells, its marks."""
