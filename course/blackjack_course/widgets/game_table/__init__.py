"""A table that plays on the student's Game."""

import random

import ipywidgets

from blackjack_course.widgets.game_table.model import STACKS, CheckedGame
from blackjack_course.widgets.shared.view import View, controls, show


def game_table(game_class: type, /, *, seed: int | None = None) -> None:
    """Play on lesson 05's `Game`, and hear from a referee when it breaks a rule."""
    game = CheckedGame(game_class, random.Random(seed))
    game.deal()
    stack = ipywidgets.Dropdown(options=list(STACKS), description="Deck")
    view = View("game_table/view.html", lambda: {"game": game})
    view.on("play", game.play)
    view.on("deal", lambda: game.deal(stack.value))
    view.watch(stack, then=lambda: game.deal(stack.value))
    question = "Does your Game follow the rules, even in the rare rounds?"
    show("game_table", "Your own table", question, controls(stack), view, answers=[game_class])
