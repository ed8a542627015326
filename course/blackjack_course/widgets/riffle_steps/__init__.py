"""A new deck, riffled one time after another."""

import random

from blackjack_course.widgets.riffle_steps.model import RiffledDeck
from blackjack_course.widgets.shared.view import View, show


def riffle_steps(*, seed: int | None = None) -> None:
    """Riffle a deck by the Gilbert-Shannon-Reeds model, and draw its rising sequences."""
    deck = RiffledDeck(random.Random(seed))
    view = View("riffle_steps/view.html", lambda: {"deck": deck})
    view.on("riffle", deck.riffle_once)
    view.on("fair", deck.shuffle_fairly)
    view.on("new", deck.start_again)
    show("riffle_steps", "Riffles, one at a time", "How many riffles hide the order of a new deck?", view)
