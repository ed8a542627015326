"""How lesson 03's checks treat the student's notebook."""

import random

from blackjack_course.checks.dealer import check
from blackjack_course.checks.dealer.probes import experiments
from support.worked import worked


def test_the_checks_give_back_the_students_functions_and_generator():
    notebook = worked("03-dealer")
    notebook["random"] = random
    before = dict(notebook), random.getstate(), random.seed, random.shuffle
    for name in ("shuffled_deck", "bust_rate"):
        assert check.verdict(name, notebook).status == "passed"
    assert (notebook, random.getstate(), random.seed, random.shuffle) == before


def test_a_dealer_turn_that_calls_itself_still_plays_one_hand():
    notebook = worked("03-dealer")
    notebook["random"] = random
    exec(
        "def dealer_turn(cards, taken=2):\n"
        "    return cards[:taken] if hand_total(cards[:taken]) > 16 else dealer_turn(cards, taken + 1)",
        notebook,
    )
    run = experiments(notebook["bust_rate"], 50, 1)
    assert run["hands"] == run["orders"] == 50 > run["busts"] > 0
