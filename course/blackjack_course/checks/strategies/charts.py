"""Judges lesson 06's charts by what a reader would take from them, however they were drawn."""

import re
from collections.abc import Callable, Iterable
from typing import Any

from blackjack_course.checks import Case, Problem
from blackjack_course.checks.running.comparing import show
from blackjack_course.checks.strategies.probes import Rows, charted

Plot = dict[str, Any]
Aspect = Callable[[list[Plot], Rows], Problem | None]

# Figures rounded to a tenth of a point for a bar, or to a whole point on a slice, are still right.
_BAR_SLACK, _SLICE_SLACK = 0.0501, 0.501
_OUTCOMES = {"wins": "win|won", "losses": "los", "ties": "tie|push"}
_AS_PERCENT = "a fraction is not a percentage: 0.05 is 5%. The numbers have to match their label."


def _number(text: str) -> float | None:
    found = re.search(r"-?\d+(\.\d+)?", text.replace("\N{MINUS SIGN}", "-"))
    return float(found[0]) if found else None


def _named(texts: Iterable[str], rows: Rows) -> str | None:
    """The strategy in the first of these texts that names exactly one."""
    for text in texts:
        if len(names := {row[0] for row in rows if row[0] in text.lower()}) == 1:
            return names.pop()
    return None


def _sides(plot: Plot) -> tuple[str, str]:
    """The axis that the bars stand on, and the one that measures them."""
    return ("y", "x") if plot["bars"][0]["horizontal"] else ("x", "y")


def _tick_at(position: float, ticks: list[tuple[float, str]]) -> str:
    if all(_number(text) == place for place, text in ticks):
        return str(round(position))  # a plain number line, which need not have a tick under every group
    return min(ticks, key=lambda tick: abs(tick[0] - position))[1]


def _readings(plot: Plot, rows: Rows) -> dict[tuple[str | None, float | None], float]:
    """Each bar's length on the printed scale, by strategy and number of decks."""
    base, scale = _sides(plot)
    marks = [(_number(text) or 0) / place for place, text in plot[f"{scale}ticks"] if place and "%" in text]
    factor = 100 if marks and marks[-1] > 10 else 1
    groups: dict[str, list[tuple[str, float]]] = {}
    bars = [
        (position, series["label"] or "", length)
        for series in plot["bars"]
        for position, length in zip(series["positions"], series["lengths"], strict=True)
    ]
    for position, label, length in sorted(bars):
        groups.setdefault(_tick_at(position, plot[f"{base}ticks"]), []).append((label, length * factor))
    readings = {}
    for tick, group in groups.items():
        for place, (label, length) in enumerate(group):
            # A legend that was given its own list of names follows the order of the bars.
            if label not in plot["legend"] and place < len(plot["legend"]):
                label = plot["legend"][place]
            decks = _number(label if _named([tick], rows) else tick)
            readings[_named([label, tick], rows), decks] = length
    return readings


def bar_heights(plots: list[Plot], rows: Rows) -> Problem | None:
    positions = [round(position, 6) for series in plots[0]["bars"] for position in series["positions"]]
    if len(plots) > 1 or len(positions) != len(rows):
        hint = "draw one plot, with a bar for each row of the table."
        return Problem(
            f"drew {len(plots)} plot(s), the first with {len(positions)} bars, not {len(rows)}.",
            hint,
            general=True,
        )
    if len(set(positions)) < len(positions):
        return Problem("drew bars on top of each other.", "the bars of a group stand side by side.")
    readings = _readings(plots[0], rows)
    if {decks for _, decks in readings} == {100 * row[1] for row in rows}:
        hint = "the whole table was multiplied by 100, its deck counts too. Make the grid first, and multiply that."
        return Problem(f"marked {rows[0][1]} deck(s) as {100 * rows[0][1]}.", hint, near=True)
    for name, decks, *_, edge in rows:
        if (name, decks) not in readings:
            hint = "a reader needs the deck counts under the groups, and a legend that names the strategies."
            return Problem(f"drew no bar that is marked as {name} with {decks} deck(s).", hint, general=True)
        if abs((height := readings[name, decks]) - 100 * edge) > _BAR_SLACK:
            fraction = all(abs(readings.get((row[0], row[1]), 1) - row[-1]) < 1e-3 for row in rows)
            return Problem(
                f"drew {name} with {decks} deck(s) at {height:.4g}; its edge is {100 * edge:.4g}%.",
                _AS_PERCENT if fraction else "each bar is the house_edge of its own row, in percent.",
                near=fraction,
                general=not fraction,
            )
    return None


def bar_labels(plots: list[Plot], rows: Rows) -> Problem | None:
    plot = plots[0]
    base, scale = _sides(plot)
    parts = {"title": "title", "xlabel": "label on the x axis", "ylabel": "label on the y axis"}
    for key, part in parts.items():
        if not plot[key].strip():
            return Problem(
                f"drew a chart with no {part}.", "label the chart after drawing it, and before saving."
            )
    scale_text = " ".join([plot[f"{scale}label"], *(text for _, text in plot[f"{scale}ticks"])])
    if not re.search(r"%|per ?cent|per \W?100", scale_text, re.IGNORECASE):
        return Problem(
            f"labelled the scale {show(plot[f'{scale}label'])}.",
            "the axis that measures the edge needs its unit, %. Is that label on the right axis?",
        )
    named = " ".join([*plot["legend"], *(text for _, text in plot[f"{base}ticks"])]).lower()
    if not plot["legend"] or not all(row[0] in named for row in rows):
        return Problem("did not name every strategy.", "a legend says which bars belong to which strategy.")
    return None


