"""Runs in the student's browser, never here. The site carries this folder as the package `blackjack_site`."""
