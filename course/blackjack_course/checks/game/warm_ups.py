"""Lesson 05's warm-ups."""

from blackjack_course.checks import Case, Hint
from blackjack_course.checks.game import probes
from blackjack_course.checks.game.exercises import check
from blackjack_course.checks.game.hints import CRASHES
from blackjack_course.checks.running.comparing import show

_RETURN_THE_BANK = Hint(
    "the function gave None. add() returns nothing, so keep the bank under a name, and return that.",
    lambda miss: miss.got is None and not miss.error,
)


@check.warm_up("bank_with", hints=[_RETURN_THE_BANK])
def _bank_with() -> list[Case]:
    return [Case((coin,), [coin], probe=probes.coins_in, says=f"bank_with({coin}).coins") for coin in (5, 20)]


@check.warm_up("Scoreboard", hints=CRASHES)
def _scoreboard() -> list[Case]:
    return [
        Case((amounts,), points, probe=probes.points_after, says=f"After the scores {amounts}, points")
        for amounts, points in (([], 0), ([3], 3), ([3, 2, 2], 7))
    ]


@check.warm_up("PlatePile", hints=CRASHES)
def _plate_pile() -> list[Case]:
    plates = ["red", "white", "blue"]
    says = f"For a pile of {show(plates)}, looking at the plate from take_top() and at those that are left"
    return [Case(([plates], [["take_top"]], "plates"), ["blue", plates[:2]], probe=probes.after, says=says)]


@check.warm_up("Suitcase", hints=CRASHES)
def _suitcase() -> list[Case]:
    return [
        Case(
            ([kilos], [["is_too_heavy"]], ""),
            heavy,
            probe=probes.after,
            says=f"Suitcase({kilos}).is_too_heavy()",
        )
        for kilos, heavy in (([5], False), ([20, 3], False), ([20, 4], True))
    ]


@check.warm_up("CoinCollection", hints=CRASHES)
def _coin_collection() -> list[Case]:
    return [
        Case(
            ([], [*(["add", coin] for coin in coins), ["newest"]], "coins"),
            [newest, coins],
            probe=probes.after,
            says=f"With the coins {coins}, looking at newest() and then at the coins",
        )
        for coins, newest in (([5, 20], 20), ([10, 50, 2], 2))
    ]


_SPECIAL_CASE_FIRST = Hint(
    "an earlier `if` has already returned. Ask about the special case, both at once, first.",
    lambda miss: miss.args == (True, True) and miss.got in (4, 6),
)


@check.warm_up("ticket_price", hints=[_SPECIAL_CASE_FIRST])
def _ticket_price() -> list[Case]:
    return [Case((False, False), 9), Case((False, True), 6), Case((True, False), 4), Case((True, True), 0)]


@check.warm_up("Kitchen", hints=CRASHES)
def _kitchen() -> list[Case]:
    plates = ["red", "white", "blue"]
    after = {
        "wash_one": {"dirty": ["red", "white"], "clean": ["blue"], "done": False},
        "wash_all": {"dirty": [], "clean": ["blue", "white", "red"], "done": True},
    }
    return [
        Case((plates, method), kitchen, probe=probes.washed, says=f"With the pile {show(plates)}, {method}()")
        for method, kitchen in after.items()
    ]
