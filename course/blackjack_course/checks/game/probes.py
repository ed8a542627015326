"""Probes for lesson 05. They drive a student's classes through what the exercises state, and nothing else."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from copy import copy
from types import SimpleNamespace
from typing import Any

from blackjack_course.game import hand_total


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


def _holding_despite_take(player_class: Any, cards: list[str]) -> Any:
    player = player_class()
    with suppress(AttributeError, NameError, TypeError):
        for card in cards:
            player.take(card)
    if getattr(player, "cards", None) != cards:
        player.cards = list(cards)
    return player


def _total_is_right(player_class: Any, cards: list[str]) -> bool:
    with suppress(Exception):
        return bool(_holding_despite_take(player_class, cards).total() == hand_total(cards))
    return False


def ask_despite_slips(player_class: Any, cards: list[str], method: str) -> Any:
    """As `ask`, but a wrong take() or total() is put right for other methods, so that one slip costs one group."""
    player = _holding_despite_take(player_class, cards)
    uses_total = method != "total" and callable(getattr(player, "total", None))
    if uses_total and not _total_is_right(player_class, cards):
        player.total = lambda: hand_total(cards)
    return getattr(player, method)()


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


def _put_right(game: Any, deck: StackedDeck, table: dict[str, Any]) -> None:
    for who in ("player", "dealer"):
        if getattr(game, who).cards != table[who]:
            getattr(game, who).cards = table[who]
    if game.finished != table["finished"]:
        game.finished = table["finished"]
    deck.cards, deck.shuffles = table["deck"], table["shuffles"]


def play(
    game_class: Any, cards: list[str], moves: list[str], fresh: list[str], corrections: dict[int, Any]
) -> list[dict[str, Any]]:
    """The table after each move. After the steps in `corrections`, the game goes on from the table given there."""
    # A game may call methods that the student added to their own Deck.
    own = getattr(game_class.__init__, "__globals__", {}).get("Deck")
    deck_class = type("Deck", (StackedDeck, own), {}) if isinstance(own, type) else StackedDeck
    deck = deck_class(cards, lambda: fresh)
    game = game_class(deck)
    tables: list[dict[str, Any]] = []
    for step, move in enumerate(moves):
        # The exercise promises that each method is only called when it makes sense.
        if tables and bool(game.finished) == (move in ("hit", "stand")):
            break
        try:
            tables.append(make_move(game, deck, move))
        except Exception:
            if step not in corrections or move == "deal":
                raise
            tables.append({"shuffles": deck.shuffles})
        if step in corrections:
            _put_right(game, deck, corrections[step])
    return tables


def coins_in(make_bank: Callable[..., Any], coin: int) -> Any:
    bank = make_bank(coin)
    return getattr(bank, "coins", bank)


def points_after(scoreboard_class: Any, amounts: list[int]) -> Any:
    board = scoreboard_class()
    for amount in amounts:
        board.score(amount)
    return board.points


def top_and_rest(pile_class: Any, plates: list[str]) -> list[Any]:
    pile = pile_class(plates)
    return [pile.take_top(), pile.plates]


def too_heavy(suitcase_class: Any, kilos: list[int]) -> Any:
    return suitcase_class(kilos).is_too_heavy()


def newest_and_coins(collection_class: Any, coins: list[int]) -> list[Any]:
    collection = collection_class()
    for coin in coins:
        collection.add(coin)
    return [collection.newest(), collection.coins]


def washed(kitchen_class: Any, plates: list[str], method: str) -> dict[str, Any]:
    kitchen = kitchen_class(SimpleNamespace(plates=plates, take_top=plates.pop))
    getattr(kitchen, method)()
    return {"dirty": plates, "clean": kitchen.clean, "done": kitchen.done}
