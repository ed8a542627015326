"""The engine against figures that others worked out."""

import csv

import pytest

from blackjack_course.engine import dealer_odds, house_edge, textbook
from blackjack_course.game import Rules, read_chart
from support.paths import ROOT

FIGURES = ROOT / "tests" / "figures"


def table(name):
    return list(csv.DictReader((FIGURES / name).read_text().splitlines()))


@pytest.mark.parametrize("row", table("house_edges.csv"), ids=lambda row: "-".join([*row.values()][:-1]))
def test_house_edges(row):
    name, split, *_, expected = row.values()
    rules = Rules(**{rule: float(row[rule]) for rule in [*row][2:-1]})
    strategy = FIGURES / name if name.endswith(".csv") else name
    assert house_edge(strategy, rules, split=split == "1") == pytest.approx(float(expected), abs=1e-11)


def test_the_dealer_alone():
    for row in table("dealer.csv"):
        odds = dealer_odds(Rules(decks=int(row["decks"]), hit_soft_17=row["hit_soft_17"] == "1"))
        chances = getattr(odds, row["measure"])
        assert chances[int(row["value"])] == pytest.approx(float(row["probability"]), rel=1e-11, abs=0)
        assert sum(chances.values()) == pytest.approx(1, abs=1e-13)


@pytest.mark.parametrize("row", table("published_dealer_by_upcard.csv"), ids=lambda row: row["upcard"])
def test_the_dealer_by_upcard(row):
    upcard, *published = row.values()
    odds = dealer_odds(Rules(decks=1), upcard=None if upcard == "all" else upcard)
    ours = [
        *(odds.total[total] for total in range(17, 21)),
        odds.total[21] - odds.natural,
        odds.natural,
        odds.bust,
    ]
    assert ours == pytest.approx([float(figure) for figure in published], abs=1e-6)
    assert sum(odds.cards.values()) == pytest.approx(1, abs=1e-13)


@pytest.mark.parametrize("hit_soft_17", [False, True])
@pytest.mark.parametrize("max_hands", [2, 4])
@pytest.mark.parametrize("other", [{}, {"surrender": True}, {"double_after_split": False}])
def test_textbook_lies_between_optimal_and_the_published_chart(hit_soft_17, max_hands, other):
    rules = Rules(hit_soft_17=hit_soft_17, max_hands=max_hands, **other)
    published = FIGURES / f"published_chart_{'h' if hit_soft_17 else 's'}17.csv"
    assert (
        house_edge("optimal", rules) < house_edge("textbook", rules) <= house_edge(published, rules) + 1e-15
    )


def test_textbook_is_the_published_chart_where_it_matters():
    published = read_chart(FIGURES / "published_chart_s17.csv")
    for row, upcard in textbook().differences(published):
        # Soft 12 is a pair of aces, which is split; the other two codes hedge on rules that are known here.
        same_play = (published.code(row, upcard), textbook().code(row, upcard)) in {("Rh", "H"), ("Ph", "P")}
        assert same_play or row == "soft 12"
