"""A table to play at, with a bankroll and a coach."""

import random

from blackjack_course.engine.strategies import check_rules
from blackjack_course.game.rules import DEFAULT_RULES, Rules
from blackjack_course.widgets.casino_table.model import BANKROLL, CHIPS, Casino, money_text
from blackjack_course.widgets.shared.controls import odds
from blackjack_course.widgets.shared.view import CALCULATING, View, show

_PLAY_KEYS = {"Hit": "h", "Stand": "s", "Double": "d", "Split": "p", "Surrender": "r"}
_BUTTONS = {
    **{key: ("play", play) for play, key in _PLAY_KEYS.items()},
    "n": ("deal", ""),
    "v": ("coach", "values"),
    "c": ("coach", "cost"),
}


def casino_table(*, rules: Rules = DEFAULT_RULES, seed: int | None = None) -> None:
    """Play for pretend money. On request, a coach gives the exact value of each play.

    The same `seed` deals the same cards.
    """
    check_rules(rules)
    casino = Casino.shuffled(rules, random.Random(seed))
    context = {
        "casino": casino,
        "chips": CHIPS,
        "start": BANKROLL,
        "play_keys": _PLAY_KEYS,
        "odds": odds(rules.payout),
        "money": money_text,
    }
    view = View("casino_table/view.html", lambda: context)

    def ask_coach(topic: str) -> None:
        casino.asked ^= {topic}
        with view.working(CALCULATING):
            view.refresh()

    view.on("play", casino.play)
    view.on("deal", casino.deal)
    view.on("bet", casino.choose_bet)
    view.on("again", casino.start_again)
    view.on("coach", ask_coach)
    view.on_keys(_BUTTONS, lambda key, action, value: view.press(*_BUTTONS[key]))
    question = "Decide first, then ask the coach. Was it a bad choice, or only bad luck?"
    show("casino_table", "A table to play at", question, view)
