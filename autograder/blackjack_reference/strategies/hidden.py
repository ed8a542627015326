"""Reference answers and hidden cases for lesson 06."""

import random
from collections.abc import Callable

from blackjack_course.checks import Case, Group
from blackjack_course.checks.strategies import check
from blackjack_course.checks.strategies.charts import chart_cases
from blackjack_course.checks.strategies.exercises import edge_again, edge_case
from blackjack_course.checks.strategies.probes import COUNTS, Rows
from blackjack_course.checks.strategies.simulations import FEW_ROUNDS, simulated
from blackjack_course.checks.strategies.tables import saved, tabulated
from blackjack_reference.scoring import Grader

grade = Grader(check)


def basic(total: int, upcard: int) -> str:
    return "Hit" if total <= (16 if upcard >= 7 else 11) else "Stand"


def aggressive(total: int, upcard: int) -> str:
    return "Hit" if total <= (17 if upcard >= 9 else 15) else "Stand"


def conservative(total: int, upcard: int) -> str:
    return "Hit" if total <= (12 if upcard >= 7 else 11) else "Stand"


def house_edge(wins: int, losses: int, ties: int, naturals: int) -> float:
    return (losses - wins - naturals / 2) / (wins + losses + ties)


def _rows(names: list[str], deck_counts: list[int], rounds: int) -> Rows:
    """Made-up results, spread widely so that no row can pass for another."""
    rng, rows = random.Random(rounds), []
    for name in names:
        for decks in deck_counts:
            wins, ties, naturals = (round(rounds * rng.uniform(*span)) for span in _SHARES)
            counts = (wins, rounds - wins - ties, ties, naturals)
            rows.append([name, decks, rounds, *counts, house_edge(*counts)])
    return rows


_SHARES = ((0.36, 0.46), (0.05, 0.12), (0.04, 0.05))
# Neither is in alphabetical order, so labels and figures that were sorted apart do not match by luck.
FULL = _rows(["basic", "aggressive", "conservative"], [1, 2, 4, 6, 8], 7000)
SMALL = _rows(["wary", "rash"], [2, 6], 1300)


def _by_totals(strategy: Callable[[int, int], str], choices: range) -> list[Group]:
    """`choices` are the totals on which the upcard matters."""

    def group(name: str, totals: list[int]) -> Group:
        return Group(
            name, [Case((total, up), strategy(total, up)) for total in totals for up in range(2, 12)]
        )

    return [
        group("totals on which the upcard matters", list(choices)),
        group("the other totals", [total for total in range(4, 22) if total not in choices]),
    ]


@grade.hidden("basic")
def _basic() -> list[Group]:
    return _by_totals(basic, range(12, 17))


@grade.hidden("aggressive")
def _aggressive() -> list[Group]:
    return _by_totals(aggressive, range(16, 18))


@grade.hidden("conservative")
def _conservative() -> list[Group]:
    return _by_totals(conservative, range(12, 13))


@grade.hidden("simulate")
def _simulate() -> list[Group]:
    runs = [(17, 1, FEW_ROUNDS), (17, 1, 2000), (21, 2, 500), (12, 8, 300), (15, 4, 1)]

    def group(name: str, *parts: str, weight: int = 1) -> Group:
        return Group(name, [simulated(*run, parts) for run in runs], weight=weight)

    return [
        group("wins", "wins"),
        group("losses and ties", "losses", "ties", weight=2),
        group("naturals", "naturals"),
        group("the number of decks", "decks"),
    ]


@grade.hidden("house_edge")
def _house_edge() -> list[Group]:
    rng = random.Random(6)

    def cases(*, ties: bool, naturals: bool) -> list[Case]:
        tallies = [
            (
                rng.randint(40, 500),
                rng.randint(40, 500),
                ties * rng.randint(1, 99),
                naturals * rng.randint(1, 39),
            )
            for _ in range(12)
        ]
        return [edge_case(counts, house_edge(*counts)) for counts in tallies]

    return [
        Group("counts with only wins and losses", cases(ties=False, naturals=False)),
        Group("counts with ties", cases(ties=True, naturals=False)),
        Group("counts with naturals", cases(ties=False, naturals=True)),
        Group("counts with ties and naturals", cases(ties=True, naturals=True)),
        Group("giving the same edge when it is called again", [edge_again((41, 50, 9, 4))], penalty=2),
    ]


@grade.hidden("results_table")
def _results_table() -> list[Group]:
    parts = {"one simulation for each row": ["rounds"], "the counts": COUNTS, "the edge": ["house_edge"]}
    return [
        Group(name, [tabulated(rows, columns) for rows in (SMALL, FULL)]) for name, columns in parts.items()
    ]


@grade.hidden("save_table")
def _save_table() -> list[Group]:
    return [
        Group("the figures", [saved(FULL, exactly=False)], weight=3),
        Group("a file at `path`, with the table alone", [saved(FULL), saved(SMALL, 2)], weight=2),
    ]


def _chart(name: str, figures: str) -> list[Group]:
    # Drawing takes most of this lesson's grading time, so one table, unlike any in the lesson, serves.
    shown, labelled, kept = chart_cases(name, _rows(["wary", "rash", "steady"], [2, 3, 6], 900), "chart.png")
    return [
        Group(figures, [shown], weight=6),
        Group("the labels", [labelled], weight=2),
        Group("saving the picture and keeping the table", [kept], weight=2),
    ]


@grade.hidden("edge_chart")
def _edge_chart() -> list[Group]:
    return _chart("edge_chart", "the bars")


@grade.hidden("outcome_pies")
def _outcome_pies() -> list[Group]:
    return _chart("outcome_pies", "the slices")
