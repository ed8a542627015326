"""Workbooks for assistants, who need no server: sharing the answers out, and taking the marks back."""
