"""Lesson 06's warm-ups."""

from typing import Any

from blackjack_course.checks import Case, Hint, Problem
from blackjack_course.checks.running.comparing import same, show
from blackjack_course.checks.running.figures import drawn
from blackjack_course.checks.strategies import probes
from blackjack_course.checks.strategies.charts import not_saved
from blackjack_course.checks.strategies.exercises import CRASHES, NO_COLUMN, check


@check.warm_up("hits_on_twelve")
def _hits_on_twelve() -> list[Case]:
    return [
        Case(
            ([[12, 3], [12, 9]], upcard),
            hits,
            probe=probes.asks_a_strategy,
            says=f"For a strategy that only hits 12 against 3 and 9, hits_on_twelve(strategy, {upcard})",
        )
        for upcard, hits in ((3, True), (5, False), (9, True), (10, False))
    ]


_HOT_IS_WARM = Hint(
    "a hot day is warm too, so it has to be counted twice. That needs an `if` of its own.",
    lambda miss: miss.expected["hot"] and sum(miss.got.values()) == len(miss.args[0]),
)


@check.warm_up("count_days", hints=[_HOT_IS_WARM])
def _count_days() -> list[Case]:
    return [
        Case(([4, 15],), {"cold": 1, "warm": 1, "hot": 0}),
        Case(([9, 10, 29],), {"cold": 1, "warm": 2, "hot": 0}),
        Case(([30, 2, 35, 20],), {"cold": 1, "warm": 3, "hot": 2}),
    ]


check.warm_up_value(
    "edge_by_hand",
    0.06,
    hints=[
        Hint("this player loses money, so the edge is positive.", lambda miss: same(miss.got, -0.06)),
        Hint("that is the percentage. Give the fraction.", lambda miss: same(miss.got, 6)),
        Hint("the naturals pay 1.5 bets each, and not 1.", lambda miss: same(miss.got, 0.1)),
        Hint("the ties are rounds too, so divide by all 50.", lambda miss: same(miss.got, 3 / 45)),
        Hint(
            "the naturals are among the 20 wins, so only 16 wins are ordinary.",
            lambda miss: same(miss.got, -0.02),
        ),
    ],
)


@check.warm_up("wage_table")
def _wage_table() -> list[Case]:
    wages, shifts = {"cook": 20, "waiter": 15}, [4, 8]
    right = [
        {"job": "cook", "hours": 4, "pay": 80},
        {"job": "cook", "hours": 8, "pay": 160},
        {"job": "waiter", "hours": 4, "pay": 60},
        {"job": "waiter", "hours": 8, "pay": 120},
    ]

    def judge(rows: Any) -> str | None:
        if isinstance(rows, str):
            return f"returned {rows}, and not a DataFrame."
        if len(rows) == len(right) and all(row in rows for row in right):
            return None
        return f"has the rows {show(rows)}; they should be {show(right)}."

    return [Case((wages, shifts), judge, probe=probes.rows_of, says=f"wage_table({show(wages)}, {shifts})")]


def _tea_lines(text: Any) -> Problem | str | None:
    if not isinstance(text, str):
        return Problem("is not text.", "to_csv returns the text when it is given no file name.", general=True)
    if text.startswith(","):
        return Problem("starts each line with the index.", "a keyword argument leaves the index out.")
    right = ["drink,size,price", "tea,200,2.2", "tea,300,2.8", "tea,400,3.4"]
    return (
        None
        if text.split() == right
        else f"has the lines {show(text.split())}; they should be {show(right)}."
    )


check.warm_up_value("teas_as_text", _tea_lines)


@check.warm_up("drinks_down_the_side", hints=[*CRASHES, NO_COLUMN])
def _drinks_down_the_side() -> list[Case]:
    right = {"juice": {100: 2, 250: 4}, "milk": {100: 1, 250: 3}}
    rows = [
        {"drink": drink, "size": size, "price": right[drink][size]} for drink in right for size in (100, 250)
    ]
    says = "For a menu of juice and milk in two sizes, reading the grid row by row"
    return [Case((rows,), right, probe=probes.grid_of, says=says)]


# The first drawing in a process also loads Matplotlib and its fonts.
@check.warm_up("save_bars", seconds=10)
def _save_bars() -> list[Case]:
    def judge(got: dict[str, Any]) -> Problem | str | None:
        if not any(plot["bars"] for figure in got["figures"] for plot in figure):
            return "drew no bars."
        return not_saved(got["pictures"], 1, "bars.png")

    return [Case(("bars.png",), judge, probe=probes.bars_saved, says='save_bars(grid, "bars.png")')]


_BY_LABEL = Hint(".loc goes by a row's label, and not its position.", lambda miss: same(miss.got, 75))
check.warm_up_value("teas_in_week_two", 55, hints=[_BY_LABEL])


@check.warm_up("vote_pie", seconds=10)
def _vote_pie() -> list[Case]:
    def judge(figures: list[list[dict[str, Any]]]) -> Problem | str | None:
        pies = [plot for figure in figures for plot in figure if plot["wedges"]]
        if not pies:
            return "drew no pie."
        shares = {wedge["label"].lower(): round(wedge["share"], 3) for wedge in pies[0]["wedges"]}
        if shares != {"yes": 0.75, "no": 0.25}:
            return f'drew the slices {show(shares)}; they should be {{"yes": 0.75, "no": 0.25}}.'
        if not any("75" in text for text in pies[0]["texts"]):
            return Problem("printed no percentages.", "the keyword argument autopct prints them.")
        return None

    return [Case((30, 10), judge, probe=drawn, says="vote_pie(30, 10)")]
