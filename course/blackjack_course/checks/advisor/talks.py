"""Conversations with `run_advisor`.

A judge quotes the student's own words only where it must, so that one mistake gives one text.
"""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from blackjack_course.checks import Case, Problem
from blackjack_course.checks.authoring.conversation import MOST_KEPT, converse
from blackjack_course.checks.running.comparing import show

Talk = dict[str, Any]


def refusal(program: Callable[[], Any], typed: list[str], looking_for: str) -> Talk:
    """A program has `objected` if it printed something that it does not print for valid answers."""
    talk, usual = converse(program, typed, looking_for), ""
    with suppress(Exception):
        usual = converse(program, ["8", "14"])["printed"]
    printed = talk["printed"].strip()
    return talk | {"objected": len(talk["printed"]) == MOST_KEPT or not usual.strip().startswith(printed)}


def _advice_lines(talk: Talk) -> set[str]:
    """The advice that was printed in the very form that the lesson asks for."""
    return set(re.findall(r"You should: *(Hit|Stand)\b", "\n".join(talk["found"])))


def _advice_in(text: object) -> set[str]:
    """The advice on the text's last line, in any form."""
    last_line = str(text).strip().rpartition("\n")[2]
    return {word.title() for word in re.findall(r"\b(hit|stand)\b", last_line, re.IGNORECASE)}


def _refusal_problem(talk: Talk) -> Problem | None:
    if _advice_lines(talk):
        return Problem("gave advice, though one answer is not valid.")
    # A program that asks again has told the person in its question.
    if talk["objected"] or talk["asked"] > 2:
        return None
    return Problem("printed no message about the answer that is not valid.")


def _advice_problem(talk: Talk, advice: str) -> Problem | None:
    wanted = f'it should print "You should: {advice}".'
    if talk["asked"] != 2:
        asked = {0: "no", 1: "only one"}.get(talk["asked"], "a third")
        return Problem(f"asked {asked} question; it should ask two, since both answers are valid.")
    if given := _advice_lines(talk):
        return None if given == {advice} else Problem(f"advised {' and '.join(sorted(given))}; {wanted}")
    if _advice_in(talk["printed"]) == {advice}:
        line = talk["printed"].strip().rpartition("\n")[2]
        hint = "the line must match exactly, with its capitals and its colon."
        return Problem(f"printed {show(line)}; {wanted}", hint, near=True)
    if _advice_in(talk["returned"]) == {advice}:
        return Problem(f"returned its advice; {wanted}", near=True)
    return Problem(f"printed no advice; {wanted}")


def conversation(upcard: str, total: str, advice: str | None) -> Case:
    """Types these two answers. `advice` is None when one of them is not valid."""

    def judge(talk: Talk) -> Problem | None:
        return _advice_problem(talk, advice) if advice else _refusal_problem(talk)

    says = f"run_advisor(), with {show(upcard)} and then {show(total)} typed,"
    return Case(([upcard, total], "You should"), judge, probe=converse if advice else refusal, says=says)
