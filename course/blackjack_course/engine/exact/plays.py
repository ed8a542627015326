"""The value of each play for the very cards held."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache, reduce

from blackjack_course.engine.exact.chances import chances
from blackjack_course.engine.exact.hands import Floats, full_shoe, player_hands
from blackjack_course.engine.exact.positions import PLAYS, legal_bits
from blackjack_course.engine.exact.values import best_payback
from blackjack_course.errors import InputError
from blackjack_course.game.cards import card_value, hand_total, is_natural, parse_rank
from blackjack_course.game.chart import UPCARD_LABELS
from blackjack_course.game.round import legal_plays
from blackjack_course.game.rules import DEFAULT_RULES, Rules, check_rules


def play_values(
    cards: Iterable[str], upcard: int | str, rules: Rules = DEFAULT_RULES, *, after_split: bool = False
) -> dict[str, float]:
    """The mean net result of each legal play, in initial bets, best first, given no dealer natural.

    The best play follows the first. Only `cards` and the upcard are known to have left the shoe.
    With `after_split` this is one of two hands, and `cards[0]` came from the pair.
    """
    check_rules(rules)
    ranks, up = _ranks(cards), card_value(parse_rank(upcard)) - 2
    held = [card_value(rank) - 2 for rank in ranks]
    _check_in_shoe([*held, up], rules.decks)
    if after_split and rules.max_hands == 1:
        raise InputError("No hand is split when max_hands (--max-hands) is 1: raise it, or drop after_split.")
    if is_natural(ranks) and not after_split:
        return {"Stand": rules.payout}
    legal = legal_plays(ranks, rules, 1 + after_split) or ["Stand"]
    # The other hand of an earlier split takes one of the places at the table.
    places = rules.max_hands - after_split if "Split" in legal else 1
    paid, reach = _best(replace(rules, max_hands=places, payout=1, surrender=False, penetration=None))
    children = player_hands().children
    hand = reduce(lambda hand, card: int(children[hand, card]), held, 0)
    values = {play: float(paid[PLAYS.index(play), hand, up] / reach[hand, up] - 1) for play in legal}
    return dict(sorted(values.items(), key=lambda item: -item[1]))


@lru_cache(maxsize=8)  # 1.5 MB each
def _best(rules: Rules) -> tuple[Floats, Floats]:
    table = chances(full_shoe(rules.decks), rules.hit_soft_17, rules.max_hands)
    unsplit = table.where.unsplit
    return best_payback(table, legal_bits(table.where, rules))[:, unsplit], table.reach[unsplit]


def _ranks(cards: Iterable[str]) -> list[str]:
    if isinstance(cards, str) or not isinstance(cards, Iterable):
        raise InputError(f'The cards are {cards!r:.40}: give a list of ranks, such as ["A", "7"].')
    ranks = [parse_rank(card) for card in cards]
    if len(ranks) < 2:
        raise InputError("A hand has at least two cards: give them all, such as A and 7.")
    if hand_total(ranks) > 21:
        raise InputError(f"These cards total {hand_total(ranks)} and are bust: give a hand of 21 or less.")
    return ranks


def _check_in_shoe(seen: list[int], decks: int) -> None:
    for card, available in enumerate(full_shoe(decks)):
        if seen.count(card) > available:
            raise InputError(
                f"The hand and the upcard need {seen.count(card)} cards of rank {UPCARD_LABELS[card]}, and the "
                f"shoe has {available}: change the cards, or add decks."
            )
