import random
from functools import partial
from unittest import mock

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from blackjack_course import engine, game, mode, widgets
from blackjack_course.errors import InputError
from blackjack_course.widgets.models.advice import TOTALS, adviser, ask, example_hand
from blackjack_course.widgets.models.dealer_turn import TRICKY_STARTS, DealerSteps
from blackjack_course.widgets.models.grid import Grid, Place
from blackjack_course.widgets.models.hand import MOST_CARDS, HandBuilder
from blackjack_course.widgets.models.practice import Practice
from blackjack_course.widgets.models.settling import Settling
from blackjack_course.widgets.models.stages import Stages, walk
from support import widget_answers as answers
from support.views import Shown

FUNCTIONS_TAKEN = {
    "advice_tool": 1,
    "decision_grid": 1,
    "hand_builder": 3,
    "dealer_steps": 1,
    "settling_estimate": 1,
    "table_stages": 5,
}
STAGES = [
    answers.card_values,
    answers.running_sums,
    answers.best_totals,
    answers.reached_totals,
    answers.final_results,
]


@pytest.mark.parametrize("name", FUNCTIONS_TAKEN)
@pytest.mark.parametrize(
    ("function", "said"),
    [
        (answers.unwritten, "is waiting for your"),
        (lambda *args: None, "without reaching a return"),
        (lambda *args: "<b>", 'returned "<b>"'),
        (lambda *args: np.array([[1, 2], [3, 4]]), "should return"),
        (lambda *args: [[1], [2, 3]], "should return"),
        (lambda *args: 1 / 0, "ZeroDivisionError"),
        (lambda *args: input(), "should not call input()"),
        (17, "but was given 17"),
    ],
)
def test_a_faulty_function_gets_a_notice(name, function, said):
    assert said in Shown(getattr(widgets, name), *[function] * FUNCTIONS_TAKEN[name]).text


@pytest.mark.parametrize(("name", "count"), [*FUNCTIONS_TAKEN.items(), ("play_a_hand", 0), ("show_cards", 1)])
def test_nothing_happens_under_a_grader(name, count, monkeypatch, capsys):
    monkeypatch.setenv(mode.VARIABLE, "autograde")
    function = mock.Mock()
    getattr(widgets, name)(*[function] * count)
    assert not function.called
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize("cards", ["A K", ["a"], [10], 7, [["A"]], ["2"] * 1000])
def test_show_cards_refuses_what_is_not_a_hand(cards):
    with pytest.raises(InputError):
        widgets.show_cards(cards)


@pytest.mark.parametrize(
    ("shoe", "plays", "message", "result"),
    [
        ("10 9 6 8 K", ["Hit"], "You lose: 26 is a bust.", "Losses"),
        ("10 6 2 10 9", ["Stand"], "You win: the dealer busts with 25.", "Wins"),
        ("10 9 9 9", ["Stand"], "You win: 19 beats 18.", "Wins"),
        ("10 9 7 9", ["Stand"], "You lose: 18 beats 17.", "Losses"),
        ("10 9 8 9", ["Stand"], "A tie: you both have 18.", "Ties"),
        ("A 9 K 9", [], "You win with a natural!", "Wins"),
        ("9 A 9 K", [], "You lose: the dealer has a natural.", "Losses"),
    ],
)
def test_a_practice_round_says_why_it_ended_so(shoe, plays, message, result):
    practice = Practice(shoe.split)
    for play in plays:
        practice.play(play)
    assert (practice.message(), practice.tally) == (message, {result: 1})


def test_a_press_after_the_round_has_ended_is_dropped():
    table = Shown(widgets.play_a_hand, seed=1)
    assert "face-down card" in table.html
    table.press("play", "Stand")
    ended = table.html
    table.press("play", "Hit")
    assert table.html == ended and "face-down card" not in ended


def test_the_advice_tool_pictures_each_total_and_accepts_right_advice():
    for total in TOTALS:
        assert game.hand_total(example_hand(total)) == total
        assert not any(ask(adviser(answers.advise), total, upcard).notice for upcard in game.UPCARDS)
    assert [ask(adviser(answers.advise), total, 2).busting_ranks for total in (11, 12, 16, 21)] == [
        0,
        4,
        8,
        13,
    ]
    assert "rules say Hit" in Shown(widgets.advice_tool, answers.stands_on_16).text


def test_the_grid_marks_and_prices_just_the_cells_that_differ():
    grid = Grid(answers.stands_on_16, "advisor")
    assert [cell.place for cell in grid.mistakes] == [Place(16, upcard, False) for upcard in range(7, 12)]
    grid.price()
    assert grid.edges == pytest.approx(
        (engine.house_edge(answers.stands_on_16), engine.house_edge("advisor"))
    )
    one = engine.house_edge(lambda *cell: "Stand" if cell == (16, 7) else answers.advise(*cell))
    assert grid.prices[Place(16, 7, False)] == pytest.approx(one - grid.edges[1])


def test_a_difference_that_helps_is_called_a_saving():
    def better(total, upcard, *, soft=False):
        return "Hit" if (total, upcard, soft) == (17, 7, True) else answers.advise(total, upcard)

    shown = Shown(widgets.decision_grid, better)
    shown.press("price")
    assert "1 cell differs" in shown.text
    assert "soft 17 against 7 Hit Stand saves $" in shown.text


def test_many_mistakes_are_priced_one_by_one_when_chosen():
    shown = Shown(widgets.decision_grid, lambda total, upcard: "Stand")
    shown.press("price")
    assert "Choose a marked cell" in shown.text
    shown.press("choose", 70)
    assert "11 against 2: you say Stand, advisor says Hit. This alone costs $" in shown.text


