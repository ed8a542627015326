"""Saving safely, and reading and writing tables. It knows no blackjack."""
