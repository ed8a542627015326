"""Marking written answers: on a page in JupyterLab, or in workbooks that go to assistants."""
