"""How money, percentages and hands are written."""

from blackjack_course.game import hand_total, is_natural, is_soft


def dollars(amount: float, *, signed: bool = False, places: int = 2) -> str:
    rounded = round(amount, places)
    sign = "−" if rounded < 0 else "+" if signed and rounded > 0 else ""
    return f"{sign}${abs(rounded):,.{places}f}"


def percent(fraction: float, places: int = 1) -> str:
    return f"{fraction:z.{places}%}".replace("-", "−")


def upcard_name(upcard: int) -> str:
    return "A" if upcard == 11 else str(upcard)


def describe_total(cards: list[str]) -> str:
    total = hand_total(cards)
    if total > 21:
        return f"{total}, bust"
    if is_natural(cards):
        return "21, a natural"
    return f"soft {total}" if is_soft(cards) and total < 21 else str(total)
