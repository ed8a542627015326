"""What lesson 04 says about the dealer's table and about loops."""

import functools
import math
from pathlib import Path

import nbformat
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from blackjack_course import game
from blackjack_course.checks.dealer_table import rows as rows
from blackjack_course.checks.dealer_table.probes import loops_used
from blackjack_course.checks.dealer_table.stages import LOOP_PENALTY
from blackjack_course.engine import dealer_odds
from blackjack_reference.dealer_table.hidden import table_of
from support.prose import Prose
from support.worked import given_cell

prose = Prose("04-dealer-table")

NOTEBOOK = Path(__file__).parents[2] / "source/04-dealer-table/dealer-table.ipynb"
STAGES = ("values", "sums", "totals", "reached")


@prose.claims
def test_the_exact_figures():
    odds = dealer_odds(game.Rules(decks=1))
    assert list(odds.total) == list(range(17, 27))
    low, high = min(odds.total), max(odds.total)
    prose.says("ends on {} at the least, and on {} at the most: a {} and", low, high, high - 10)
    prose.says("{} for the final totals {}, {}, and so on to {}", len(odds.total), low, low + 1, high)
    prose.says("final totals {} to {}", low, high)
    for phrase in "Is {} the most common", "they are below {}", "first that is {} or more":
        prose.says(phrase, low)
    total, cards = max(odds.total, key=odds.total.get), max(odds.cards, key=odds.cards.get)
    prose.says("is not 17 but {}, at {}%", total, odds.total[total])
    prose.says("{} cards is the most common length, at {}%", cards, odds.cards[cards])
    long = sum(chance for count, chance in odds.cards.items() if count >= 6)
    prose.says("about {} hands in 1,000 take six or more", 1000 * long)
    larger = [chance for chance in (*odds.total.values(), *odds.cards.values()) if chance > 0.1]
    for chance in larger:
        prose.says(
            "typically wrong by about {} percentage point",
            100 * math.sqrt(2 / math.pi * chance * (1 - chance) / 1000),
        )


def test_the_example_rows_are_right_at_every_stage():
    names = {"np": np, "RANKS": game.RANKS}
    for cell in nbformat.read(NOTEBOOK, 4).cells:
        if cell.cell_type == "code" and "example_" in cell.source:
            exec(cell.source, names)
    table = table_of(names["example_cards"].tolist())
    for stage in STAGES:
        assert np.array_equal(names[f"example_{stage}"], getattr(table, stage))
    assert np.array_equal([names["example_final_totals"], names["example_card_counts"]], table.results)
    for name, results, outcomes in zip(
        ("total", "count"), table.results, (range(17, 27), range(2, 11)), strict=True
    ):
        percents = [round(100 * np.mean(results == outcome), 1) for outcome in outcomes]
        assert names[f"example_{name}_percents"].tolist() == percents


def test_the_visible_checks_rows_are_right_at_every_stage():
    table = table_of(rows.CARDS.tolist())
    assert set(rows.CARDS.flat) == set(game.RANKS)
    for stage in STAGES:
        assert np.array_equal(getattr(rows, stage.upper()), getattr(table, stage))
    assert np.array_equal([rows.FINAL_TOTALS, rows.CARD_COUNTS], table.results)


@given(st.permutations([*"AAAA2222333", *game.RANKS[2:12]]))
def test_the_table_plays_as_the_dealer_does(deck):
    table = table_of([deck[:10]])
    totals = [game.hand_total(deck[:size]) for size in range(2, 11)]
    last = next(step for step, total in enumerate(totals) if total >= 17)
    assert table.totals.tolist() == [totals]
    assert table.reached.tolist() == [totals[: last + 1] + [0] * (8 - last)]
    assert np.ravel(table.results).tolist() == [totals[last], last + 2]


def loops_in(body, before=""):
    names = {"__name__": "__main__", "np": np}
    exec(f"{before}\ndef answer(table):\n    {body}", names)
    return loops_used(names["answer"], np.ones((2, 3)))


@pytest.mark.parametrize(
    ("body", "before"),
    [
        ("for row in table: pass", ""),
        ("while table.sum() < 20: table = table + 1", ""),
        ("return [row for row in table]", ""),
        ("return {step: 1 for step in range(3)}", ""),
        ("return sum(row for row in table)", ""),
        ("return helper(table)", "def helper(table): return [row for row in table]"),
        ("return list(map(sum, table))", ""),
        ("return np.vectorize(abs)(table)", ""),
        ("return each(table)", "each = np.vectorize(abs)"),
        ("return each(table)", "each = np.frompyfunc(abs, 1, 1)"),
        ("return along(sum, 1, table)", "from numpy import apply_along_axis as along"),
    ],
)
def test_every_loop_that_the_lesson_names_is_found(body, before):
    assert loops_in(body, before)


@pytest.mark.parametrize(
    ("body", "before"),
    [
        ("return np.isin(table, [1, 2])  # no for loop", ""),
        ("return np.select([table > 1], [table])", "def unused(table): return [row for row in table]"),
        ("return map[table.astype(int)]", "map = np.array([step for step in range(3)])"),
        ("try: table = table[5]\n    except IndexError: pass\n    " + "table = table + 1; " * 9, ""),
        ("return table[5]", ""),
    ],
)
def test_whole_array_code_is_not_taken_for_a_loop(body, before):
    assert loops_in(body, before) == []


def longest_hand(decks):
    @functools.cache
    def longest(hand):
        if game.hand_total(hand) >= 17:
            return len(hand)
        left = [rank for rank in (*game.RANKS[:9], "A") if hand.count(rank) < 4 * decks]
        return max(longest(tuple(sorted((*hand, rank)))) for rank in left)

    return longest(())


@prose.claims
def test_the_longest_hand_sets_the_tables_width():
    most = longest_hand(1)
    prose.says("{} are always enough; with six, a hand can need {}", most, longest_hand(6))
    prose.says("ranks with {} columns", most)
    for phrase in "has {} columns", "in {} columns":
        prose.says(phrase, most - 1)
    prose.says("{} for hands of 2, 3, and so on to {} cards", most - 1, most)
    prose.says("at 2 to {} cards", most)


@prose.claims
def test_the_example_rows_in_the_text():
    names = {"np": np, "RANKS": game.RANKS}
    exec(given_cell("04-dealer-table", "example_cards = "), names)
    table = table_of(names["example_cards"].tolist())
    prose.says("the {} and {} make {}", *table.values[2][:2], table.totals[2][0])
    prose.says("a soft {}, so the {} and {} after it", *table.totals[1][:3])
    prose.says("One hand in three is `{}`", 100 / 3)


@prose.claims
def test_the_other_figures():
    prose.says("`True` is {} and `False` is {}", True, False)
    prose.quotes(
        "measured 1 too low", "this count is 0", "above 0 and below 10", "temperature below 0", "shows 0 for"
    )
    prose.says("costs {} of that exercise's points", LOOP_PENALTY)
    prose.given("It is 0 up to", "Aces are still 1", "put 0 in", "Rules(decks=1), seed=1")
    prose.given(
        "had 3 goals, but 3 keeps its place, with a 0", "never occurs is `0.0`", "a 0.0% in", "20,000 rows"
    )
