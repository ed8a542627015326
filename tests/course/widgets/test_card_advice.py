import pytest

from blackjack_course import widgets
from blackjack_course.game import Rules
from blackjack_course.widgets.card_advice import EXAMPLES, Question
from support.views import Shown


def test_advice_tells_one_16_from_another():
    question = Question(["10", "6"], 10)
    assert question.answer(Rules()).message == "Hit is best. It beats Stand by 0.0063 bets."
    question.lay_out("4, 5, 7 vs 10")
    assert list(question.answer(Rules()).values) == ["Stand", "Hit"]


@pytest.mark.parametrize("example", EXAMPLES)
def test_every_example_has_a_choice(example):
    question = Question([], 2)
    question.lay_out(example)
    assert len(question.answer(Rules(decks=1)).values) > 1


@pytest.mark.parametrize(
    ("cards", "message"),
    [
        ("", "Add two cards"),
        ("5", "Add a second"),
        ("K Q 5", "A bust"),
        ("A A A A", "need 5 cards of rank A"),
    ],
)
def test_cards_with_no_value_say_why(cards, message):
    answer = Question(cards.split(), "A").answer(Rules(decks=1))
    assert message in answer.message and not answer.values


def test_advice_follows_the_cards_and_the_rules():
    shown = Shown(widgets.card_advice)
    shown.set("Surrender", True)
    assert "Surrender is best" in shown.text and "Surrender −0.5000 ★ best" in shown.text
    shown.press("clear")
    for rank in ("A", "K", "5"):
        shown.press("add", rank)
    shown.set("A natural pays", 1.2)
    assert "takes no card" in shown.text and "Stand +1.2000" in shown.text
