"""Probes for lesson 05. They drive a student's classes through what the exercises state, and nothing else."""

from collections.abc import Callable, Iterable
from contextlib import nullcontext, suppress
from copy import copy
from types import SimpleNamespace
from typing import Any

from blackjack_course.checks.running import plain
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


def draws(deck_class: Any, cards: list[str], count: int) -> list[Any]:
    deck = deck_class()
    deck.cards = cards
    return [[deck.draw() for _ in range(count)], deck.cards]


def cards_left(deck_class: Any, cards: list[str], times: int) -> Any:
    deck = deck_class()
    deck.cards = cards
    return [deck.cards_left() for _ in range(times)][-1]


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


def held(player_class: Any, cards: list[str]) -> Any:
    player = player_class()
    for card in cards:
        player.take(card)
    return player.cards


def next_player(player_class: Any, cards: list[str]) -> Any:
    held(player_class, cards)
    return player_class().cards


def _take(player: Any, cards: list[str], hand: list[str]) -> None:
    """A Player's wrong take() is put right, to `hand`, so that one slip costs one group. A Dealer has no such group."""
    is_dealer = hasattr(player, "must_hit")
    with nullcontext() if is_dealer else suppress(AttributeError, NameError, TypeError):
        for card in cards:
            player.take(card)
    if not is_dealer and getattr(player, "cards", None) != hand:
        player.cards = list(hand)


def _total_is_right(player: Any, cards: list[str]) -> bool:
    with suppress(Exception):
        totals = []
        for size in range(1, len(cards) + 1):
            _take(player, cards[size - 1 : size], cards[:size])
            totals.append(player.total() == hand_total(cards[:size]))
        return all(totals) and bool(player.total() == hand_total(cards))
    return False


def _ready_for(method: str, player_class: Any, cards: list[str]) -> Any:
    """A player with these cards. A wrong total() is put right for the Player's methods that may build on it."""
    needs_help = method in ("is_bust", "has_natural") and not _total_is_right(player_class(), cards)
    player = player_class()
    _take(player, cards, cards)
    if needs_help:
        player.total = lambda: hand_total(player.cards)
    return player


def ask(player_class: Any, cards: list[str], method: str) -> Any:
    return getattr(_ready_for(method, player_class, cards), method)()


def changed_by(player_class: Any, cards: list[str], method: str) -> list[Any]:
    """What a call of `method` before the last card changes: its name, its value, and its value without the call."""

    def look(name: str, calls: int) -> Any:
        player = _ready_for(method, player_class, cards[:-1])
        for _ in range(calls):
            getattr(player, method)()
        _take(player, cards[-1:], [*player.cards, cards[-1]])
        return getattr(player, name[:-2])() if name.endswith("()") else copy(player.cards)

    for name in ("cards", "total()", "is_bust()", "has_natural()", "upcard()", "must_hit()"):
        try:
            usual = look(name, 0)
        except Exception:
            continue  # Other cases report it.
        if plain.encode(got := look(name, 1)) != plain.encode(usual):
            return [name, got, usual]
    return []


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


def _correct_game(game: Any, deck: StackedDeck, table: dict[str, Any]) -> None:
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
            _correct_game(game, deck, corrections[step])
    return tables


def coins_in(make_bank: Callable[..., Any], coin: int) -> Any:
    bank = make_bank(coin)
    return getattr(bank, "coins", bank)


def after(make: Any, args: list[Any], calls: list[list[Any]], attribute: str) -> Any:
    """Make an object and call its methods, each as [name, *arguments]. Gives the last result and the attribute."""
    thing = make(*args)
    results = [getattr(thing, name)(*values) for name, *values in calls]
    return [results[-1], getattr(thing, attribute)] if attribute else results[-1]


def points_after(scoreboard_class: Any, amounts: list[int]) -> Any:
    board = scoreboard_class()
    for amount in amounts:
        board.score(amount)
    return board.points


def washed(kitchen_class: Any, plates: list[str], method: str) -> dict[str, Any]:
    kitchen = kitchen_class(SimpleNamespace(plates=plates, take_top=plates.pop))
    getattr(kitchen, method)()
    return {"dirty": plates, "clean": kitchen.clean, "done": kitchen.done}
