"""The dealer's table of a thousand trials, as a spreadsheet with live formulas."""

from dataclasses import dataclass
from io import BytesIO
from itertools import accumulate
from typing import Any

import numpy as np
import xlsxwriter
from xlsxwriter.utility import xl_cell_to_rowcol, xl_col_to_name

from blackjack_course.engine import dealer_odds
from blackjack_course.engine.simulator.dealer_trials import FIRST_BATCH, play_out, top_cards
from blackjack_course.errors import InputError
from blackjack_course.game import RANKS, Rules, hand_total

__all__ = ["dealer_workbook"]

SHEET = "Blackjack Sims"
FIRST_ROW, TRIALS, CARDS = 8, FIRST_BATCH, 10
LAST_ROW = FIRST_ROW + TRIALS - 1
VALUES = {rank: hand_total(["10", "10", rank]) - 20 for rank in RANKS}


@dataclass(frozen=True)
class Block:
    """Columns that share one formula. In it, `{value}` is the value of the column's card, and so on."""

    column: str
    headings: list[str]
    title: str
    task: str
    formula: str


@dataclass(frozen=True)
class Summary:
    """A probability table in BE:BG, and its chart."""

    name: str
    heading_row: int
    source: str
    outcomes: range
    title_cell: str


_FROM_SECOND = [f"Card {number}" for number in range(2, CARDS + 1)]
BLOCKS = (
    Block(
        "P",
        ["Card 1", *_FROM_SECOND],
        "Exercise 1: values",
        "Look each card up in A:B. An ace is 1 for now.",
        "=VLOOKUP({card},$A$8:$B$20,2,FALSE)",
    ),
    Block(
        "Z",
        _FROM_SECOND,
        "Exercise 2: running sums",
        "Add up the values so far, from the second card on.",
        "=SUM($P{row}:{value})",
    ),
    Block(
        "AI",
        _FROM_SECOND,
        "Exercise 3: totals with aces",
        "Count one ace as 11 where it fits. Only aces dealt so far count.",
        "=IF(AND(COUNTIF($P{row}:{value},1)>0,{sum}+AceBonus<=BestTotal),{sum}+AceBonus,{sum})",
    ),
    Block(
        "AR",
        _FROM_SECOND,
        "Exercise 4: totals that the dealer reaches",
        "Keep a total if the dealer did not stop on an earlier one; else 0.",
        # Stops so far, against a stop just here. When soft 17 is hit, soft totals count one less.
        "=IF(SUMPRODUCT(--($AI{row}:{total}-HitSoft17*($AI{row}:{total}>$Z{row}:{sum})>=StandOn))"
        ">IF({total}-HitSoft17*({total}>{sum})>=StandOn,1,0),0,{total})",
    ),
    Block("BA", ["Final total"], "Exercise 5", "The last total reached.", "=MAX(AR{row}:AZ{row})"),
    Block("BB", ["Cards"], "Exercise 5", "How many were taken.", '=COUNTIF(AR{row}:AZ{row},">0")+1'),
)
SUMMARIES = (
    Summary("Final total", 7, "BA", range(17, 27), "$B$12"),
    Summary("Number of cards", 20, "BB", range(2, CARDS + 1), "$B$13"),
)
_STYLES: dict[str, dict[str, Any]] = {
    "title": {"bold": True, "font_size": 14},
    "part": {"bold": True, "left": 1},
    "task": {"italic": True, "text_wrap": True, "valign": "top", "left": 1},
    "heading": {"bold": True, "bg_color": "#DDE8F3", "bottom": 1, "align": "center"},
    "cell": {"align": "center"},
    "edge": {"align": "center", "left": 1},
    "percent": {"align": "center", "num_format": "0.0%"},
    "left": {"align": "left"},
}


