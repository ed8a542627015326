"""Worked hands at a casino, sorted into kinds. The checks show a few of each kind, and grading uses others."""

import itertools
import random
from collections.abc import Callable, Iterator
from typing import Any

from blackjack_course.casino import game
from blackjack_course.casino.rules import Casino

Args = tuple[Any, ...]
# For each exercise, each kind of case, and then the finer kinds that must all be tried.
Kinds = dict[str, dict[str, dict[Any, list[Args]]]]
ROUNDS, SPARE_CARDS = 250, 5
RESULT_LINES = (
    "naturals",
    "a player who is bust",
    "a player with enough cards to win",
    "a dealer who is bust",
    "a higher or a lower total",
    "equal totals",
)
SPECIAL_RESULT = "the result that starts with But"
KINDS = {
    "hand_total": ("hands with no ace", "hands with one ace", "hands with several aces"),
    "is_natural": ("hands of two cards", "longer hands"),
    "dealer_turn": ("hands with no ace", "soft hands at the dealer's limit", "other hands with an ace"),
    "settle": (*RESULT_LINES, SPECIAL_RESULT),
    "play_round": ("rounds with a natural", "rounds in which you stand", "rounds that end on your own card"),
}


def right_answer(casino: Casino, name: str, *args: Any) -> Any:
    """What the game gives. A shoe that runs out goes on with aces, so that other rules can be tried on it."""
    match name, args:
        case "card_values", ():
            return dict(casino.values)
        case "best_total", (low, has_ace):
            return low + casino.ace - 1 if has_ace and low + casino.ace - 1 <= casino.limit else low
        case "hand_total", (cards,):
            return game.total(casino, cards)
        case "is_natural", (cards,):
            return game.is_natural(casino, cards)
        case "dealer_turn", (cards, shoe):
            return game.dealer_hand(casino, cards, _endless(shoe))
        case "settle", (player, dealer):
            return game.outcome(casino, player, dealer)[1]
        case "play_round", (size, shoe):
            played, asked = _played(casino, size, _endless(shoe))
            return {"won": game.outcome(casino, played.player, played.dealer)[1], "asked": asked}
    raise LookupError(name)


def _endless(shoe: list[str]) -> Iterator[str]:
    return itertools.chain(shoe, itertools.repeat("A"))


def _played(casino: Casino, size: int, shoe: Iterator[str]) -> tuple[game.Round, list[Any]]:
    played, asked = game.Round(casino, shoe), []
    while not played.finished:
        asked.append((list(played.player), played.dealer[0]))
        played.play("Hit" if len(played.player) < size else "Stand")
    return played, asked


def worked_hands(casino: Casino, seed: str) -> Kinds:
    rng = random.Random(seed)
    kinds: Kinds = {name: {kind: {} for kind in names} for name, names in KINDS.items()}
    ranks = sorted(casino.values, key=casino.values.__getitem__)
    # Shoes of low cards, and of aces and tens, bring the rare hands.
    shoes = [ranks, ranks, ranks, ranks[:5], ["A", "A", *ranks[-3:]], ["A", "A", *ranks]]

    def keep(name: str, kind: int, detail: Any, *args: Any) -> None:
        found = kinds[name][KINDS[name][kind]].setdefault(detail, [])
        if args not in found:
            found.append(args)

    # Rounds that tell two rules apart, and that chance might not bring.
    most, tens = casino.cards_to_win, ["10"] * 3
    for size, start in [
        (most, ["2", "10", "2", "10"]),
        (most - 1, ["2", "10", "2", "10"]),
        (2, ["A", "A", *tens]),
    ]:
        _sort_round(casino, size, start + ["2"] * 36, keep)
    for start in (["A", *tens], ["10", "10", "A", "10"], ["10", "A", *tens], ["10", "10", "10", "A"]):
        _sort_round(casino, 2, start + ["2"] * 36, keep)
    # The card that would win by number brings the limit itself, or a bust.
    for total in range(casino.limit, casino.limit + 3):
        hands = itertools.combinations_with_replacement(ranks[1:], most)
        first, second, *hits = next(hand for hand in hands if game.total(casino, hand) == total)
        _sort_round(casino, most, [first, "10", second, "10", *hits] + ["2"] * 30, keep)
    with_an_ace = [cards for rank in ranks for cards in (["A", rank], [rank, "A"])]
    for cards in (["A", "10", "10"], ["10", "A", "2"], *with_an_ace):
        keep("is_natural", int(len(cards) > 2), tuple(cards), cards)
    for number in itertools.count():
        if number >= ROUNDS and all(all(each.values()) for each in kinds.values()):
            break
        shoe = rng.choices(rng.choice(shoes), k=40)
        _sort_round(casino, rng.choice([2, 2, 3, 3, 4, 5, 7]), shoe, keep)
    return kinds


def _sort_round(casino: Casino, size: int, shoe: list[str], keep: Callable[..., None]) -> None:
    played, _ = _played(casino, size, iter(shoe))
    player, dealer, limit = played.player, played.dealer, casino.limit
    mine, theirs = game.total(casino, player), game.total(casino, dealer)
    line, result = game.outcome(casino, player, dealer)
    is_special = {
        "top": line in (4, 5) and mine == limit,
        "spared": line == 4 and theirs == limit + 1,
        "mercy": line == 2 and mine == limit + 1,
    }.get(casino.twist)
    edges = (
        mine == limit,
        limit + 1 in (mine, theirs),
        theirs == limit,
        len(player) == casino.cards_to_win - 1,
        len(player) == casino.cards_to_win,
        mine > theirs,
    )
    keep("settle", 6 if is_special else line - 1, (line, result, edges), player, dealer)

    # Enough for a dealer who plays on after the round has ended, which changes no result.
    played_on = game.dealer_hand(casino, dealer[:2], iter(shoe[len(player) + 2 :]))
    dealt = shoe[: len(player) + len(played_on) + SPARE_CARDS]
    keep("play_round", 0 if line == 1 else 2 if line < 4 else 1, (line, result), size, dealt)
    counts = game.totals(casino, player)
    keep("hand_total", min(player.count("A"), 2), (len(counts), mine > limit, casino.face in player), player)
    keep(
        "is_natural",
        int(len(player) > 2),
        ("A" in player, casino.face in player, game.is_natural(casino, player[:2])),
        player,
    )

    hand = game.dealer_hand(casino, dealer[:2], iter(shoe[4:]))
    steps = [game.totals(casino, hand[:end]) for end in range(2, len(hand) + 1)]
    at_limit = any(len(step) > 1 and step[0] == casino.dealer_stops for step in steps)
    nearest = [step[0] - casino.dealer_stops for step in steps if -1 <= step[0] - casino.dealer_stops <= 1]
    detail = min(len(hand), 4), tuple(nearest[-1:]), len(steps[-1])
    keep(
        "dealer_turn",
        1 if at_limit else 2 * ("A" in hand),
        detail,
        dealer[:2],
        shoe[4 : 2 + len(hand) + SPARE_CARDS],
    )
