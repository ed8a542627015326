"""What a JupyterHub's nbgrader_config.py imports."""

from blackjack_grader.nbgrader_plugins.collecting import CollectOwnWork

__all__ = ["CollectOwnWork"]
