"""Prints the tables of lesson 09."""

from collections.abc import Callable, Sequence

from blackjack_course.engine import textbook
from blackjack_course.game import UPCARDS, Chart
from blackjack_course.game.chart import TOTAL_ROWS


def show_dealer_odds(odds_for: Callable[[int], Sequence[float]]) -> None:
    """Print the dealer's six chances for each upcard."""
    print("upcard     17     18     19     20     21   bust")
    for upcard in UPCARDS:
        print(f"{upcard:6}", *[f"{chance:6.1%}" for chance in odds_for(upcard)])


def show_beside_textbook(chart: Chart) -> None:
    """Print the chart and the textbook's side by side, with a * on each cell that differs."""
    book = textbook()
    heading = "2  3  4  5  6  7  8  9  10 A  "
    print(f"{'':8} {'Yours':30}| Textbook")
    print(f"upcard   {heading}| {heading}")
    for row in TOTAL_ROWS:
        left, right = "", ""
        for upcard in UPCARDS:
            code, book_code = chart.code(row, upcard), book.code(row, upcard)
            if code != book_code:
                code += "*"
            left += f"{code:3}"
            right += f"{book_code:3}"
        print(f"{row:8} {left}| {right}")
    print()
