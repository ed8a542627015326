"""The figures and claims in lesson 08's prose."""

from itertools import product

from blackjack_course.checks.splits import scripted_round
from blackjack_course.engine import house_edge, play_values, simulate
from blackjack_course.game import UPCARDS, Round, hand_total, named_chart
from blackjack_reference.splits import hidden as reference
from support.figures import numbers_in, value_of
from support.prose import Prose, about
from support.worked import given_cell, worked

prose = Prose("08-splits")


@prose.claims
def test_the_exercises_table_is_the_engines_pair_rules():
    chart = named_chart("basic", split=True)
    for value, upcard in product(UPCARDS, UPCARDS):
        row = f"pair {'A' if value == 11 else value}"
        assert reference.should_split(value, upcard) == (chart.code(row, upcard) == "P")
    splits = [(value, {up for up in UPCARDS if reference.should_split(value, up)}) for value in UPCARDS]

    def are_the_rules(rows):
        return splits == sorted(
            (value, numbers_in(ups)) for pairs, ups in rows for value in numbers_in(pairs)
        )

    prose.table("Pair", are_the_rules)


@prose.claims
def test_roughly_one_round_in_forty_is_split():
    left = {value: 96 if value == 10 else 24 for value in UPCARDS}
    ways = sum(
        left[value] * (left[value] - 1) * (left[upcard] - 2 * (upcard == value))
        for value, upcard in product(UPCARDS, UPCARDS)
        if reference.should_split(value, upcard)
    )
    prose.says("one round in {}", about(312 * 311 * 310 / ways, 3))


@prose.claims
def test_16_is_the_worst_total():
    def mean_value(total):
        cards = ["10", str(total - 10)] if total > 11 else [str(total // 2), str(total - total // 2)]
        values = (play_values(cards, upcard) for upcard in [*UPCARDS, 10, 10, 10])
        return sum(max(value["Hit"], value["Stand"]) for value in values)

    prose.says("two 8s. That is {}, the worst total", min(range(4, 21), key=mean_value))


@prose.claims
def test_the_explorers_questions():
    crosses = 0
    for value, upcard in product(UPCARDS, UPCARDS):
        worth = play_values(["A" if value == 11 else str(value)] * 2, upcard)
        crosses += reference.should_split(value, upcard) != (max(worth, key=worth.get) == "Split")
    prose.says("not the best play in {} places", crosses)
    best = {
        cell: next(iter(play_values([cell[0]] * 2, cell[1])))
        for cell in product(["4", "5", "8", "10"], [5, 6, 10])
    }
    assert best["8", 6] == best["8", 10] == best["4", 5] == "Split"
    assert "Split" not in (best["5", 6], best["10", 6])
    assert play_values(["8", "8"], 10)["Split"] < 0 and not reference.should_split(4, 5)


@prose.claims
def test_100_000_rounds_leave_a_margin_of_about_six_tenths_of_a_point():
    margin = 100 * 1.96 * simulate("basic", rounds=100_000, seed=1, split=True).standard_error
    prose.says("100,000 rounds leave a margin of about {} points", margin)
    prose.says("simulation's margin of about {} points", margin)
    prose.says("one round out of a thousand. That moves its house edge by {} percentage", 100 / 1000)


def test_the_worked_examples():
    hands = reference.play_split(["8", "8"], 10, ["3", "9", "2", "7", "6"], "basic")
    assert hands == [["8", "3", "9"], ["8", "2", "7"]]
    assert reference.settle_split([["8", "10"], ["8", "A"]], ["10", "8"]) == 1
    paused = scripted_round(["9", "9"], ["6", "10"], ["9"], ["Split"])
    assert (paused["net"], paused["offered"]) == (None, ["Hit", "Stand", "Split"])


@prose.claims
def test_what_the_pair_rules_are_worth():
    points = round(100 * (house_edge("basic") - house_edge("basic", split=True)), 1)
    for phrase in "About {} a percentage point", "edge by about {} a point":
        prose.says(phrase, points)


@prose.claims
def test_the_tables_and_examples_in_the_text():
    names = worked("08-splits") | {"basic": "basic", "play_split": reference.play_split}
    prose.examples(names)
    prose.table("Call", lambda rows: all(set(eval(calls, names)) == {eval(result)} for calls, result in rows))
    results = [reference.settle_split([hand.split()], ["K", "8"]) for hand in ("K Q 5", "K Q", "K 8", "K 7")]
    prose.table("The hand", lambda rows: [value_of(result) for _, result in rows] == results)
    prose.says("Two tens are {}, and two 5s are {}", hand_total(["K", "K"]), hand_total(["5", "5"]))
    prose.says("pays {} for a two-card", Round(["A", "9", "K", "7"]).net)


@prose.claims
def test_the_other_figures():
    prose.given(
        "from one 8",
        "against a 6, would you split two 8s? Two 5s?",
        "starts from 8 does much better than a 16",
    )
    prose.given("a king and a 10", "from 1 to 4", "a bet of 1", "8s against a 10", "4s against a 5")
    prose.given("earns 4 points", "at most 500 rounds", "simulated 100,000", "ace and a 9", "never 2 or −2")


@prose.claims
def test_the_warm_ups_and_the_cost_of_a_wrong_test():
    names = {}
    exec(given_cell("08-splits", "def pair_up"), names)
    prose.examples({"pair_up": names["pair_up"]})
    prose.quotes("more than 2 bags", "fewer than 15 minutes", "fewer than 10 books", "two 7s")
    prose.given("months 5 to 9")
    prose.says("you lose {} points", reference.FALSE_ALARM_COST)
