"""Cases for `bust_rate`, which the visible check and the hidden test share."""

from collections.abc import Callable
from typing import Any

from blackjack_course.checks import Case
from blackjack_course.checks.authoring.chance import plausible_count
from blackjack_course.checks.dealer.probes import experiments
from blackjack_course.checks.running.comparing import show

Run = dict[str, Any]
# The engine's figure for one deck, written out so that a check need not wait for the engine to load.
BUST_CHANCE = 0.2835854
MANY = 3000
# Rounding to two decimals or more is forgiven.
ROUNDING = 0.00501


def _case(trials: int, repeats: int, find_problem: Callable[[Run, int], str | None]) -> Case:
    def judge(run: Run) -> str | None:
        return find_problem(run, trials) if run["used cards"] else "played no hand."

    says = f"bust_rate({trials})" + (f", called {repeats} times," if repeats > 1 else "")
    return Case((trials, repeats), judge, probe=experiments, says=says)


def _dealing_problem(run: Run, trials: int) -> str | None:
    if not run["hands"]:
        # It deals in a way of its own, which only the rate can show.
        return _rate_problem(run, trials)
    if run["replaced"]:
        return "dealt from cards that held more than four of one rank."
    if run["orders"] == 1 and run["hands"] > 1:
        return "dealt every hand from the same order of cards."
    return None if run["orders"] >= trials - 1 else _rate_problem(run, trials)


def _rate_problem(run: Run, trials: int) -> str | None:
    (rate,) = run["rates"]
    returned = f"returned {show(rate)}"
    if not isinstance(rate, int | float) or not 0 <= rate <= 1:
        return f"{returned}, which is not a fraction from 0 to 1."
    if trials > 2 and run["hands"] in (1, trials - 1, trials + 1):
        return f"called dealer_turn for {run['hands']} of {trials} trials."
    if abs(rate - round(rate * trials) / trials) > ROUNDING:
        return f"{returned}, which no number of busts out of {trials} can give."
    if run["hands"] == trials and abs(rate - run["busts"] / trials) > ROUNDING:
        return f"{returned}, but {run['busts']} of its hands were bust."
    if run["orders"] == 1 and run["hands"] > 1:
        return "played one hand again and again."
    is_luck = plausible_count(round(rate * trials), trials, BUST_CHANCE)
    return None if is_luck else f"{returned}, too far from the truth to be luck."


def _repeating_problem(run: Run, trials: int) -> str | None:
    return "gave the same result every time." if len(set(map(repr, run["rates"]))) == 1 else None


FRESH_DECKS = _case(MANY, 1, _dealing_problem)
FRACTIONS = [_case(trials, 1, _rate_problem) for trials in (10, 3, 1, MANY)]
# Right code gives one result 20 times with a chance of about 1 in 10 ** 11.
NEW_EXPERIMENTS = _case(10, 20, _repeating_problem)
