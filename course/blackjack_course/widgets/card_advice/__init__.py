"""The exact value of each play, for any cards."""

from collections.abc import Iterable
from dataclasses import dataclass

from blackjack_course.engine.strategies import check_rules
from blackjack_course.errors import InputError
from blackjack_course.game import RANKS, hand_total
from blackjack_course.game.cards import parse_rank
from blackjack_course.game.rules import DEFAULT_RULES, Rules
from blackjack_course.widgets.shared.controls import RuleControls
from blackjack_course.widgets.shared.view import CALCULATING, View, show

# Each is a hand, then the upcard.
EXAMPLES = ("10, 6 vs 10", "4, 5, 7 vs 10", "A, 7 vs 9", "8, 8 vs 6")


def card_advice(
    cards: Iterable[str] = ("10", "6"), upcard: int | str = 10, *, rules: Rules = DEFAULT_RULES
) -> None:
    """Pick a hand and an upcard, starting from these, and see what every legal play is worth."""
    check_rules(rules)
    question, table = Question(cards, upcard), RuleControls(rules)

    def context() -> dict[str, object]:
        return {
            "question": question,
            "answer": question.answer(table.rules),
            "ranks": RANKS,
            "examples": EXAMPLES,
        }

    def apply_rules() -> None:
        with view.working(CALCULATING):
            question.answer(table.rules)

    view = View("card_advice/view.html", context)
    view.on("add", question.add)
    view.on("take_back", question.take_back)
    view.on("clear", question.clear)
    view.on("turn_up", question.turn_up)
    view.on("lay_out", question.lay_out)
    view.watch(*table.inputs.values(), then=apply_rules)
    view.act(apply_rules)
    show(
        "card_advice",
        "Advice for any cards",
        "Which play is best, and by how much?",
        table.box,
        view,
    )


@dataclass(frozen=True)
class Answer:
    """`values` is empty if there is nothing to price, and then `message` says why."""

    values: dict[str, float]
    message: str


class Question:
    def __init__(self, cards: Iterable[str], upcard: int | str) -> None:
        if isinstance(cards, str) or not isinstance(cards, Iterable):
            raise InputError(f'The cards are {cards!r:.40}: give a list of ranks, such as ["A", "7"].')
        self.cards = [parse_rank(card) for card in cards]
        self.upcard = parse_rank(upcard)

    @property
    def full(self) -> bool:
        return hand_total(self.cards) >= 21

    def add(self, rank: str) -> None:
        self.cards.append(rank)

    def take_back(self) -> None:
        self.cards.pop()

    def clear(self) -> None:
        self.cards.clear()

    def turn_up(self, rank: str) -> None:
        self.upcard = rank

    def lay_out(self, example: str) -> None:
        *self.cards, _, self.upcard = example.replace(",", "").split()

    def answer(self, rules: Rules) -> Answer:
        from blackjack_course.engine import play_values

        if len(self.cards) < 2:
            return Answer({}, "Add a second card." if self.cards else "Add two cards to your hand.")
        if hand_total(self.cards) > 21:
            return Answer({}, "A bust has no play left. Take a card back.")
        try:
            values = play_values(self.cards, self.upcard, rules)
        except InputError as error:
            return Answer({}, str(error))
        best, *others = values
        if not others:
            return Answer(values, "Stand: a hand of 21 takes no card.")
        return Answer(
            values, f"{best} is best. It beats {others[0]} by {values[best] - values[others[0]]:.4f} bets."
        )
