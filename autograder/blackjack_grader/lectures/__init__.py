"""Lectures, presented in JupyterLab or written as one page, and the assistants' lab plans."""
