"""The mistakes that people make in settle, each known by the rounds that it gets wrong."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from blackjack_course.checks import Hint, Miss
from blackjack_course.checks.authoring.evidence import code_of
from blackjack_course.game import hand_total, is_natural


@dataclass(frozen=True)
class WrongRound:
    """The two totals, how many of the hands are naturals, and the result that was given and the right one."""

    player: int
    dealer: int
    naturals: int
    got: Any
    right: float


def _only(test: Callable[[WrongRound], Any]) -> Callable[[Miss], bool]:
    """Whether `test` holds for every round that is settled wrongly."""

    def holds(miss: Miss) -> bool:
        player, dealer = miss.args
        naturals = is_natural(player) + is_natural(dealer)
        wrong = WrongRound(hand_total(player), hand_total(dealer), naturals, miss.got, miss.expected)
        return not miss.error and bool(test(wrong))

    return lambda miss: holds(miss) and all(map(holds, miss.everything))


def _by_totals_alone(wrong: WrongRound) -> bool:
    return bool(wrong.got == (wrong.player > wrong.dealer) - (wrong.player < wrong.dealer))


def sign_reversed(miss: Miss) -> bool:
    """Every result is the dealer's gain. A few reversed rounds have other causes, so all kinds must be there."""
    every_kind = {1.5, 1, -1} <= {other.expected for other in miss.everything}
    return every_kind and all(other.got == -other.expected for other in miss.everything)


def _decimal_comma(miss: Miss) -> bool:
    return miss.got in ((1, 5), [1, 5]) and miss.expected == 1.5


def settle_is_near(miss: Miss) -> bool:
    return _decimal_comma(miss) or sign_reversed(miss)


SETTLE = [
    Hint("Python writes decimals with a point: 1.5. A comma makes two numbers.", _decimal_comma),
    Hint(
        "`player_cards` and `dealer_cards` are plain lists, without a Player's methods. "
        "Give them to hand_total and is_natural.",
        lambda miss: re.search(
            "'list' object has no attribute '(total|is_bust|(has|is)_natural|cards)'", miss.error
        ),
    ),
    Hint(
        "`and` and `or` do not join two hands. Call the function once for each hand, and join the two answers.",
        lambda miss: not miss.error and re.search(r"\(\w+_cards (and|or) \w+_cards\)", code_of(miss)),
    ),
    Hint(
        "`player_cards` and `dealer_cards` are lists. Compare their totals, from hand_total.",
        lambda miss: (
            re.search(r"(?<![\w(])player_cards *(<|>|==) *dealer_cards", code_of(miss))
            or re.search("not supported between.*'list'", miss.error)
        ),
    ),
    Hint(
        "is_natural takes the list of cards, and not its total.",
        lambda miss: "'int'" in miss.error and "is_natural(" in miss.error,
    ),
    Hint(
        "the sign is reversed. The result is the player's: positive for a win, negative for a loss.",
        sign_reversed,
    ),
    Hint(
        "a player who busts has lost, even if the dealer busts too. Ask that first.",
        _only(lambda wrong: wrong.player > 21 and wrong.dealer > 21),
    ),
    Hint(
        "two naturals tie. Ask about both before you ask about one.", _only(lambda wrong: wrong.naturals == 2)
    ),
    Hint(
        "a natural beats a 21 of three or more cards, so totals alone cannot settle this.",
        _only(lambda wrong: wrong.naturals <= 1 and wrong.player == wrong.dealer == 21 and wrong.got == 0),
    ),
    Hint(
        "it is only a tie if both have a natural. One natural alone wins.",
        _only(lambda wrong: wrong.naturals == 1 and wrong.got == 0),
    ),
    Hint(
        "a player's natural pays 3 to 2, which is a result of 1.5.",
        _only(lambda wrong: wrong.right == 1.5 and wrong.got > 0),
    ),
    Hint(
        "the dealer's natural takes just the bet. Only the player is paid extra.",
        _only(lambda wrong: wrong.naturals == 1 and wrong.got == -1.5),
    ),
    Hint(
        "naturals have to be settled before the totals are compared.",
        _only(lambda wrong: wrong.naturals and _by_totals_alone(wrong)),
    ),
    Hint(
        "21 itself is not a bust.",
        lambda miss: (
            re.search(r">= *21|> *20\b", code_of(miss))
            and _only(lambda wrong: 21 in (wrong.player, wrong.dealer))(miss)
        ),
    ),
    Hint(
        "a bust hand is not a high hand: deal with busts before comparing.",
        _only(lambda wrong: max(wrong.player, wrong.dealer) > 21 and _by_totals_alone(wrong)),
    ),
    Hint(
        "a player who busts has lost, whatever the dealer holds. Ask that before you compare.",
        _only(lambda wrong: wrong.player > 21),
    ),
    Hint(
        "are the totals compared the right way round? The result is 1 when the player's is higher.",
        _only(
            lambda wrong: (
                max(wrong.player, wrong.dealer) <= 21 and not wrong.naturals and wrong.got == -wrong.right
            )
        ),
        general=True,
    ),
    Hint(
        "equal totals tie, and no money moves.",
        _only(lambda wrong: wrong.player == wrong.dealer and wrong.right == 0),
    ),
    Hint(
        "only 21 on the first two cards is a natural.",
        lambda miss: (
            any(other.got == 1.5 for other in miss.everything)
            and _only(lambda wrong: 21 in (wrong.player, wrong.dealer) and wrong.naturals < 2)(miss)
        ),
    ),
    Hint(
        "follow this round down the exercise's table. The first row that fits decides, so keep the rows in that order."
    ),
]
