"""The kinds of case that lesson 12's visible and hidden checks share.

A judge of random results says which rule they break and quotes none of them. Its text is then the same on every
run, so a known mistake can be recognised by it.
"""

from collections.abc import Callable, Sequence
from itertools import permutations
from math import comb
from typing import Any

from blackjack_course.checks import Case, Problem
from blackjack_course.checks.authoring.chance import plausible_count
from blackjack_course.checks.running.comparing import same, show
from blackjack_course.checks.shuffles import probes

Results = list[tuple[Any, int]]
Run = dict[str, Any]
Judge = Callable[[Run], str | Problem | None]

# Enough for each known mistake to break the same rule on nearly every run.
RIFFLED_DECKS = 3000
# The share of the results beyond each end of an interval, and how far the ways to define a percentile differ.
TAIL, TAIL_SLACK = 0.025, 1


def _lost_cards(deck: list[int], results: Results) -> str | None:
    if not isinstance(results[0][0], list):
        return f"returned {show(results[0][0])}; it should return a list of cards."
    if any(sorted(order) != deck for order, _ in results):
        return "did not always return each card of the deck exactly once."
    return None


def chance_of(order: Sequence[int], times: int) -> float:
    """After riffles of a new deck, by Bayer and Diaconis's formula."""
    size = len(order)
    rising_sequences = sum(card - 1 not in order[:place] for place, card in enumerate(order))
    return float(comb(2**times + size - rising_sequences, size) / 2 ** (times * size))


def riffled(size: int, times: int, decks: int = RIFFLED_DECKS) -> Case:
    """Each order of a small deck comes as often as the model says."""
    deck = list(range(1, size + 1))
    chances = {order: chance_of(order, times) for order in permutations(deck)}

    def judge(results: Results) -> str | None:
        if lost := _lost_cards(deck, results):
            return lost
        counts = {tuple(order): count for order, count in results}
        odd = [order for order in chances if not plausible_count(counts.get(order, 0), decks, chances[order])]
        if not odd:
            return None
        # An impossible order is the plainest evidence, and a missing one is next.
        order = min(odd, key=lambda each: (chances[each] > 0, each in counts))
        if not chances[order]:
            return f"gave {list(order)}, an order that this number of riffles cannot make."
        count = counts.get(order, 0)
        how = "too often" if count > decks * chances[order] else "too seldom" if count else "in none of them"
        return f"gave {list(order)} {how}; its chance should be {chances[order]:.1%}."

    says = f"In {decks:,} calls, riffle({deck}, {times})"
    return Case((decks, deck, times), judge, probe=probes.repeated, says=says)


def riffled_whole_deck(times: int, decks: int = 3) -> Case:
    """Up to four riffles of a whole deck practically never give an order that fewer could."""
    deck = list(range(1, 53))

    def judge(results: Results) -> str | None:
        if lost := _lost_cards(deck, results):
            return lost
        if len(results) < decks:
            return "gave the same order more than once; with new tosses, that practically never happens."
        if not all(chance_of(order, times) for order, _ in results):
            return "gave an order that this number of riffles cannot make."
        if all(chance_of(order, times - 1) for order, _ in results):
            return "mixed the cards no more than a smaller number of riffles would."
        return None

    says = f"In {decks} calls, riffle(new_deck, {times})"
    return Case((decks, deck, times), judge, probe=probes.repeated, says=says)


def _with_statistic(
    probe: probes.Answer, judge: Judge, values: list[Any], statistic: str, trials: int
) -> Case:
    says = f"With the values {show(values, 60)}, {statistic} as the statistic, and {trials} trials, it"
    return Case((values, statistic, trials), judge, probe=probe, says=says)


def _shuffling_fault(run: Run) -> str | None:
    if not run["orders"]:
        return "never called `statistic`."
    if not run["same_values"]:
        return "gave `statistic` a list that does not hold each of the values exactly once."
    return None


def new_orders(size: int, trials: int) -> Case:
    """With 25 values or more, no order comes twice by chance."""

    def judge(run: Run) -> str | None:
        if fault := _shuffling_fault(run):
            return fault
        if run["orders"] not in (trials, trials + 1):
            return f"gave `statistic` {run['orders']} different order(s); each trial needs one new order."
        return None

    return _with_statistic(probes.permuted, judge, *_rising(size), trials)