def test_a_function_of_the_total_alone_is_priced_fairly_against_the_textbook():
    grid = Grid(answers.advise, "textbook")
    grid.price()
    assert grid.cells[Place(11, 6, False)].intended == "Double"
    assert grid.edges[0] == pytest.approx(engine.house_edge("advisor"))


def test_a_gap_in_the_function_shows_where_it_is_and_cannot_be_priced():
    shown = Shown(widgets.decision_grid, lambda total, upcard: None if total == 12 else "Hit")
    shown.press("price")
    assert shown.html.count(": no answer") == 10
    assert "strategy(12, 2) returned None" in shown.text and "You lose" not in shown.text


def test_the_grid_waits_for_an_endless_loop_only_once():
    from blackjack_course.checks.core.watchdog import TooSlow

    endless = mock.Mock(side_effect=TooSlow)
    assert len(Grid(endless, "advisor").unanswered) == 180
    assert endless.call_count == 1


@given(st.lists(st.sampled_from(game.RANKS), min_size=1, max_size=MOST_CARDS))
def test_the_hand_builder_adds_up_and_accepts_right_answers(cards):
    hand = HandBuilder(game.hand_total, lambda cards: np.bool_(game.is_soft(cards)), game.is_natural)
    hand.cards = cards
    assert hand.sum_text().split(" = ")[1].removesuffix(", a bust") == str(game.hand_total(cards))
    assert [reading.notice for reading in hand.readings()] == [None] * 3


def test_the_hand_builder_stops_at_empty_and_at_full():
    shown = Shown(widgets.hand_builder, game.hand_total)
    for _ in range(3):
        shown.press("take_back")
    assert "Pick a card" in shown.text
    for _ in range(MOST_CARDS + 2):
        shown.press("add", "A")
    assert f"Your hand_total {MOST_CARDS} ✓" in shown.text


@given(st.integers(), st.sampled_from(["", *TRICKY_STARTS.values()]))
def test_a_right_dealer_always_passes(seed, start):
    dealer = DealerSteps(answers.dealer_turn, random.Random(seed))
    dealer.shuffle(start)
    dealer.finish()
    assert dealer.notice().kind == "passed"


@pytest.mark.parametrize(
    ("dealer_turn", "start", "headline"),
    [
        (partial(answers.dealer_turn, stands_from=16), "10 6", "Your dealer stands on 16."),
        (partial(answers.dealer_turn, stands_from=18), "A 6", "Your dealer draws on soft 17."),
        (
            lambda cards: cards[1:3],
            "10 6",
            "The dealer's hand is the first two or more cards of the list, in order.",
        ),
    ],
)
def test_a_wrong_dealer_is_told_where(dealer_turn, start, headline):
    dealer = DealerSteps(dealer_turn, random.Random(0))
    dealer.shuffle(start)
    dealer.finish()
    assert dealer.notice().headline == headline


def test_the_estimate_pools_every_trial_once():
    batches = []

    def one_bust_per_batch(trials):
        batches.append(trials)
        return 1 / trials

    settling = Settling(one_bust_per_batch, 0.28)
    settling.deal_up_to(100)
    settling.deal_up_to(10_000)
    assert sum(batches) == settling.trials == 10_000
    assert settling.estimate == pytest.approx(len(batches) / 10_000)
    assert "too far" in settling.notice().headline


def test_a_right_estimate_settles_and_a_percentage_is_refused():
    shown = Shown(widgets.settling_estimate, answers.seeded_bust_rate(1))
    shown.press("deal", 1000)
    shown.press("again")
    assert "Hands dealt 1,000" in shown.text and "Earlier runs" in shown.text
    assert "bj-notice" not in shown.html
    assert "not a count or a percentage" in Shown(widgets.settling_estimate, lambda trials: 28.0).text


def test_one_row_of_every_stage():
    row = walk(["A", "5", "K", "A", "2", "3", "4", "5", "6", "7"])
    assert row["values"] == [1, 5, 10, 1, 2, 3, 4, 5, 6, 7]
    assert row["sums"] == [6, 16, 17, 19, 22, 26, 31, 37, 44]
    assert row["totals"] == [16, 16, 17, 19, 22, 26, 31, 37, 44]
    assert row["reached"] == [16, 16, 17, 0, 0, 0, 0, 0, 0]
    assert row["results"] == [17, 4]


def test_whole_array_answers_agree_with_the_walk():
    assert [outcome.notice.kind for outcome in Stages(STAGES, random.Random(0)).outcomes] == ["passed"] * 5


def test_a_faulty_stage_does_not_spoil_the_later_ones():
    def spoils_its_input(values):
        values[:] = 0
        return values[:, 1:] * np.nan

    stages = Stages(
        [answers.unwritten, spoils_its_input, answers.ignores_aces, *STAGES[3:]], random.Random(0)
    )
    kinds = [outcome.notice.kind for outcome in stages.outcomes]
    assert kinds == ["unwritten", "wrong", "wrong", "passed", "passed"]
    stages.choose("2")
    wrong = stages.outcome.wrong_rows
    assert all("A" in stages.rows[index]["cards"] for index in wrong)
    assert [stages.next_wrong_row(row) for row in (wrong[0], wrong[-1])] == [wrong[1], wrong[0]]
    assert all(row in stages.page(row) and stages.page(row)[-1] < 1000 for row in range(1000))
