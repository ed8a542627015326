"""Cases and hints for `shuffled_deck`, which the visible check and the hidden test share."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from blackjack_course.checks import Case, Hint, Problem
from blackjack_course.checks.authoring.chance import plausible_count
from blackjack_course.checks.authoring.evidence import raised, wrote
from blackjack_course.checks.dealer.probes import decks
from blackjack_course.checks.running.comparing import show
from blackjack_course.game.cards import RANKS

Run = dict[str, Any]
REPLACEMENT = (
    "picking each card at random draws with replacement, so a card can come up again. "
    "Start from the 52 cards and change only their order."
)
LOST = "the deck is shuffled, but not returned. random.shuffle gives back None, so return the list itself."


def _ranks(run: Run) -> list[str]:
    return list(run["orders"][-1].split())


def _deck_problem(deck: Any) -> Problem | None:
    if deck is None:
        return Problem("returned None.", "the function must return the deck that it has made.")
    if not hasattr(deck, "__len__") or isinstance(deck, str) or not all(rank in RANKS for rank in deck):
        hint = 'a deck is one flat list, and each card in it is a rank as text, such as "7" or "K".'
        return Problem(f"gave {show(deck)}, which is not a list of ranks.", hint)
    if len(deck) != 52:
        return Problem(f"gave {len(deck)} cards, not 52.")
    rank, count = Counter(map(str, deck)).most_common(1)[0]
    return Problem(f"gave a deck with {count} of {show(rank)}, not 4.") if count > 4 else None


def _order_problem(run: Run) -> Problem | None:
    return Problem("gave the same order both times.") if len(set(run["orders"])) == 1 else None


def _whole_deck_problem(run: Run) -> Problem | None:
    return _deck_problem(run["deck"]) or (None if run["shuffled"] else _order_problem(run))


def _list_problem(run: Run) -> Problem | None:
    if not set(_ranks(run)) <= set(RANKS) or len(_ranks(run)) < len(RANKS):
        return _deck_problem(run["deck"])
    if problem := _order_problem(run):
        return problem
    hint = (
        "build the list inside the function. Otherwise shuffling the second deck changes the first as well."
    )
    return Problem("gave the very same list both times.", hint) if run["same list"] else None


def _fairness_problem(run: Run) -> Problem | None:
    orders = [line.split() for line in run["orders"]]
    if problem := next(filter(None, map(_deck_problem, [run["deck"], *orders])), None):
        return problem
    events = [
        (f"had {show(rank)} at index {index}", sum(deck[index] == rank for deck in orders), 1 / 13)
        for index in (0, 1, 25, 51)
        for rank in RANKS
    ]
    for index in (1, 4, 13, 26):
        count = sum(deck[0] == deck[index] for deck in orders)
        events.append((f"had one rank at both index 0 and index {index}", count, 3 / 51))
    for event, count, chance in events:
        if not plausible_count(count, len(orders), chance):
            return Problem(
                f"{event} in {count} of them; a fair shuffle does so in about {chance * len(orders):.0f}."
            )
    return None


def _case(count: int, find_problem: Callable[[Run], Problem | None], says: str) -> Case:
    def judge(run: Run) -> Problem | None:
        if run["lost"]:
            return Problem(
                "returned None.", LOST, near=not find_problem(run) and not _deck_problem(run["deck"])
            )
        return find_problem(run)

    return Case((count,), judge, probe=decks, says=f"shuffled_deck(), {says},")


WHOLE_DECK = _case(2, _whole_deck_problem, "called twice")
NEW_LIST = _case(2, _list_problem, "called twice")
FAIR_SHUFFLE = _case(800, _fairness_problem, "called 800 times")


def _in_blocks(run: Run) -> bool:
    """Every quarter of the deck holds each rank once, or the four cards of each rank lie together."""
    cards = _ranks(run)
    quarters = all(len(set(cards[start : start + 13])) == 13 for start in range(0, 52, 13))
    return quarters or all(len(set(cards[start : start + 4])) == 1 for start in range(0, 52, 4))


HINTS = [
    Hint(
        "a list has no method shuffle. Use the function random.shuffle, with the list in its brackets.",
        raised("'list' object has no attribute 'shuffle'"),
    ),
    Hint(
        "RANKS cannot be changed, and neither can a repeat of it. Make a list from it first.",
        raised("'tuple'"),
    ),
    Hint(
        "the deck grows from call to call. Start a new list inside the function.",
        lambda miss: len(_ranks(miss.got)) > len(miss.got["orders"][0].split()),
    ),
    Hint("a deck has each of the 13 ranks four times.", lambda miss: len(_ranks(miss.got)) != 52),
    Hint(
        REPLACEMENT,
        lambda miss: max(Counter(_ranks(miss.got)).values()) > 4 and wrote("choice|randint|randrange")(miss),
    ),
    Hint(
        "set no seed inside the function: the same seed repeats the same shuffle.",
        lambda miss: _order_problem(miss.got) and wrote(r"(seed|Random|default_rng)\(\s*\w")(miss),
    ),
    Hint(
        "the list that comes back was not shuffled in this call. Shuffle the very list that you return.",
        lambda miss: _order_problem(miss.got),
    ),
    Hint("put all 52 cards together first, then shuffle the whole deck.", lambda miss: _in_blocks(miss.got)),
    Hint("make a new list of all 52 cards, give it to random.shuffle, and return it."),
]
