"""The merge of a new edition of a notebook into someone's copy, for instructors, students and the site.

The site runs it in a bare Pyodide, so it works on plain JSON and imports only the standard library.
"""