def dealer_workbook(rules: Rules, seed: int, *, blank: bool = False) -> bytes:
    """An xlsx file of the seed's first 1,000 trials. `blank` leaves the formulas for a student to write."""
    dealt = top_cards(rules.decks, TRIALS, np.random.default_rng(seed))
    finals, sizes = (results.tolist() for results in play_out(dealt, rules.hit_soft_17))
    if max(sizes) > CARDS:
        raise InputError(
            f"With seed {seed} a hand needs more than the sheet's ten cards: try another --seed."
        )
    file = BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        styles = {name: book.add_format(style) for name, style in _STYLES.items()}
        sheet = book.add_worksheet(SHEET)
        _write_frame(sheet, styles)
        for trial, row in enumerate(dealt[:, :CARDS].tolist()):
            ranks = [RANKS[index] for index in row]
            sheet.write_row(f"E{FIRST_ROW + trial}", [trial + 1, *map(_as_typed, ranks)], styles["cell"])
            if not blank:
                _write_formulas(sheet, styles, FIRST_ROW + trial, ranks, sizes[trial])
        _write_aux(book, styles, rules, seed)
        odds = dealer_odds(rules)
        for summary, results, exact in zip(SUMMARIES, (finals, sizes), (odds.total, odds.cards), strict=True):
            if not blank:
                _write_summary(sheet, styles, summary, results, exact)
            _add_chart(book, summary, blank)
    return file.getvalue()


def _as_typed(rank: str) -> int | str:
    """A spreadsheet takes a typed 7 as a number, and that must still be found in the table."""
    return int(rank) if rank.isdigit() else rank


def _column(name: str) -> int:
    return xl_cell_to_rowcol(f"{name}1")[1]


def _write_frame(sheet: Any, styles: dict[str, Any]) -> None:
    sheet.write("A1", "How does the dealer's hand end?", styles["title"])
    sheet.write(
        "A2", "Each row is one trial. Write one formula for each step, and fill its whole block with it."
    )
    sheet.write_row("A7", ["Rank", "Value"], styles["heading"])
    for row, (rank, value) in enumerate(VALUES.items(), start=FIRST_ROW):
        sheet.write_row(f"A{row}", [_as_typed(rank), value], styles["cell"])
    sheet.write("E7", "Trial", styles["heading"])
    cards = Block("F", BLOCKS[0].headings, "The cards", "The top ten cards of a freshly shuffled shoe.", "")
    tables = Block(
        "BE",
        [],
        "Exercise 6: probabilities",
        "Outcome, simulated share and exact share. The charts read final totals from BE8:BG17, "
        "and numbers of cards from BE21:BG29.",
        "",
    )
    for block in (cards, *BLOCKS, tables):
        first, width = _column(block.column), len(block.headings) or 3
        sheet.write(4, first, block.title, styles["part"])
        if width > 1:
            sheet.merge_range(5, first, 5, first + width - 1, "", styles["task"])
        sheet.write(5, first, block.task, styles["task"])
        sheet.write_row(6, first, block.headings, styles["heading"])
    sheet.set_row(5, 48)
    for columns, characters in {"A:AZ": 7.5, "C:D": 2, "BA:BB": 12, "BC:BD": 2, "BE:BG": 17}.items():
        sheet.set_column(columns, characters)
    sheet.freeze_panes(FIRST_ROW - 1, 0)


def _write_formulas(sheet: Any, styles: dict[str, Any], row: int, ranks: list[str], size: int) -> None:
    # Each formula carries its result, for viewers that do not calculate.
    values = [VALUES[rank] for rank in ranks]
    totals = [hand_total(ranks[:count]) for count in range(2, CARDS + 1)]
    reached = totals[: size - 1] + [0] * (CARDS - size)
    results = values, list(accumulate(values))[1:], totals, reached, [totals[size - 2]], [size]
    cells = [
        {name: f"{xl_col_to_name(first + offset)}{row}" for name, first in _SOURCES.items()}
        for offset in range(CARDS)
    ]
    for block, shown in zip(BLOCKS, results, strict=True):
        first = _column(block.column)
        for offset, result in enumerate(shown):
            formula = block.formula.format(row=row, **cells[offset])
            sheet.write_formula(
                row - 1, first + offset, formula, styles["cell" if offset else "edge"], result
            )


