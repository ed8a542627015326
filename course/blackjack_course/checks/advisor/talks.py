"""Conversations with `run_advisor`, and what they show about it."""

import re
from typing import Any

from blackjack_course.checks import Case, Hint, Miss, Problem
from blackjack_course.checks.authoring.conversation import converse
from blackjack_course.checks.authoring.evidence import Test, code_of, raised, wrote
from blackjack_course.checks.running.comparing import show

Talk = dict[str, Any]


def _advice_lines(talk: Talk) -> set[str]:
    """The advice that was printed in the very form that the lesson asks for."""
    return set(re.findall(r"You should: *(Hit|Stand)\b", "\n".join(talk["found"])))


def _advice_in(text: object) -> set[str]:
    """The advice on the text's last line, in any form."""
    last_line = str(text).strip().rpartition("\n")[2]
    return {word.title() for word in re.findall(r"\b(hit|stand)\b", last_line, re.IGNORECASE)}


def _printed(talk: Talk) -> str:
    words = " ".join(talk["printed"].split())
    return f"printed {show(words[-100:])}" if words else "printed nothing"


def _refusal_problem(talk: Talk) -> Problem | None:
    if _advice_lines(talk):
        return Problem(f"{_printed(talk)}; one answer is not valid, so there should be no advice.")
    # A program that asks again has told the person in its question.
    if talk["printed"].strip() or talk["asked"] > 2:
        return None
    if isinstance(talk["returned"], str):
        hint = "this function talks to a person, so it prints its message. A returned one is not shown."
        return Problem("printed nothing.", hint, near=True)
    return Problem("printed nothing.", "tell the person that their answer was not valid.")


def _advice_problem(talk: Talk, advice: str) -> Problem | None:
    wanted = f'{_printed(talk)}; it should print "You should: {advice}".'
    if talk["asked"] > 2:
        return Problem("asked a third question, though both answers were valid.")
    if talk["asked"] < 2:
        return Problem(f"asked {'only one' if talk['asked'] else 'no'} question, and {_printed(talk)}.")
    if _advice_lines(talk) == {advice}:
        return None
    if not _advice_lines(talk) and _advice_in(talk["returned"]) == {advice}:
        return Problem(wanted, "this function talks to a person, so it prints its advice.", near=True)
    if not _advice_lines(talk) and _advice_in(talk["printed"]) == {advice}:
        return Problem(wanted, "the line must match exactly, with its capitals and its colon.", near=True)
    return Problem(wanted)


def conversation(upcard: str, total: str, advice: str | None) -> Case:
    """Types these two answers. `advice` is None when one of them is not valid."""

    def judge(talk: Talk) -> Problem | None:
        return _advice_problem(talk, advice) if advice else _refusal_problem(talk)

    says = f"run_advisor(), with {show(upcard)} and then {show(total)} typed,"
    return Case(([upcard, total], "You should"), judge, probe=converse, says=says)


def _typed_well(miss: Miss) -> bool:
    upcard, total = miss.args[0]
    return upcard in map(str, range(2, 12)) and total in map(str, range(4, 22))


def _wrong_with(miss: Miss, upcard: str, total: str) -> bool:
    return any(other.args[0] == [upcard, total] for other in miss.everything)


def _every_good_talk(test: Test) -> Test:
    """This miss had valid answers, and all such misses pass the test."""
    return lambda miss: _typed_well(miss) and all(map(test, filter(_typed_well, miss.everything)))


def _asks_total_first(miss: Miss) -> bool:
    first = miss.got["prompts"][0].lower()
    return "total" in first and not re.search("dealer|card", first)


def _hits_everything(miss: Miss) -> bool:
    """With its arguments exchanged, `advise` sees a total of 11 or less every time."""
    good = [other for other in miss.everything if _typed_well(other)]
    always_hits = all(_advice_lines(other.got) == {"Hit"} for other in good)
    return _typed_well(miss) and always_hits and {"14", "21"} <= {other.args[0][1] for other in good}


def _tests_one_answer_twice(miss: Miss) -> bool:
    tested = re.findall(r"(?<!def )\bis_valid\(\s*(\w+)", code_of(miss))
    asked = re.findall(r"(\w+) *= *input\(", code_of(miss))
    return len(tested) == len(set(asked)) == 2 and tested[0] == tested[1]


_gave_text: Test = raised("TypeError", "not supported between", "'str'", "'int'")


def only_forgot_int(miss: Miss) -> bool:
    return _typed_well(miss) and bool(_gave_text(miss)) and bool(wrote(r"\badvise\(")(miss))


RUN_ADVISOR = [
    Hint(
        "input() returns text, and text cannot be compared with a number. "
        "Convert each answer once you know that it is valid.",
        _gave_text,
    ),
    Hint("test what was typed before int() sees it.", raised("ValueError", "int()")),
    Hint("is_valid wants the text as it was typed, not a number.", raised("AttributeError", "'int' object")),
    Hint("ask for the dealer's upcard first, and for the total second.", _asks_total_first),
    Hint("the program must ask for both numbers, with input().", lambda miss: miss.got["asked"] == 0),
    Hint(
        "call input() once for each answer, and keep what it returns.",
        lambda miss: miss.got["asked"] > 2 and len(set(miss.got["prompts"])) < miss.got["asked"],
    ),
    Hint(
        "advise takes the total first and the upcard second.",
        lambda miss: _hits_everything(miss) and wrote(r"(?<!def )\badvise\(")(miss),
    ),
    Hint(
        "the function itself was printed, and not its advice. Call it, with the two numbers in brackets.",
        lambda miss: "<function advise" in miss.got["printed"],
    ),
    Hint(
        "is_valid is given the same answer twice, so the other one is never tested.", _tests_one_answer_twice
    ),
    Hint(
        "the message is printed, but the program goes on. Use return to leave the function after it.",
        lambda miss: (
            not _typed_well(miss)
            and _advice_lines(miss.got)
            and re.search("sorry|valid|not |must|error|wrong", miss.got["printed"], re.IGNORECASE)
        ),
    ),
    Hint(
        "this answer got past your test. Each answer has its own limits: 2 to 11, and 4 to 21.",
        lambda miss: not _typed_well(miss) and _advice_lines(miss.got),
    ),
    Hint(
        "good answers at the end of a range get no advice. The upcard is 2 to 11 and the total 4 to 21, "
        "ends included.",
        _every_good_talk(lambda miss: {"2", "11", "4", "21"} & set(miss.args[0]) and not miss.got["found"]),
    ),
    Hint(
        "the program stops after a valid upcard. It should stop only when the answer is `not` valid.",
        lambda miss: (
            _wrong_with(miss, "9", "15") and _every_good_talk(lambda one: one.got["asked"] == 1)(miss)
        ),
    ),
    Hint(
        "nothing is printed for valid answers. advise only returns its advice, so print what it returns.",
        lambda miss: (
            _wrong_with(miss, "9", "15") and _every_good_talk(lambda one: not one.got["printed"])(miss)
        ),
    ),
    Hint("ask, test the answer, and stop if it is not valid; do that twice; then print what advise returns."),
]
