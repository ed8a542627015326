"""Lesson 03's cases about randomness, which the visible checks and the hidden tests share."""

from collections import Counter
from typing import Any

from blackjack_course.checks import Case, Problem
from blackjack_course.checks.core.chance import plausible_count
from blackjack_course.checks.core.comparing import show
from blackjack_course.checks.dealer.probes import experiments, many_decks, one_deck, two_decks
from blackjack_course.game.cards import RANKS

# The engine's figure for one deck, written out so that a check need not wait for the engine to load.
BUST_CHANCE = 0.2835854
REPLACEMENT = (
    "picking each card at random draws with replacement, so a card can come up again. "
    "Start from the 52 cards and change only their order."
)


def _deck_problem(deck: Any) -> Problem | None:
    if deck is None:
        hint = (
            "random.shuffle changes its list and gives back None. The function must return the list itself."
        )
        return Problem("returned None.", hint)
    if isinstance(deck, str) or not all(rank in RANKS for rank in deck):
        hint = 'a deck is one flat list, and each card in it is a rank as text, such as "7" or "K".'
        return Problem(f"returned {show(deck)}, which is not a list of ranks.", hint)
    if len(deck) != 52:
        return Problem(f"returned {len(deck)} cards, not 52.", "a deck has each of the 13 ranks four times.")
    rank, count = Counter(map(str, deck)).most_common(1)[0]
    return (
        Problem(f"returned a deck with {count} of {show(rank)}, not 4.", REPLACEMENT) if count > 4 else None
    )


def _order_problem(decks: dict[str, bool]) -> Problem | None:
    hint = (
        "shuffle on every call, and set no seed inside the function: the same seed repeats the same shuffle."
    )
    return Problem("gave the same order both times.", hint) if decks["same order"] else None


def _list_problem(decks: dict[str, bool]) -> Problem | None:
    hint = (
        "build the list inside the function. Otherwise shuffling the second deck changes the first as well."
    )
    return Problem("gave the very same list both times.", hint) if decks["same list"] else None


def _fairness_problem(lines: list[str]) -> Problem | None:
    decks = [line.split() for line in lines]
    if problem := next(filter(None, map(_deck_problem, decks or [[]])), None):
        return problem
    events = [
        (f"had {show(rank)} at index {index}", sum(deck[index] == rank for deck in decks), 1 / 13)
        for index in (0, 1, 25, 51)
        for rank in RANKS
    ] + [
        (
            f"had one rank at both index 0 and index {index}",
            sum(deck[0] == deck[index] for deck in decks),
            3 / 51,
        )
        for index in (1, 4, 13, 26)
    ]
    for event, count, chance in events:
        if not plausible_count(count, len(decks), chance):
            text = f"{event} in {count} of them; a fair shuffle does so in about {chance * len(decks):.0f}."
            return Problem(text, "put all 52 cards together first, then shuffle the whole deck.")
    return None


WHOLE_DECK = Case((), _deck_problem, probe=one_deck, says="shuffled_deck()")
NEW_ORDER = Case((), _order_problem, probe=two_decks, says="shuffled_deck(), called twice,")
NEW_LIST = Case((), _list_problem, probe=two_decks, says="shuffled_deck(), called twice,")
FAIR_SHUFFLE = Case((800,), _fairness_problem, probe=many_decks, says="shuffled_deck(), called 800 times,")


NO_CARDS = Problem(
    "played no hand.", "deal with shuffled_deck and dealer_turn, and count the hands that bust."
)


def _form_problem(rate: Any, trials: int) -> Problem | None:
    returned = f"returned {show(rate)}"
    if rate is None:
        return Problem(f"{returned}.", "the function needs to return its answer; print only shows it.")
    if not isinstance(rate, int | float) or not 0 <= rate <= 1:
        hint = "return the busts divided by the trials, as a number: not a count, a percentage or text."
        return Problem(f"{returned}, which is not a fraction from 0 to 1.", hint)
    # Rounding to two decimals or more is forgiven.
    if abs(rate - round(rate * trials) / trials) > 0.00501:
        hint = "count the hands that bust, and divide by the number of hands that you played."
        return Problem(f"{returned}, which no number of busts out of {trials} can give.", hint)
    return None


def _why_implausible(rate: float, run: dict[str, Any]) -> str:
    if rate in (0, 1) and run["reseeded"]:
        return "a seed set inside the loop rewinds the generator, so every trial gets the same cards."
    if rate in (0, 1):
        return (
            "every trial ended alike. If the deck is shuffled once, before the loop, "
            "they all replay one hand: each trial needs a shuffle of its own."
        )
    if abs(1 - rate - BUST_CHANCE) < 0.06:
        return "that is how often the dealer does not bust."
    return "a hand is bust only when its total is over 21, and 21 itself is not. Count each such hand once."


def one_run(trials: int) -> Case:
    """One call: a possible fraction, from that many hands, and no further from the truth than luck allows."""

    def judge(run: dict[str, Any]) -> Problem | None:
        (rate,) = run["rates"]
        if problem := _form_problem(rate, trials):
            return problem
        if not run["used cards"]:
            return NO_CARDS
        if run["most of a rank"] > 4:
            return Problem(f"dealt from cards that held {run['most of a rank']} of one rank.", REPLACEMENT)
        if trials > 2 and run["hands"] in (1, trials - 1, trials + 1):
            hint = (
                "only one hand was played. Dealing belongs inside the loop, and the return after it."
                if run["hands"] == 1
                else "the loop goes round once too often or once too seldom. range(n) gives exactly n numbers."
            )
            return Problem(f"called dealer_turn for {run['hands']} of {trials} trials.", hint)
        if plausible_count(round(rate * trials), trials, BUST_CHANCE):
            return None
        return Problem(
            f"returned {show(rate)}, too far from the truth to be luck.", _why_implausible(rate, run)
        )

    return Case((trials, 1), judge, probe=experiments, says=f"bust_rate({trials})")


def single_hands(repeats: int) -> Case:
    """Many calls of one trial each, which must be independent of each other."""

    def judge(run: dict[str, Any]) -> Problem | None:
        rates = run["rates"]
        if problem := next(filter(None, (_form_problem(rate, 1) for rate in rates)), None):
            return problem
        if not run["used cards"]:
            return NO_CARDS
        if len(set(rates)) == 1:
            hint = "every call must be a new experiment, so leave the seed to whoever calls the function."
            return Problem(f"returned {show(rates[0])} every time.", hint)
        busts = round(sum(rates))
        if plausible_count(busts, repeats, BUST_CHANCE):
            return None
        return Problem(f"found {busts} busts, which cannot be luck.", _why_implausible(busts / repeats, run))

    return Case((1, repeats), judge, probe=experiments, says=f"bust_rate(1), called {repeats} times,")
