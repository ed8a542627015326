"""A hand of cards, drawn on the felt."""

from collections.abc import Iterable

from IPython.display import display

from blackjack_course.errors import InputError
from blackjack_course.game.cards import RANKS
from blackjack_course.widgets.shared.rendering import render
from blackjack_course.widgets.shared.student import short_repr

MOST_CARDS = 52 * 16


def show_cards(cards: Iterable[str]) -> None:
    """Draw a list of ranks, such as `["A", "10"]`. The suits are only for show."""
    ranks = _ranks(cards)
    page = render("show_cards/view.html", cards=ranks)
    display({"text/html": str(page), "text/plain": " ".join(ranks)}, raw=True)


def _ranks(cards: object) -> list[str]:
    if isinstance(cards, str) and cards in RANKS:
        return [cards]
    if isinstance(cards, str) or not isinstance(cards, Iterable):
        raise InputError(f'show_cards needs a list of ranks, such as ["A", "10"], not {short_repr(cards)}.')
    ranks = []
    for rank in cards:
        if not isinstance(rank, str) or rank not in RANKS:
            raise InputError(
                f'{short_repr(rank)} is not a rank: use "2" to "10", "J", "Q", "K" or "A", in quotes.'
            )
        ranks.append(str(rank))
        if len(ranks) > MOST_CARDS:
            raise InputError(
                f"show_cards draws at most {MOST_CARDS} cards: show a slice, such as cards[:52]."
            )
    return ranks
