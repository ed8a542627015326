import subprocess
import sys

import pytest

from blackjack_course.engine import play_values
from blackjack_course.game import Rules
from support.commands import blackjack


def test_every_total_against_every_upcard_follows_the_advisor():
    for total in range(4, 22):
        for upcard in range(2, 12):
            hit = total <= 11 or (total == 12 and upcard not in (4, 5, 6)) or (total <= 16 and upcard >= 7)
            done = blackjack(f"advise --total {total} --dealer {upcard}")
            assert (done.status, done.out) == (0, f"You should: {'Hit' if hit else 'Stand'}\n")


def test_it_asks_for_the_dealers_card_and_then_the_total_and_again_after_a_bad_answer():
    done = blackjack("advise", typed="\n1\n12\nfive\n 5 \n22\n3\n12.5\n²\n12\r\n")
    assert done.out.count("What is the dealer's card") == done.out.count("What is your hand's total") == 5
    assert (done.status, done.out.splitlines()[-1], done.err) == (0, "You should: Stand", "")


def test_it_asks_only_for_what_the_flags_leave_out_and_keeps_json_clean():
    done = blackjack("advise --total 16 --json", typed="no\nace\n")
    assert done.json == {"play": "Hit"}
    assert "dealer's card" in done.err and "total" not in done.err


@pytest.mark.parametrize("cards", ["A,7", "a, 7", "Ace 7", "11,7,"])
def test_cards_get_the_value_of_every_play_best_first(cards):
    done = blackjack("advise --dealer 9 --cards", cards)
    rows = [line.split()[:2] for line in done.out.splitlines() if "-0." in line]
    assert rows == [["Hit", "-0.0985"], ["Stand", "-0.1826"], ["Double", "-0.2848"]]
    assert done.out.endswith("You should: Hit\n")


def test_cards_are_valued_under_the_rules_given():
    values = play_values(["8", "8"], 11, Rules(decks=8, hit_soft_17=True, surrender=True))
    found = blackjack("advise --cards 8,8 --dealer A --decks 8 --hit-soft-17 --surrender --json").json
    assert found == {"play": "Surrender", "values": values}


@pytest.mark.parametrize("arguments", [[], ["--total", "16", "--dealer", "10"]])
def test_advice_on_a_total_loads_no_heavy_library(arguments):
    code = (
        "import atexit, sys; from blackjack_course.cli.main import main;"
        "atexit.register(lambda: print({'numpy', 'numba', 'pandas', 'matplotlib', 'nbformat'} & {*sys.modules}));"
        "main()"
    )
    command = [sys.executable, "-c", code, "advise", *arguments]
    done = subprocess.run(command, input="10\n16\n", capture_output=True, text=True, timeout=120)
    assert done.stdout.splitlines()[-2:] == ["You should: Hit", "set()"]
