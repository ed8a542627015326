"""Lesson 03's ready-made chart and table."""

from collections.abc import Mapping, Sequence
from numbers import Real

import matplotlib.pyplot as plt

from blackjack_course.confidence import Z_95
from blackjack_course.engine import dealer_odds, play_values
from blackjack_course.errors import InputError
from blackjack_course.game import RANKS, UPCARDS, Rules, card_value

ONE_DECK = Rules(decks=1)


def _are_rates(rates: object) -> bool:
    if not isinstance(rates, Mapping) or not rates:
        return False
    return all(
        upcard in UPCARDS and isinstance(rate, Real) and 0 <= float(rate) <= 1
        for upcard, rate in rates.items()
    )


def draw_bust_rates(rates: Mapping[int, float], trials: int) -> None:
    """A bar for each upcard's estimated bust rate, with its 95% interval, beside the exact chance."""
    if not _are_rates(rates):
        raise InputError(
            "The chart needs a dictionary from upcards (2 to 11) to fractions (0 to 1). "
            "Get the check of bust_rate_by_upcard to pass first."
        )
    _, axes = plt.subplots(figsize=(7.5, 4))
    for upcard, rate in rates.items():
        dealt = trials * sum(card_value(rank) == upcard for rank in RANKS) / len(RANKS)
        margin = Z_95 * (rate * (1 - rate) / dealt) ** 0.5
        exact = dealer_odds(ONE_DECK, upcard=upcard).bust
        bar = axes.bar(upcard, 100 * rate, yerr=100 * margin, capsize=4, color="lightsteelblue")
        (dot,) = axes.plot(upcard + 0.22, 100 * exact, "D", color="darkred")
        axes.text(upcard, 1.5, f"{rate:.0%}", ha="center")
    axes.legend([bar, dot], ["Your estimate", "Exact"], loc="upper right")
    axes.set_xticks(list(UPCARDS), [_name(upcard) for upcard in UPCARDS])
    axes.set_title(f"How often the dealer busts ({trials:,} hands, one deck)")
    axes.set(xlabel="Dealer's upcard", ylabel="Hands that bust (%)")
    plt.show()


def print_stand_and_hit(cards: Sequence[str]) -> None:
    """The exact gain for each 100 bet, by upcard, from standing and from hitting with these cards."""
    print("Upcard   Stand     Hit")
    for upcard in UPCARDS:
        worth = play_values(cards, upcard, ONE_DECK)
        print(f"{_name(upcard):>6} {100 * worth['Stand']:7.1f} {100 * worth['Hit']:7.1f}")


def _name(upcard: int) -> str:
    return "Ace" if upcard == card_value("A") else str(upcard)
