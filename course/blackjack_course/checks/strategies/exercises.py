"""Visible checks for lesson 06."""

from functools import partial
from itertools import product

from blackjack_course.checks import Case, Checker, Hint, Miss, Problem
from blackjack_course.checks.authoring.evidence import code_of, raised
from blackjack_course.checks.running.comparing import show
from blackjack_course.checks.strategies import probes
from blackjack_course.checks.strategies.charts import chart_cases
from blackjack_course.checks.strategies.probes import COUNTS, Rows
from blackjack_course.checks.strategies.simulations import FEW_ROUNDS, simulated
from blackjack_course.checks.strategies.tables import saved, tabulated
from blackjack_course.game import UPCARDS
from blackjack_course.toolbox import named_strategy

check = Checker(__package__)

ROWS: Rows = [
    ["timid", 1, 800, 320, 420, 60, 37, 0.101875],
    ["timid", 4, 800, 345, 407, 48, 31, 0.058125],
    ["timid", 8, 800, 338, 393, 69, 40, 0.04375],
    ["bold", 1, 800, 355, 367, 78, 39, -0.009375],
    ["bold", 4, 800, 319, 392, 89, 35, 0.069375],
    ["bold", 8, 800, 333, 376, 91, 33, 0.033125],
]


# The course's own strategies, and these checks' cases, which are made from them. `game` is barred everywhere.
READY_MADE = ["toolbox.named_strategy", "checks.strategies"]


def _every_play(name: str) -> list[Case]:
    strategy = named_strategy(name)
    return [Case(hand, strategy(*hand)) for hand in product(range(4, 22), UPCARDS)]


_FOLLOW = Hint(
    "follow this hand through your function, and then through the table. The grid marks every wrong play."
)
for _name in ("basic", "aggressive", "conservative"):
    check.exercise(_name, hints=[_FOLLOW], forbid=READY_MADE)(partial(_every_play, _name))

_THE_FUNCTION = (
    "hand over the strategy function itself: not its name in quotes, and not the result of calling it."
)
_NUMBERS_ONLY = (
    "a pie takes numbers only, with one label for each. Pick just the columns that you want from the row."
)
_CRASHES = {
    ("play_one(decks",): "play_one takes the strategy first, and the number of decks second.",
    ("not a strategy",): _THE_FUNCTION,
    ("strategy functions",): _THE_FUNCTION,
    (
        "values to unpack",
        "strategies:",
    ): "a loop over a dictionary gives only its keys. Its .items() give the values too.",
    (
        "unhashable",
        "deck_counts",
    ): "simulate takes one number of decks. Give it each of `deck_counts` in turn.",
    (
        "pivot()",
        "argument",
    ): "pivot takes keyword arguments only: write index=, columns= and values= in front of them.",
    ("num must be",): "plt.subplot counts its places from 1, and needs as many places as there are pies.",
    (
        "pie(",
        "isfinite",
    ): "this row also holds text, so plt.pie cannot read its numbers. Put list(...) around them.",
    ("pie(", "length"): _NUMBERS_ONLY,
    ("pie(", "convert"): _NUMBERS_ONLY,
}
CRASHES = [Hint(text, raised(*words)) for words, text in _CRASHES.items()]
_NO_KEY = Hint(
    'only a key that is there can be read or added to. The keys are "wins", "losses", "ties" and "naturals".',
    raised("KeyError"),
)
NO_COLUMN = Hint(
    "pandas found no such column or row. Check the spelling, and use .loc for a row.", raised("KeyError")
)


@check.exercise("simulate", hints=[*CRASHES, _NO_KEY], seconds=5)
def _simulate() -> list[Case]:
    return [simulated(17, 1, FEW_ROUNDS), simulated(17, 1, 1500), simulated(21, 2, 400), simulated(12, 8, 2)]


def edge_case(counts: tuple[int, ...], edge: float) -> Case:
    return Case((dict(zip(COUNTS, counts, strict=True)),), edge)


def edge_again(counts: tuple[int, ...]) -> Case:
    def judge(edges: list[float]) -> Problem | None:
        hint = "the caller still needs the counts as they were. Keep what you work out under a new name."
        text = f"returned {show(edges[0])}, and then {show(edges[1])}."
        return None if repr(edges[0]) == repr(edges[1]) else Problem(text, hint)

    tally = dict(zip(COUNTS, counts, strict=True))
    return Case((tally,), judge, probe=probes.twice, says=f"Called twice with {show(tally)}, house_edge")


_PER_ROUND = Hint(
    "work out the bets that the player lost in all, then divide all of that by every round played."
)


@check.exercise("house_edge", hints=[_NO_KEY, _PER_ROUND])
def _house_edge() -> list[Case]:
    edges = {
        (4, 6, 0, 0): 0.2,
        (4, 5, 1, 0): 0.1,
        (6, 3, 1, 0): -0.3,
        (3, 6, 1, 2): 0.2,
        (1, 1, 5, 0): 0.0,
        (320, 420, 60, 37): 0.101875,
    }
    return [edge_case(counts, edge) for counts, edge in edges.items()] + [edge_again((3, 6, 1, 2))]


@check.exercise("results_table", hints=CRASHES)
def _results_table() -> list[Case]:
    return [tabulated(ROWS[:2]), tabulated(ROWS)]


@check.exercise("save_table", hints=[Hint("the file holds the column names, and then each row as it is.")])
def _save_table() -> list[Case]:
    return [saved(ROWS), saved(ROWS, 2)]


def _room_for_two_pies(miss: Miss) -> bool:
    """Drawing takes too many steps for a repair to find this."""
    is_complete = all(word in code_of(miss) for word in ("pie(", "title", "autopct", "savefig"))
    return is_complete and "num <= 2, not 3" in miss.error


# The first drawing in a process also loads Matplotlib and its fonts.
@check.exercise("edge_chart", hints=[*CRASHES, NO_COLUMN], seconds=10)
def _edge_chart() -> list[Case]:
    return chart_cases("edge_chart", ROWS, "edges.png")


@check.exercise("outcome_pies", hints=[*CRASHES, NO_COLUMN], near=_room_for_two_pies, seconds=10)
def _outcome_pies() -> list[Case]:
    third = [["middling", *row[1:3], row[3] + 20, row[4] - 20, *row[5:7], row[7] - 0.05] for row in ROWS[3:]]
    return chart_cases("outcome_pies", ROWS, "pies.png") + chart_cases(
        "outcome_pies", ROWS + third, "pies.png"
    )
