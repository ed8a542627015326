"""Visible checks for lesson 06."""

from itertools import product

from blackjack_course.checks import Case, Checker, Hint, Miss
from blackjack_course.checks.authoring.evidence import code_of, raised, wrote
from blackjack_course.checks.strategies.charts import chart_cases
from blackjack_course.checks.strategies.hints import HOUSE_EDGE, edge_is_near, strategy_hints
from blackjack_course.checks.strategies.probes import COUNTS, Rows
from blackjack_course.checks.strategies.simulations import simulated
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


@check.exercise("basic", hints=strategy_hints(12, 16, high=7), forbid=READY_MADE)
def _basic() -> list[Case]:
    return _every_play("basic")


@check.exercise("aggressive", hints=strategy_hints(16, 17, high=9), forbid=READY_MADE)
def _aggressive() -> list[Case]:
    return _every_play("aggressive")


@check.exercise("conservative", hints=strategy_hints(12, 12, high=7), forbid=READY_MADE)
def _conservative() -> list[Case]:
    return _every_play("conservative")


PASS_THE_FUNCTION = Hint(
    "hand over the strategy function itself: not its name in quotes, and not the result of calling it.",
    lambda miss: any(words in miss.error for words in ("not a strategy", "strategy functions", "strategy()")),
)


START_AT_ZERO = Hint(
    "a count can only go up once its key is there. Start all four at 0, and spell each key in one way.",
    lambda miss: miss.error.startswith("KeyError"),
)
ARGUMENT_ORDER = Hint(
    "play_one takes the strategy first, and the number of decks second.",
    lambda miss: "play_one(decks" in miss.error,
)


@check.exercise("simulate", hints=[PASS_THE_FUNCTION, START_AT_ZERO, ARGUMENT_ORDER], seconds=5)
def _simulate() -> list[Case]:
    return [simulated(17, 1, 1500), simulated(21, 2, 400), simulated(12, 8, 2)]


def edge_case(counts: tuple[int, ...], edge: float) -> Case:
    return Case((dict(zip(COUNTS, counts, strict=True)),), edge)


@check.exercise("house_edge", hints=HOUSE_EDGE, near=edge_is_near)
def _house_edge() -> list[Case]:
    edges = {
        (4, 6, 0, 0): 0.2,
        (4, 5, 1, 0): 0.1,
        (6, 3, 1, 0): -0.3,
        (3, 6, 1, 2): 0.2,
        (0, 0, 5, 0): 0.0,
        (320, 420, 60, 37): 0.101875,
    }
    return [edge_case(counts, edge) for counts, edge in edges.items()]


NEEDS_ITEMS = Hint(
    "a loop over a dictionary gives only its keys. To get each key with its value, loop over .items().",
    lambda miss: "values to unpack" in miss.error and "strategies:" in miss.error,
)
ONE_DECK_COUNT = Hint(
    "simulate takes one number of decks. Loop over `deck_counts`, and give it each in turn.",
    lambda miss: "unhashable type: 'list'" in miss.error and "deck_counts" in miss.error,
)
HIDES_THE_FUNCTION = Hint(
    "a variable called house_edge hides your function of that name. Give the variable another name, such as `edge`.",
    raised("UnboundLocalError", "'house_edge'", "house_edge("),
)


@check.exercise("results_table", hints=[PASS_THE_FUNCTION, NEEDS_ITEMS, ONE_DECK_COUNT, HIDES_THE_FUNCTION])
def _results_table() -> list[Case]:
    return [tabulated(ROWS[:2]), tabulated(ROWS)]


SAVING = [
    Hint(
        "to_csv is given no file name, so it only returns the text. Pass it the variable path first.",
        lambda miss: "wrote no file" in miss.problem.text and wrote(r"to_csv\((index *= *\w+)?\)")(miss),
    ),
]


@check.exercise("save_table", hints=SAVING)
def _save_table() -> list[Case]:
    return [saved(ROWS), saved(ROWS, 2)]


PANDAS_CRASHES = [
    Hint(
        "pandas found no such column or row. Check the spelling, use .loc for a row, and take names from the table.",
        lambda miss: miss.error.startswith("KeyError"),
    ),
    Hint(
        "pivot takes keyword arguments only: write index=, columns= and values= in front of them.",
        lambda miss: "pivot()" in miss.error and "argument" in miss.error,
    ),
    Hint(
        "plt.subplot counts its places from 1, and needs as many places as there are pies.",
        lambda miss: "num must be" in miss.error,
    ),
    Hint(
        "a pie takes numbers only, with one label for each. Pick just the columns that you want from the row.",
        lambda miss: (
            "plt.pie" in miss.error and any(words in miss.error for words in ("length", "convert", "1D"))
        ),
    ),
]
PIES = [
    Hint(
        "there is a pie for each strategy, so group the rows by that column, and not by the decks.",
        lambda miss: (
            miss.error and wrote(r"groupby\(.decks.\)")(miss) and not wrote(r"groupby\(.strategy")(miss)
        ),
    ),
    *PANDAS_CRASHES,
    Hint(
        "these numbers come from a row that also holds text, and plt.pie cannot read them. Put list(...) around them.",
        raised("pie(", "isfinite"),
    ),
]


def _room_for_two_pies(miss: Miss) -> bool:
    is_complete = all(word in code_of(miss) for word in ("pie(", "title", "autopct", "savefig"))
    return is_complete and "num <= 2, not 3" in miss.error


# The first drawing in a process also loads Matplotlib and its fonts.
@check.exercise("edge_chart", hints=PANDAS_CRASHES, seconds=10)
def _edge_chart() -> list[Case]:
    return chart_cases("edge_chart", ROWS, "edges.png")


@check.exercise("outcome_pies", hints=PIES, near=_room_for_two_pies, seconds=10)
def _outcome_pies() -> list[Case]:
    third = [["middling", *row[1:3], row[3] + 20, row[4] - 20, *row[5:7], row[7] - 0.05] for row in ROWS[3:]]
    return chart_cases("outcome_pies", ROWS, "pies.png") + chart_cases(
        "outcome_pies", ROWS + third, "pies.png"
    )
