"""Updates the code in a course folder that an earlier version stored, once for each file."""
