"""Judges lesson 06's simulation, its table and the table's file."""

import csv
from collections.abc import Sequence
from typing import Any

from blackjack_course.checks import Case, Problem
from blackjack_course.checks.core.chance import plausible_count
from blackjack_course.checks.core.comparing import same, show
from blackjack_course.checks.strategies import probes
from blackjack_course.checks.strategies.probes import COLUMNS, COUNTS, Rows

# The chance of each of COUNTS, by the total on which the player stands and the number of decks.
# From 100 million rounds of engine.simulate, so each is within about 0.0001.
CHANCES = {
    (17, 1): (0.4125, 0.4927, 0.0949, 0.0465),
    (21, 2): (0.1610, 0.8275, 0.0115, 0.0458),
    (15, 4): (0.4213, 0.4962, 0.0825, 0.0454),
    (12, 8): (0.4168, 0.5196, 0.0636, 0.0452),
}
_RESULTS = {"wins": (1, 1.5), "losses": (-1,), "ties": (0,), "naturals": (1.5,)}
_COUNTING = {
    "wins": "every result above 0 is a win, so a natural's 1.5 counts as one too.",
    "losses": "a loss is a result below 0.",
    "ties": "a tie is a result of exactly 0.",
    "naturals": "count a natural when the result is 1.5, as well as counting it among the wins.",
}


def _how_played(got: dict[str, Any], rounds: int) -> Problem | None:
    """An answer may deal its own rounds. If it uses play_one, then exactly what happened is known."""
    played = sum(got["results"].values())
    if played and played != rounds:
        hint = "the loop must run exactly `rounds` times, with its return after it."
        if played == 1:
            hint = "one shuffle cannot serve for all trials: play a new round inside the loop, and return after it."
        elif played > rounds + 1:
            hint = "every call of play_one is a new round. Call it once per trial, and keep its result."
        return Problem(f"played {played} round(s), not {rounds}.", hint)
    if rounds >= 100 and played and len(got["results"]) == 1:
        hint = "a seed that is set inside the loop starts the same shuffle again every time. Set none here."
        return Problem("played the very same round every time.", hint)
    if rounds >= 100 and got["hands"] < 2:
        return Problem(
            "did not play its rounds by the strategy.", "pass `strategy` on to play_one, in every round."
        )
    return None


def simulated(lowest: int, decks: int, rounds: int, parts: Sequence[str] = (*COUNTS, "decks")) -> Case:
    """`parts` are what this case looks at: some of the counts, and the number of "decks"."""
    keys = [part for part in parts if part in COUNTS]

    def judge(got: dict[str, Any]) -> Problem | None:
        counts = got["counts"]
        if not isinstance(counts, dict) or not set(COUNTS) <= set(counts):
            hint = f"return a dictionary that always has the keys {show(COUNTS)}, even when a count is 0."
            return Problem(f"returned {show(counts)}.", hint)
        if problem := _how_played(got, rounds):
            return problem
        if "decks" in parts and (others := got["shoes"] - {decks}):
            return Problem(f"played with {min(others)} deck(s).", "pass `decks` on to play_one.")
        for key in keys:
            counted, chance = f"counted {show(counts[key])} {key}", CHANCES[lowest, decks][COUNTS.index(key)]
            if counts[key] != int(counts[key]):
                return Problem(f"{counted}.", "return whole numbers of rounds, not shares or money.")
            happened = sum(got["results"].get(result, 0) for result in _RESULTS[key])
            if got["results"] and counts[key] != happened:
                return Problem(f"{counted}, but there were {happened}.", _COUNTING[key])
            if not plausible_count(counts[key], rounds, chance):
                hint = "each round needs a new shuffle, played by the given strategy. play_one sees to both."
                return Problem(f"{counted}, too far from the usual {rounds * chance:.0f} to be luck.", hint)
        if "wins" in keys and (total := sum(counts[key] for key in COUNTS[:3])) != rounds:
            return Problem(f"counted {total} rounds in all.", "each round is one win, one loss or one tie.")
        return None

    says = f"simulate(strategy, {decks}, {rounds}), for a strategy that stands on {lowest},"
    return Case((lowest, decks, rounds), judge, probe=probes.simulation, says=says)


def tabulated(rows: Rows, columns: list[str] = COLUMNS) -> Case:
    """`columns` are those that this case looks at. Rows and columns may come in any order."""
    names, decks = (list(dict.fromkeys(row[column] for row in rows)) for column in (0, 1))

    def judge(got: dict[str, Any]) -> Problem | None:
        if "kind" in got:
            return Problem(
                f"returned a {got['kind']}.", "turn the rows into a pd.DataFrame, and return that."
            )
        if missing := [name for name in ["strategy", "decks", *columns] if name not in got["columns"]]:
            return Problem(f"has no column {show(missing[0])}.", "each key of a row becomes a column's name.")
        if len(got["rows"]) != len(rows):
            hint = "append one row in the inner loop, and return only when both loops have ended."
            return Problem(f"has {len(got['rows'])} row(s), not {len(rows)}.", hint)
        if "rounds" in columns and got["calls"] != [rows[0][2]] * len(rows):
            hint = "call simulate once for each row, with `rounds`, so that a row's counts and edge belong together."
            return Problem(f"ran simulations of {show(got['calls'])} rounds.", hint)
        table = [dict(zip(got["columns"], row, strict=True)) for row in got["rows"]]
        for row in rows:
            right, which = dict(zip(COLUMNS, row, strict=True)), f"{show(row[0])} with {row[1]} deck(s)"
            found = [own for own in table if same([own["strategy"], own["decks"]], row[:2])]
            if not found:
                hint = "make a new dictionary for each row, with the strategy's name (its key) and the deck count."
                return Problem(f"has no row for {which}.", hint)
            for column in columns:
                if not same(found[0][column], right[column]):
                    hint = (
                        "keep each figure just as you get it: the edge stays a fraction, and is not rounded."
                    )
                    wrong = f"has {column} {show(found[0][column])} for {which}"
                    return Problem(f"{wrong}; it should be {show(right[column])}.", hint)
        return None

    says = f"The table for the strategies {show(names)} and the deck counts {show(decks)}"
    return Case((rows,), judge, probe=probes.tabulated, says=says)


def saved(rows: Rows, times: int = 1, *, exactly: bool = True) -> Case:
    """Unless `exactly`, the file may hold more columns than the table."""

    def judge(text: str | None) -> Problem | None:
        if text is None:
            return Problem("wrote no file at `path`.", "use the variable path, not a file name of your own.")
        header, *lines = [line for line in csv.reader(text.splitlines()) if line]
        if not set(COLUMNS) <= set(header) or (exactly and header != COLUMNS):
            numbered = header[1:] == COLUMNS
            hint = (
                "leave the row numbers out."
                if numbered
                else "the first line is the column names, with commas."
            )
            return Problem(f"wrote the first line {show(text.splitlines()[0])}.", hint)
        if len(lines) != len(rows):
            hint = "write every row, in place of whatever the file held before."
            return Problem(f"left {len(lines)} row(s) in the file, not {len(rows)}.", hint)
        for line, row in zip(lines, rows, strict=True):
            name, *numbers = (line[header.index(column)] for column in COLUMNS)
            if not same([name, *map(float, numbers)], row):
                return Problem(
                    f"wrote {show(row)} as {show(','.join(line))}.", "save the figures as they are."
                )
        return None

    says = f"For a table of {len(rows)} rows{', saved twice' * (times == 2)}, save_table"
    return Case((rows, times), judge, probe=probes.saved, says=says)
