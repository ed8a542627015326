"""Judges an answer, and finds out why it fails. Nothing here knows blackjack."""
