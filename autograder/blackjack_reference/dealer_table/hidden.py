"""Reference answers and hidden cases for lesson 04."""

import functools
import random
from dataclasses import dataclass
from typing import Any

import numpy as np

from blackjack_course.checks import Case, Group
from blackjack_course.checks.dealer_table import charts, check, pairs, stages
from blackjack_course.checks.running.comparing import same
from blackjack_course.game.cards import RANKS, card_value, shuffled_shoe
from blackjack_reference.scoring import Grader

grade = Grader(check)


@dataclass(frozen=True)
class Table:
    """Some deals, at every stage."""

    cards: Any
    values: Any
    sums: Any
    totals: Any
    reached: Any
    results: tuple[Any, Any]


def table_of(deals: list[list[str]]) -> Table:
    values = np.array([[card_value(rank) % 11 or 1 for rank in deal] for deal in deals])
    sums = values.cumsum(axis=1)[:, 1:]
    has_ace = np.logical_or.accumulate(values == 1, axis=1)[:, 1:]
    totals = sums + 10 * (has_ace & (sums <= 11))
    last = (totals >= 17).argmax(axis=1)
    reached = totals * (np.arange(9) <= last[:, None])
    return Table(np.array(deals, "U2"), values, sums, totals, reached, (reached.max(axis=1), last + 2))


@functools.cache
def _deals() -> list[list[str]]:
    """A thousand deals. Some come from the low cards alone, since a fair deck seldom gives a long hand."""
    rng = random.Random(4)
    fair = [shuffled_shoe(1, rng)[:10] for _ in range(900)]
    low = [rng.sample([*"AAAA2222333345", "10"], 10) for _ in range(99)]
    return [*fair, *low, [*"32232AAAA", "10"]]


@functools.cache
def _everything() -> Table:
    return table_of(_deals())


def _rows(mask: Any) -> list[Table]:
    """The deals that the mask picks: some alone, to keep a message short, and then all together."""
    deals = [deal for deal, picked in zip(_deals(), mask, strict=True) if picked]
    return [*(table_of([deal]) for deal in deals[:15] + deals[-15:]), table_of(deals)]


def _group(name: str, tables: list[Table], given: list[str], result: str, weight: int = 1) -> Group:
    cases = []
    for table in tables:
        args, right = tuple(getattr(table, stage) for stage in given), getattr(table, result)
        cases.append(stages.table_case(args, right))
    return Group(name, cases, weight=weight)


def _no_loops(name: str, given: list[str]) -> Group:
    table = table_of(_deals()[:8])
    case = stages.without_loops(name, *(getattr(table, stage) for stage in given))
    title = f"doing without a loop, which costs {stages.LOOP_PENALTY} points"
    return Group(title, [case], penalty=stages.LOOP_PENALTY)


@grade.hidden("card_values")
def _card_values() -> list[Group]:
    rng = random.Random(1)

    def dealt_from(*ranks: str) -> list[Table]:
        return [table_of([rng.choices(ranks, k=10) for _ in range(rows)]) for rows in (1, 20)]

    return [
        _group("number cards", dealt_from(*RANKS[:9]), ["cards"], "values", weight=3),
        _group("jacks, queens and kings", dealt_from(*"JQK"), ["cards"], "values", weight=2),
        _group("aces", dealt_from("A"), ["cards"], "values", weight=2),
        _group("the whole table", [_everything()], ["cards"], "values", weight=3),
        _no_loops("card_values", ["cards"]),
    ]


def _added_along_rows(table: Table) -> Case:
    """The sums may start or end a column too early or too late: the other group looks at that."""
    sums = [table.values[:, first:].cumsum(axis=1) for first in (0, 1)]
    slices = [each[:, start:end] for each in sums for start in (0, 1, 2) for end in (None, -1)]
    exact = stages.WholeTable(table.sums)
    return Case((table.values,), lambda got: None if any(same(got, each) for each in slices) else exact(got))


@grade.hidden("running_sums")
def _running_sums() -> list[Group]:
    tables = [table_of(_deals()[:1]), table_of(_deals()[1:4]), _everything()]
    return [
        _group("nine columns of sums, from the second card on", tables, ["values"], "sums"),
        Group("adding along each row", [_added_along_rows(tables[1])]),
        _no_loops("running_sums", ["values"]),
    ]


@grade.hidden("best_totals")
def _best_totals() -> list[Group]:
    table, given = _everything(), ["values", "sums"]
    aces = (table.values == 1).cumsum(axis=1)[:, 1:]
    early, close = aces[:, 0] > 0, ((aces > 0) & np.isin(table.sums, (11, 12))).any(axis=1)
    several = ((aces > 1) & (table.sums <= 11)).any(axis=1)
    kinds = {
        "an ace in the first two cards": early & ~close & ~several,
        "a later ace, or no ace": ~early & ~close & ~several,
        "an ace that only just fits, or only just does not": close & ~several,
        "two or more aces": several & ~close,
    }
    groups = [_group(name, _rows(mask), given, "totals") for name, mask in kinds.items()]
    low = table_of(_deals()[:60])
    judge = stages.WholeTable(low.totals, judged=low.sums <= 10)
    groups.append(Group("low sums, where an ace always fits", [Case((low.values, low.sums), judge)]))
    return [*groups, _no_loops("best_totals", given)]


@grade.hidden("reached_totals")
def _reached_totals() -> list[Group]:
    table = _everything()
    final = table.results[0]
    drops = ((table.reached == 0) & (table.totals < 17)).any(axis=1)
    kinds = {
        "hands that stand on 18 to 21": (final > 17) & (final <= 21) & ~drops,
        "hands that stand on 17": (final == 17) & ~drops,
        "hands that bust": final > 21,
        "soft hands whose later totals drop below 17": drops,
    }
    groups = [_group(name, _rows(mask), ["totals"], "reached") for name, mask in kinds.items()]
    unchanged = stages.left_unchanged(table.totals[:8])
    return [*groups, Group("leaving the given table as it is", [unchanged], penalty=2)]


@grade.hidden("final_results")
def _final_results() -> list[Group]:
    tables = [table_of(_deals()[:3]), table_of(_deals()[-1:]), table_of(_deals()[-4:]), _everything()]
    return [
        Group(name, [pairs.final_result(table.reached, which, table.results[which]) for table in tables])
        for which, name in enumerate(("the final totals", "the numbers of cards"))
    ]


def _hands_by_outcome(table: Table, which: int) -> list[int]:
    return [int((table.results[which] == outcome).sum()) for outcome in (charts.TOTALS, charts.COUNTS)[which]]


@grade.hidden("probabilities")
def _probabilities() -> list[Group]:
    tables = [table_of(_deals()[:6]), table_of(_deals()[-70:]), _everything()]

    cases = [
        pairs.percentages(table.results, _hands_by_outcome(table, 0), _hands_by_outcome(table, 1))
        for table in tables
    ]
    totals, cards, rounding = zip(*cases, strict=True)
    return [
        Group("the final totals", totals, weight=2),
        Group("the numbers of cards", cards, weight=2),
        Group("percentages with one decimal", rounding),
    ]


@grade.hidden("charts")
def _charts() -> list[Group]:
    totals, counts = (np.array(_hands_by_outcome(_everything(), which)) / 10 for which in (0, 1))
    cases = charts.chart_cases(totals, counts)
    return [Group(name, [case], weight=3 if "chart of" in name else 2) for name, case in cases.items()]