def _owner(pie: Plot, rows: Rows) -> str | None:
    return _named([pie["title"], pie["ylabel"], pie["xlabel"], *pie["texts"]], rows)


def _labelled_shares(pie: Plot) -> dict[str, float]:
    """By outcome, for those that exactly one slice is marked as."""
    wedges = pie["wedges"]
    labels = pie["legend"] if len(pie["legend"]) == len(wedges) else [wedge["label"] for wedge in wedges]
    found = {
        outcome: [
            wedge for wedge, label in zip(wedges, labels, strict=True) if re.search(words, label.lower())
        ]
        for outcome, words in _OUTCOMES.items()
    }
    return {outcome: marked[0]["share"] for outcome, marked in found.items() if len(marked) == 1}


def _wrong_slices(pie: Plot, name: str, rows: Rows) -> Problem | None:
    if (count := len(pie["wedges"])) != 3:
        hint = "a round is a win, a loss or a tie. Naturals are already among the wins."
        return Problem(f"cut the pie of {name} into {count} slices, not 3.", hint, general=count != 4)
    own = [row for row in rows if row[0] == name]
    right = {
        outcome: sum(row[column] for row in own) / sum(row[2] for row in own)
        for column, outcome in enumerate(_OUTCOMES, start=3)
    }
    # Slices without labels go by their size.
    by_size = zip(
        sorted(right, key=right.__getitem__), sorted(each["share"] for each in pie["wedges"]), strict=True
    )
    for outcome, share in (dict(by_size) | _labelled_shares(pie)).items():
        if abs(share - right[outcome]) > 0.001:
            text = f"gave {share:.1%} of the pie of {name} to {outcome}, not {right[outcome]:.1%}."
            return Problem(
                text, "add up all of a strategy's rows, and keep each label with its number.", general=True
            )
    return None


def slice_sizes(plots: list[Plot], rows: Rows) -> Problem | None:
    names = list(dict.fromkeys(row[0] for row in rows))
    if len(plots) != len(names):
        text = f"drew {len(plots)} pie(s) for {len(names)} strategies."
        if len(plots) == 1 and len(plots[0]["wedges"]) == 3 * len(names):
            return Problem(text, "the pies cover each other. Each needs a plot of its own.", near=True)
        hint = "each strategy gets a plot of its own, in which all its deck counts are added together."
        return Problem(text, hint, general=len(plots) < len(names))
    for name in names:
        # A missing title costs the labels, so any pie may then be this strategy's.
        problems = [
            _wrong_slices(pie, name, rows) for pie in [p for p in plots if _owner(p, rows) == name] or plots
        ]
        if all(problems):
            return problems[0]
    return None


def slice_labels(plots: list[Plot], rows: Rows) -> Problem | None:
    owners = {_owner(pie, rows) for pie in plots} - {None}
    if len(owners) < min(len(plots), len({row[0] for row in rows})):
        return Problem("drew a pie without a title of its own.", "title each pie with its strategy's name.")
    for pie in plots:
        # Pies that cover each other have every label several times, and cost the slices already.
        if len(pie["wedges"]) < 6 and len(_labelled_shares(pie)) < 3:
            return Problem("did not mark the three outcomes.", "label the slices wins, losses and ties.")
        printed = [
            float(text) for text in re.findall(r"(\d+\.?\d*) ?%", " ".join(pie["texts"] + pie["legend"]))
        ]
        for wedge in pie["wedges"]:
            if not any(abs(number - 100 * wedge["share"]) < _SLICE_SLACK for number in printed):
                text = f"did not print the percentage on a slice of {wedge['share']:.1%}."
                hint = "angles are hard to compare, so print each share, with a % sign: see autopct."
                return Problem(text, hint, general=bool(printed))
    return None


def chart_cases(name: str, rows: Rows, path: str) -> list[Case]:
    """Three cases that share one drawing: its figures, its labels, and the saved picture."""
    shape, figures, labels = {
        "edge_chart": ("bars", bar_heights, bar_labels),
        "outcome_pies": ("wedges", slice_sizes, slice_labels),
    }[name]

    def judging(aspect: Aspect | None) -> Case:
        def judge(got: dict[str, Any]) -> Problem | None:
            plots = [plot for figure in got["figures"] for plot in figure if plot[shape]]
            if not plots:
                kind = "bar chart" if shape == "bars" else "pie"
                return Problem(
                    f"drew no {kind}.", "look again at the example above the exercise.", general=True
                )
            return aspect(plots, rows) if aspect else _saving_problem(got, len(plots), path)

        return Case((rows, path), judge, probe=charted, says=f"For a table of {len(rows)} rows, {name}")

    return [judging(figures), judging(labels), judging(None)]


def not_saved(pictures: dict[str, int], plots: int, path: str) -> Problem | None:
    if path not in pictures:
        text = f"saved no picture as {show(path)}."
        if pictures:
            return Problem(
                text, f"you save it as {show(min(pictures))}. Use the variable path, with no quotes."
            )
        return Problem(text, "save the figure with plt.savefig, under the name that `path` holds.")
    if not pictures[path]:
        return Problem(
            "saved an empty picture.", "draw first, and save before you show: plt.show() finishes a figure."
        )
    if pictures[path] < plots:
        return Problem(
            "saved only part of what it drew.", "put every plot in one figure, and save it at the end."
        )
    return None


def _saving_problem(got: dict[str, Any], plots: int, path: str) -> Problem | None:
    if problem := not_saved(got["pictures"], plots, path):
        return problem
    if path in got["labelled later"]:
        return Problem("saved the picture before it had all its labels.", "save last, just before you show.")
    if not got["intact"]:
        hint = "the caller still needs the table as it was. Keep what you work out under a new name."
        return Problem("changed the table that it was given.", hint)
    return None
