"""A casino's rules in words. Everything that is graded is stated here."""

from blackjack_course.casino.rules import MERCY_LOSS, TOP_WIN, Casino

FACES = {"J": "jack", "Q": "queen", "K": "king"}


def bets(result: float) -> str:
    return f"you {'win' if result > 0 else 'lose'} {abs(result):g}" if result else "you neither win nor lose"


def cards(casino: Casino) -> list[str]:
    tens = " and a ".join(name for rank, name in FACES.items() if rank != casino.face)
    return [
        f"The shoe has no {' and no '.join(f'{rank}s' for rank in casino.missing)}. It is endless: every card is "
        f"one of the other {len(casino.values)} ranks, and each rank has the same chance.",
        f"A {FACES[casino.face]} counts {casino.face_value}. A {tens} count 10, and a number card counts its number.",
        f"One ace in a hand counts {casino.ace}, if the total is then {casino.limit} or less. Such a hand is soft. "
        "In all other cases an ace counts 1.",
        f"A total above {casino.limit} is bust.",
        "A natural is an ace and a card that counts 10, as the first two cards, whatever their total.",
    ]


def play(casino: Casino) -> list[str]:
    stop = casino.dealer_stops
    soft = (
        f"also on a soft {stop}, and stands on everything else"
        if casino.hits_soft
        else f"stands on {stop} or more, soft or not"
    )
    return [
        "You bet 1. You and the dealer get two cards each, and you see the dealer's first. "
        "If either of you has a natural, the round ends at once.",
        f"You may hit on any total. The round ends at once if you go bust, or hold {casino.cards_to_win} cards.",
        f"If you stand, the dealer plays. The dealer hits below {stop}, and {soft}. "
        "The number of the dealer's cards does not matter.",
    ]


def results(casino: Casino) -> list[str]:
    """The first line that fits decides a round."""
    limit = casino.limit
    mercy = f" But with a total of exactly {limit + 1}, {bets(MERCY_LOSS)}." * (casino.twist == "mercy")
    spared = f" But if the dealer's total is exactly {limit + 1}, {bets(0)}." * (casino.twist == "spared")
    top = f" But if you win here with a total of exactly {limit}, {bets(TOP_WIN)}." * (casino.twist == "top")
    return [
        f"Naturals. If only you have one, {bets(casino.payout)}. If only the dealer has one, {bets(-1)}. "
        f"If you both have one, {bets(0)}.",
        f"You are bust: {bets(-1)}.{mercy}",
        f"You hold {casino.cards_to_win} cards: {bets(1)}.",
        f"The dealer is bust: {bets(1)}.{spared}{top}",
        f"The totals differ: {bets(1)} if yours is higher, and {bets(-1)} if it is lower.{top}",
        f"The totals are equal: {bets(casino.tie)}.",
    ]


def sections(casino: Casino) -> dict[str, list[str]]:
    return {"The cards": cards(casino), "The play": play(casino), "The result": results(casino)}
