import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blackjack_course import engine
from blackjack_course.engine import as_chart, dealer_odds, house_edge, play_values, textbook
from blackjack_course.errors import InputError
from blackjack_course.game import RANKS, ROWS, UPCARDS, Rules, is_natural, named_chart, write_chart
from blackjack_course.game.chart import PAIR_CODES, TOTAL_CODES

TABLES = [Rules(), Rules(decks=1, hit_soft_17=True, surrender=True, double_after_split=False, max_hands=3)]


def test_every_form_of_a_strategy(tmp_path):
    chart = named_chart("mimic")
    write_chart(chart, tmp_path / "mimic.csv")
    forms = [" Mimic", chart, tmp_path / "mimic.csv", str(tmp_path / "mimic.csv"), lambda t, u: "HS"[t > 16]]
    for form, split in product(forms, (False, True)):
        assert as_chart(form, split=split) == named_chart("mimic", split=split)


def test_split_leaves_a_charts_own_pair_rows():
    assert as_chart("textbook", split=True) == textbook()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: house_edge("agressive"), "did you mean aggressive"),
        (lambda: house_edge("zzz"), "give advisor, basic"),
        (lambda: house_edge("absent.csv"), "no file absent.csv"),
        (lambda: house_edge(None), "not a strategy"),
        (lambda: house_edge("basic", 6), r"Rules\(decks=1\)"),
        (lambda: as_chart("optimal"), "use textbook"),
        (lambda: dealer_odds(upcard=12), "not a card"),
        (lambda: play_values("A7", 9), "list of ranks"),
        (lambda: play_values(["A"], 9), "at least two"),
        (lambda: play_values(["A", "X"], 9), "'X' is not a card"),
        (lambda: play_values(["K", "Q", "2"], 9), "bust"),
        (lambda: play_values(["A"] * 4, 11, Rules(decks=1)), "5 cards of rank A"),
        (lambda: play_values(["8", "3"], 9, Rules(max_hands=1), after_split=True), "max_hands"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(InputError, match=message):
        call()


def test_exact_figures_are_for_a_full_shoe():
    assert house_edge("textbook", Rules(penetration=0.75)) == house_edge("textbook")


@given(st.sampled_from(TABLES), st.sampled_from(ROWS), st.sampled_from(UPCARDS))
@pytest.mark.slow
def test_no_edit_improves_textbook(rules, row, upcard):
    chart = textbook(rules)
    codes = PAIR_CODES if "pair" in row else TOTAL_CODES
    edges = [house_edge(chart.with_code(row, upcard, code), rules) for code in codes]
    assert min(edges) == pytest.approx(house_edge(chart, rules), abs=1e-14)


def test_textbook_follows_the_rules():
    one_deck = textbook(Rules(decks=1, surrender=True))
    assert (one_deck.code("hard 8", 6), one_deck.code("pair 7", 10)) == ("Dh", "Rs")
    assert textbook(Rules(hit_soft_17=True, surrender=True)).code("pair 8", 11) == "Rp"
    assert not {"P", "Rh", "Rs", "Rp"} & {code for row in textbook(Rules(max_hands=1)).codes for code in row}


@pytest.mark.parametrize("rules", TABLES)
def test_the_best_values_of_all_deals_add_up_to_the_optimal_edge(rules):
    mean = 0
    for deal in product(RANKS, repeat=3):
        shoe, chance = dict.fromkeys(RANKS, 4 * rules.decks), 1
        for card in deal:
            chance *= shoe[card] / sum(shoe.values())
            shoe[card] -= 1
        *cards, upcard = deal
        natural = sum(count for hole, count in shoe.items() if is_natural([upcard, hole])) / sum(
            shoe.values()
        )
        best = next(iter(play_values(cards, upcard, rules).values()))
        mean += chance * ((1 - natural) * best - natural * (not is_natural(cards)))
    assert -mean == pytest.approx(house_edge("optimal", rules), abs=1e-12)


def test_values_are_for_the_legal_plays_best_first():
    rules = Rules(surrender=True)
    assert list(play_values(["8", "8"], 10, rules)) == ["Split", "Surrender", "Hit", "Stand", "Double"]
    assert play_values([8, " 8"], "k", rules)["Surrender"] == -0.5
    assert list(play_values(["8", "4", "4"], 10, rules)) == ["Stand", "Hit"]
    assert play_values(["A", "K"], 11) == {"Stand": 1.5}
    assert list(play_values(["7", "7", "7"], 10)) == ["Stand"]


def test_values_after_a_split():
    def values(cards, **rules):
        return play_values(cards, 6, Rules(surrender=True, **rules), after_split=True)

    assert list(values(["8", "3"])) == ["Double", "Hit", "Stand"]
    assert list(values(["8", "3"], double_after_split=False)) == ["Hit", "Stand"]
    assert list(values(["A", "5"])) == ["Stand"]
    assert 0.8 < values(["K", "A"])["Stand"] < 1
    assert "Split" not in values(["8", "8"], max_hands=2)
    assert values(["8", "8"])["Split"] == play_values(["8", "8"], 6, Rules(max_hands=3))["Split"]


def test_threads_agree_on_rules_that_are_new_to_them_all():
    rules = Rules(decks=13)
    with ThreadPoolExecutor(3) as pool:
        edges = list(pool.map(house_edge, ["textbook", "optimal"] * 3, [rules] * 6))
    assert edges == [house_edge("textbook", rules), house_edge("optimal", rules)] * 3


def test_heavy_libraries_load_only_when_needed():
    script = """
import sys
from blackjack_course import engine
engine.as_chart("basic")
assert "numpy" not in sys.modules
engine.house_edge("textbook")
print(sorted({"numba", "pandas", "matplotlib", "openpyxl"} & set(sys.modules)))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True, timeout=120) == "[]\n"


def test_every_public_name_exists():
    assert [getattr(engine, name).__name__ for name in dir(engine)] == sorted(engine.__all__)
    assert not hasattr(engine, "house_egde")