_SOURCES = {"card": _column("F"), "value": _column("Q"), "sum": _column("Z"), "total": _column("AI")}


def _write_summary(
    sheet: Any, styles: dict[str, Any], summary: Summary, results: list[int], exact: dict[int, float]
) -> None:
    sheet.write_row(f"BE{summary.heading_row}", [summary.name, "Simulated", "Exact"], styles["heading"])
    source = f"${summary.source}${FIRST_ROW}:${summary.source}${LAST_ROW}"
    for row, outcome in enumerate(summary.outcomes, start=summary.heading_row + 1):
        share = results.count(outcome) / TRIALS
        sheet.write(f"BE{row}", outcome, styles["cell"])
        sheet.write_formula(
            f"BF{row}", f"=COUNTIF({source},BE{row})/COUNT({source})", styles["percent"], share
        )
        sheet.write(f"BG{row}", exact.get(outcome, 0), styles["percent"])


def _write_aux(book: Any, styles: dict[str, Any], rules: Rules, seed: int) -> None:
    sheet = book.add_worksheet("Aux")
    sheet.write("A1", "Seed and rules", styles["title"])
    rows = [
        # A spreadsheet keeps only 15 digits of a number.
        ("Seed", seed if seed < 10**15 else str(seed), ""),
        ("Decks", rules.decks, ""),
        ("Trials", TRIALS, ""),
        ("The dealer stands on", 17, "StandOn"),
        ("The dealer hits soft 17 (1 yes, 0 no)", int(rules.hit_soft_17), "HitSoft17"),
        ("Highest total that is not bust", 21, "BestTotal"),
        ("A high ace adds", 10, "AceBonus"),
    ]
    for row, (label, value, name) in enumerate(rows, start=3):
        note = f"Formulas call this {name}." if name else "A record of how the cards were dealt."
        sheet.write_row(f"A{row}", [label, value, note], styles["left"])
        if name:
            book.define_name(name, f"=Aux!$B${row}")
    sheet.write("A10", "The Exact columns are for the rules as first saved, and do not follow a change here.")
    for row, summary in enumerate(SUMMARIES, start=12):
        title = f"The dealer's {summary.name.lower()} in "
        sheet.write(f"A{row}", "Chart title")
        sheet.write_formula(f"B{row}", f'="{title}"&B5&" trials"', None, f"{title}{TRIALS} trials")
    sheet.set_column("A:A", 36)
    sheet.set_column("B:B", 18)


def _add_chart(book: Any, summary: Summary, blank: bool) -> None:
    first, last = summary.heading_row + 1, summary.heading_row + len(summary.outcomes)
    chart = book.add_chart({"type": "column"})
    for name, column, colour in (("Simulated", "BF", "#0072B2"), ("Exact", "BG", "#F0C36D")):
        chart.add_series(
            {
                "name": name,
                "categories": f"='{SHEET}'!$BE${first}:$BE${last}",
                "values": f"='{SHEET}'!${column}${first}:${column}${last}",
                "fill": {"color": colour},
                "data_labels": {"value": True, "num_format": "0.0%", "font": {"size": 8}},
                "gap": 30,
            }
        )
    chart.set_title({"name": f"=Aux!{summary.title_cell}"})
    chart.set_x_axis({"name": summary.name})
    grid = {"visible": True, "line": {"color": "#E0E0E0"}}
    # Left to itself, an empty chart's axis runs to 1200%.
    top = 0.6 if blank else None
    chart.set_y_axis({"name": "Probability", "num_format": "0%", "major_gridlines": grid, "max": top})
    chart.set_legend({"position": "bottom"})
    page = book.add_chartsheet(summary.name)
    page.set_chart(chart)
    page.set_landscape()
