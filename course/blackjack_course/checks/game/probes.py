"""Probes for lesson 05. They drive a student's classes through what the exercises state, and nothing else."""

from collections.abc import Callable, Iterable
from copy import copy
from typing import Any


class StackedDeck:
    """Stands in for the student's Deck: its cards are known, and so are those that a shuffle brings."""

    def __init__(self, cards: Iterable[str], fresh: Callable[[], Iterable[str]]) -> None:
        self.cards, self.shuffles, self._fresh = list(cards), 0, fresh

    def shuffle(self) -> None:
        self.cards, self.shuffles = list(self._fresh()), self.shuffles + 1

    def draw(self) -> str:
        if not self.cards:
            raise IndexError("the deck has no cards left")
        card, *self.cards = self.cards
        return card

    def cards_left(self) -> int:
        return len(self.cards)


def new_decks(deck_class: Any, count: int) -> list[Any]:
    return [copy(deck_class().cards) for _ in range(count)]


def draws(deck_class: Any, cards: list[str], count: int) -> dict[str, Any]:
    deck = deck_class()
    deck.cards = cards
    return {"drawn": [deck.draw() for _ in range(count)], "cards": deck.cards}


def cards_left(deck_class: Any, cards: list[str]) -> Any:
    deck = deck_class()
    deck.cards = cards
    return deck.cards_left()


def reshuffled(deck_class: Any, drawn: int, count: int) -> list[Any]:
    deck, orders = deck_class(), []
    for _ in range(count):
        for _ in range(min(drawn, len(deck.cards))):
            deck.draw()
        deck.shuffle()
        orders.append(copy(deck.cards))
    return orders


def other_deck(deck_class: Any, drawn: int) -> int:
    first, second = deck_class(), deck_class()
    for _ in range(drawn):
        first.draw()
    return len(second.cards)


def _holding(player_class: Any, cards: list[str]) -> Any:
    player = player_class()
    for card in cards:
        player.take(card)
    return player


def next_player(player_class: Any, cards: list[str]) -> Any:
    _holding(player_class, cards)
    return player_class().cards


def held(player_class: Any, cards: list[str]) -> Any:
    return _holding(player_class, cards).cards


def ask(player_class: Any, cards: list[str], method: str) -> Any:
    return getattr(_holding(player_class, cards), method)()


def held_after(player_class: Any, cards: list[str], method: str) -> Any:
    player = _holding(player_class, cards)
    getattr(player, method)()
    return player.cards


def make_move(game: Any, deck: StackedDeck, move: str) -> dict[str, Any]:
    """Call one of a Game's methods, and describe the table afterwards."""
    returned = getattr(game, move)()
    return {
        "shuffles": deck.shuffles,
        "player": copy(game.player.cards),
        "dealer": copy(game.dealer.cards),
        "finished": game.finished,
        "result": returned if move == "result" else None,
    }


def play(game_class: Any, cards: list[str], moves: list[str], fresh: list[str]) -> list[dict[str, Any]]:
    # A game may call methods that the student added to their own Deck.
    own = getattr(game_class.__init__, "__globals__", {}).get("Deck")
    deck_class = type("Deck", (StackedDeck, own), {}) if isinstance(own, type) else StackedDeck
    deck = deck_class(cards, lambda: fresh)
    game = game_class(deck)
    tables: list[dict[str, Any]] = []
    for move in moves:
        # The exercise promises that each method is only called when it makes sense.
        if tables and bool(tables[-1]["finished"]) == (move in ("hit", "stand")):
            break
        tables.append(make_move(game, deck, move))
    return tables
