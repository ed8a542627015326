"""`blackjack advise`: what to do with a hand. Only `--cards` needs the engine."""

import re
import sys
from collections.abc import Callable
from typing import Annotated

import typer

from blackjack_course.cli import flags
from blackjack_course.cli.output import describe, print_json, print_table
from blackjack_course.errors import InputError
from blackjack_course.game.cards import card_value, hand_total, is_soft, parse_rank
from blackjack_course.game.chart import CHOICES, UPCARD_LABELS
from blackjack_course.game.named import named_chart
from blackjack_course.game.rules import DEFAULT_RULES, Rules


def advise(
    total: Annotated[str | None, typer.Option(metavar="N", help="Your hand's total, 4 to 21.")] = None,
    dealer: Annotated[
        str | None, typer.Option(metavar="N", help="The dealer's card, 2 to 11; the ace is 11.")
    ] = None,
    cards: Annotated[
        str | None, typer.Option(metavar="A,7", help="Your cards, for the exact value of every play.")
    ] = None,
    decks: flags.Decks = 6,
    hit_soft_17: flags.HitSoft17 = False,
    payout: flags.Payout = "3:2",
    no_double_after_split: flags.NoDoubleAfterSplit = False,
    max_hands: flags.MaxHands = 4,
    surrender: flags.Surrender = False,
    as_json: flags.Json = False,
) -> None:
    """Hit or stand? Asks for whatever the flags leave out.

    A total is played by the strategy `advisor`. The JSON has `play`. With `--cards` it also has `values`:
    the mean gain of each play per initial bet, when the dealer has no natural.
    """
    rules = flags.rules_from(decks, hit_soft_17, payout, no_double_after_split, max_hands, surrender)
    if cards is not None and total is not None:
        raise InputError("--cards and --total both describe your hand: give only one of them.")
    if cards is None and rules != DEFAULT_RULES:
        raise InputError(
            "The advice for a total is the same under all rules: give --cards, or drop the rules."
        )
    # Every flag is read before the first question, so that nobody answers in vain.
    upcard = None if dealer is None else _upcard(dealer, "--dealer ")
    points = None if total is None else _total(total, "--total ")
    ranks = None if cards is None else [parse_rank(card) for card in re.findall(r"[^,;+\s]+", cards)]
    upcard = upcard or _ask("What is the dealer's card (2 to 11, ace is 11)? ", _upcard, as_json)
    if ranks is not None:
        _value_plays(ranks, upcard, rules, as_json)
        return
    points = points or _ask("What is your hand's total (4 to 21)? ", _total, as_json)
    play = "Stand" if points == 21 else CHOICES[named_chart("advisor").code(f"hard {points}", upcard)][0]
    if as_json:
        print_json({"play": play})
    else:
        print(f"You should: {play}")


def _upcard(text: str, flag: str = "") -> int:
    try:
        # Lesson 01 counts the dealer's ace as 11, and a 1 is more often a 10 or an 11 cut short.
        if text.strip() != "1":
            return card_value(parse_rank(text))
    except InputError:
        pass
    raise InputError(f"{flag}{text!r:.40} is not a dealer's card: give 2 to 11, where 11 is the ace.")


def _total(text: str, flag: str = "") -> int:
    if not re.fullmatch(r"\s*\d{1,3}\s*", text) or not 4 <= int(text) <= 21:
        raise InputError(f"{flag}{text!r:.40} is not a total to play: give a whole number from 4 to 21.")
    return int(text)


def _ask(question: str, read: Callable[[str], int], as_json: bool) -> int:
    screen = sys.stderr if as_json else sys.stdout
    while True:
        print(question, end="", file=screen, flush=True)
        answer = sys.stdin.readline()
        if not answer or not sys.stdin.isatty():
            print(file=screen)  # No Enter key has ended the line.
        if not answer:
            raise InputError("The input ended before an answer: type one, or give --total and --dealer.")
        try:
            return read(answer.strip())
        except InputError as error:
            print(error, file=screen)


def _value_plays(ranks: list[str], upcard: int, rules: Rules, as_json: bool) -> None:
    from blackjack_course.engine import play_values

    values = play_values(ranks, upcard, rules)
    best = next(iter(values))
    if as_json:
        print_json({"play": best, "values": values})
        return
    hand = f"{', '.join(ranks)} ({'soft' if is_soft(ranks) else 'hard'} {hand_total(ranks)})"
    print(f"{hand} against {UPCARD_LABELS[upcard - 2]}; {describe(rules)}.")
    print("A value is the mean gain per initial bet, once the dealer is known to have no natural.")
    print_table(
        ["Play", "Value", "Cost per $100 bet"],
        (
            [play, f"{value:+.4f}", "best" if play == best else f"${100 * (values[best] - value):.2f}"]
            for play, value in values.items()
        ),
    )
    print(f"You should: {best}")
