"""Cases and hints for `bust_rate`, which the visible check and the hidden test share."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from blackjack_course.checks import Case, Hint, Miss, Problem
from blackjack_course.checks.authoring.chance import plausible_count
from blackjack_course.checks.authoring.evidence import Test, raised, wrote
from blackjack_course.checks.dealer.decks import REPLACEMENT
from blackjack_course.checks.dealer.probes import experiments
from blackjack_course.checks.running.comparing import show

Run = dict[str, Any]
# The engine's figure for one deck, written out so that a check need not wait for the engine to load.
BUST_CHANCE = 0.2835854
MANY = 3000
# Rounding to two decimals or more is forgiven.
ROUNDING = 0.00501


def _last_number(text: str) -> float | None:
    numbers = re.findall(r"\d+(?:\.\d+)?", text)
    return float(numbers[-1]) if numbers else None


def _busts_seen(run: Run) -> int:
    return sum(count for total, count in run["totals"].items() if total > 21)


def _as_fractions(run: Run, trials: int) -> tuple[list[Any], str]:
    """The rates that the answer meant, and a hint if it gave them in another form."""
    rates, hint = run["rates"], ""
    if rates[0] is None and run["printed"][0]:
        rates, hint = run["printed"], "print only shows the rate. The function needs to return it."
    if all(isinstance(rate, str) for rate in rates):
        rates, hint = list(map(_last_number, rates)), hint or "return the rate as a number, and not as text."
    if not all(isinstance(rate, int | float) for rate in rates):
        return rates, hint
    if trials > 1 and sum(rates) == _busts_seen(run) > 0:
        return [
            rate / trials for rate in rates
        ], hint or "that is the number of busts. Divide it by the trials."
    if max(rates) <= 1:
        return rates, hint
    return [rate / 100 for rate in rates], hint or "return a fraction from 0 to 1, and not a percentage."


def _form_problem(run: Run, rates: list[Any], trials: int) -> Problem | None:
    for given, rate in zip(run["rates"], rates, strict=True):
        if given is None and rate is None:
            return Problem("returned None.", "the function needs to return its answer, after the loop.")
        if not isinstance(rate, int | float) or not 0 <= rate <= 1:
            return Problem(f"returned {show(given)}, which is not a fraction from 0 to 1.")
        if abs(rate - round(rate * trials) / trials) > ROUNDING:
            return Problem(f"returned {show(given)}, which no number of busts out of {trials} can give.")
    return None if run["used cards"] else Problem("played no hand.")


def _case(trials: int, repeats: int, find_problem: Callable[[Run, list[Any]], Problem | None]) -> Case:
    def judge(run: Run) -> Problem | None:
        rates, hint = _as_fractions(run, trials)
        problem = _form_problem(run, rates, trials) or find_problem(run, rates)
        if hint and (problem is None or problem.near):
            return Problem(f"returned {show(max(run['rates'], key=str))}.", hint, near=True)
        return problem

    says = f"bust_rate({trials})" + (f", called {repeats} times," if repeats > 1 else "")
    return Case((trials, repeats), judge, probe=experiments, says=says)


def one_run(trials: int) -> Case:
    """One call: a possible fraction, from that many hands, and no further from the truth than luck allows."""

    def find_problem(run: Run, rates: list[Any]) -> Problem | None:
        plausible = plausible_count(round(rates[0] * trials), trials, BUST_CHANCE)
        if run["most of a rank"] > 4:
            return Problem(f"dealt from cards that held {run['most of a rank']} of one rank.")
        if trials > 2 and run["hands"] in (1, trials - 1, trials + 1):
            miscounted = Problem(f"called dealer_turn for {run['hands']} of {trials} trials.")
            return replace(miscounted, near=plausible and run["hands"] > 1)
        if run["hands"] == trials and abs(rates[0] - _busts_seen(run) / trials) > ROUNDING:
            return Problem(
                f"returned {show(run['rates'][0])}, but {_busts_seen(run)} of its hands were bust."
            )
        return (
            None
            if plausible
            else Problem(f"returned {show(run['rates'][0])}, too far from the truth to be luck.")
        )

    return _case(trials, 1, find_problem)


def fresh_decks() -> Case:
    """Each hand has a shuffle of its own, whatever is then counted. Other ways to deal show in the rate."""
    long_run = one_run(MANY)

    def judge(run: Run) -> Any:
        return None if run["orders"] >= MANY - 1 and run["most of a rank"] <= 4 else long_run.expected(run)

    return replace(long_run, expected=judge)


def single_hands(repeats: int) -> Case:
    """Many calls of one trial each, which must be independent of each other."""

    def find_problem(run: Run, rates: list[Any]) -> Problem | None:
        if len(set(rates)) == 1:
            return Problem(f"returned {show(run['rates'][0])} every time.")
        busts = round(sum(rates))
        if plausible_count(busts, repeats, BUST_CHANCE):
            return None
        return Problem(f"found {busts} busts, which cannot be luck.")

    return _case(1, repeats, find_problem)


def _long_run(test: Callable[[Run], Any]) -> Test:
    """A short run can fit any mistake by luck, so the evidence comes from the long one."""
    return lambda miss: any(test(one.got) for one in miss.everything if one.args[0] == MANY and not one.error)


def _counts(is_counted: Callable[[int], bool]) -> Test:
    """The rate is just the share of the hands played whose totals are of this kind."""

    def test(run: Run) -> bool:
        counted = sum(count for total, count in run["totals"].items() if is_counted(total))
        return bool(counted and abs(_as_fractions(run, MANY)[0][0] - counted / MANY) <= ROUNDING)

    return _long_run(test)


def _ignores_trials(miss: Miss) -> bool:
    return any(one.args == (10, 1) and one.got["hands"] >= 100 for one in miss.everything if not one.error)


LOOP_VARIABLE = (
    "you divide by the loop's variable, which stops one short of `trials`. Divide by `trials` itself."
)
_divides_by_loop_variable = wrote(r"(?s)for (?!trials\b)(\w+) in range\(trials\):.*/ *\1 *(\n|$)")

HINTS = [
    Hint(LOOP_VARIABLE, lambda miss: raised("ZeroDivisionError")(miss) and _divides_by_loop_variable(miss)),
    Hint(LOOP_VARIABLE, _divides_by_loop_variable),
    Hint(
        "dealer_turn returns a list of cards. It is the hand's total that can be over 21.",
        raised("TypeError", "'list' and 'int'"),
    ),
    Hint(
        "shuffled_deck needs its brackets, so that it is called and gives a deck.",
        raised("TypeError", "'function' object"),
    ),
    Hint(
        "the loop goes round once too often or once too seldom. range(n) gives exactly n numbers.",
        _long_run(lambda run: abs(run["hands"] - MANY) == 1),
    ),
    Hint(
        "only one hand was played. Dealing belongs inside the loop, and the return after it.",
        _long_run(lambda run: run["hands"] == 1),
    ),
    Hint("play as many hands as `trials` says, and not a number of your own.", _ignores_trials),
    Hint(
        "deal with shuffled_deck and dealer_turn, and count the hands that bust.",
        _long_run(lambda run: not run["used cards"]),
    ),
    Hint(
        "the dealer never plays. Give each deck to dealer_turn, and total the hand that it returns.",
        _long_run(lambda run: not run["hands"] and run["longest totalled"] <= 2 and run["rates"][0] == 0),
    ),
    Hint(
        "hand_total was given the whole deck. Keep the hand that dealer_turn returns, and total that.",
        lambda miss: miss.got["longest totalled"] > 40,
    ),
    Hint(
        "a seed set inside the loop restarts the generator, so every trial gets the same cards.",
        _long_run(lambda run: run["seeds"] > 1 and run["orders"] <= 1),
    ),
    Hint(
        "every trial was dealt from the same order of cards. Each one needs a shuffle of its own, inside the loop.",
        _long_run(lambda run: run["hands"] > 1 and run["orders"] == 1),
    ),
    Hint(
        "every call must be a new experiment, so leave the seed to whoever calls the function.",
        lambda miss: miss.args[1] > 1 and miss.got["seeds"] and len(set(miss.got["rates"])) == 1,
    ),
    Hint(REPLACEMENT, lambda miss: 4 < miss.got["most of a rank"] < 12 and "choice" in miss.source),
    Hint(
        "a hand is bust only when its total is over 21, and 21 itself is not.",
        _counts(lambda total: total >= 21),
    ),
    Hint("22 is already a bust.", _counts(lambda total: total > 22)),
    Hint("a bust is any total over 21, and not only 22.", _counts(lambda total: total == 22)),
    Hint("that is how often the dealer does not bust.", _counts(lambda total: total <= 21)),
    Hint("that counts the hands below 21. A bust is over 21.", _counts(lambda total: total < 21)),
    Hint(
        "at most one bust reached the result. Start the count before the loop, add to it inside, "
        "and divide with one / after it.",
        _long_run(
            lambda run: run["orders"] >= MANY and run["longest totalled"] and run["rates"][0] <= 1 / MANY
        ),
    ),
    Hint(
        "hand_total is never asked about the finished hand. It knows the total, also when an ace counts 1.",
        _long_run(lambda run: run["hands"] == MANY and not run["longest totalled"] and run["rates"][0] < 1),
    ),
    Hint(
        "the division is upside down. The rate is the busts divided by the trials.",
        _long_run(lambda run: abs(1 / run["rates"][0] - BUST_CHANCE) < 0.04),
    ),
    Hint(
        "in each trial, deal one hand from a new deck, and count it if it is over 21. Then divide by the trials."
    ),
]