def _rising(size: int) -> tuple[list[int], str]:
    """Values, and a statistic of them that no other order reaches."""
    return list(range(1, size + 1)), "the length of the rising run at the start"


def never_reached(size: int, trials: int) -> Case:
    right = 1 / (trials + 1)

    def judge(run: Run) -> str | None:
        if same(run["result"], right):
            return None
        why = "No other order reaches the observed value"
        return (
            _shuffling_fault(run) or f"returned {show(run['result'])}. {why}, so it should be {show(right)}."
        )

    return _with_statistic(probes.permuted, judge, *_rising(size), trials)


def sometimes_reached(values: list[int], trials: int) -> Case:
    chance = sum(value >= values[0] for value in values) / len(values)

    def judge(run: Run) -> str | None:
        if fault := _shuffling_fault(run):
            return fault
        result = run["result"]
        if not isinstance(result, int | float):
            return f"returned {show(result)}; it should return one number, the p-value."
        if plausible_count(round(result * (trials + 1)) - 1, trials, chance):
            return None
        return f"returned a p-value too far from the exact one, {chance:.3g}, for luck to explain."

    return _with_statistic(probes.permuted, judge, values, "the first value", trials)


def given_lists(values: list[int]) -> Case:
    def judge(run: Run) -> Problem | None:
        hint = (
            "a statistic may use the methods of a list, such as `index`. `list(...)` turns an array into one."
        )
        return Problem("gave `statistic` an array.", hint) if run["saw_an_array"] else None

    return _with_statistic(probes.permuted, judge, values, "the sum", 5)


def _skewed(size: int) -> list[float]:
    """Different values, whose resamples' means are neither symmetric nor often equal."""
    return [round(1.17**power, 4) for power in range(size)]


def resamples(size: int, trials: int) -> Case:
    def judge(run: Run) -> str | None:
        if not run["statistics"]:
            return "never called `statistic` on a resample."
        if run["sizes"] != [size]:
            return f"drew a resample of {run['sizes'][0]} value(s) from a sample of {size}."
        if not run["has_repeats"]:
            return "drew no resample in which a value appears twice."
        if len(run["statistics"]) != trials:
            return f"drew {len(run['statistics'])} different resample(s); each trial needs one new resample."
        draws = size * trials
        if sum(run["draws"]) != draws or not all(plausible_count(n, draws, 1 / size) for n in run["draws"]):
            return "did not draw from the given values with the same chance for each."
        return None

    return _with_statistic(probes.resampled, judge, _skewed(size), "the mean", trials)


def interval_ends(size: int, trials: int) -> Case:
    """The ends are held against the answer's own resamples, so luck plays no part."""

    def judge(run: Run) -> str | None:
        results = run["statistics"]
        if len(results) < trials / 2:
            return "did not call `statistic` on many resamples."
        if not hasattr(run["result"], "__len__") or len(run["result"]) != 2:
            return "did not return two numbers, the low end and the high end."
        low, high = run["result"]
        if low > high:
            return "returned the high end first."
        wanted = TAIL * len(results)
        for name, side, sign, end in ("low", "below", -1, low), ("high", "above", 1, high):
            beyond = sum(sign * result > sign * end for result in results)
            if beyond > wanted + TAIL_SLACK or beyond + results.count(end) < wanted - TAIL_SLACK:
                # Rounded, so that every way to define a percentile gets the same words.
                share = round(beyond / len(results) / TAIL) * TAIL
                amount = (
                    f"about {100 * share:g}%"
                    if share != TAIL
                    else "too many"
                    if beyond > wanted
                    else "too few"
                )
                return (
                    f"returned a {name} end with {amount} of its resamples' means {side} it, not {TAIL:.1%}."
                )
        return None

    return _with_statistic(probes.resampled, judge, _skewed(size), "the mean", trials)


def lottery_file(rows: Sequence[tuple[int, int, int]], numbers: list[int]) -> Case:
    lines = [",".join(map(str, row)) for row in rows]
    says = f"For a file whose rows (month, day, draft_number) are {show(list(rows))}, it"
    return Case(
        ("\n".join(["month,day,draft_number", *lines, ""]),), numbers, probe=probes.read_from, says=says
    )
