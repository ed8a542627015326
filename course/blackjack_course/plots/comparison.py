"""Charts of the table that `engine.compare` returns."""

from math import ceil
from typing import TYPE_CHECKING, Any

from matplotlib.figure import Figure

from blackjack_course.confidence import Z_95
from blackjack_course.errors import InputError
from blackjack_course.plots.style import (
    bar_places,
    fill_lines,
    fills,
    literal,
    percent_axes,
    share_interval,
)

if TYPE_CHECKING:
    import pandas as pd

OUTCOMES = {"wins": "Wins", "losses": "Losses", "ties": "Ties"}


def strategy_results(table: "pd.DataFrame", strategy: str, *, note: str = "") -> Figure:
    """One strategy's wins, losses and ties by number of decks. `note` is a last line for the title."""
    rows = table[table["strategy"] == strategy]
    if rows.empty:
        raise InputError(
            f"The table has no strategy {strategy!r:.40}: choose from {', '.join(_names(table))}."
        )
    title = f"Wins, losses and ties of {literal(strategy)}\n{_sample(rows)}, with 95% intervals\n{note}"
    figure, axes = percent_axes(title, "Decks", "Share of rounds", width=max(9, 1.7 * len(rows)))
    places, width = bar_places(len(rows), len(OUTCOMES))
    rounds = rows["rounds"].to_numpy()
    for (column, label), middles, fill in zip(OUTCOMES.items(), places, fills(3), strict=True):
        shares = rows[column].to_numpy() / rounds
        bars = axes.bar(
            middles, shares, width, yerr=share_interval(shares, rounds), capsize=3, label=label, **fill
        )
        axes.bar_label(bars, [f"{share:.1%}" for share in shares], padding=2, fontsize=8)
    axes.set_xticks(range(len(rows)), map(str, rows["decks"]))
    figure.legend(frameon=False, loc="outside lower center", ncols=3)
    return figure


def house_edge_comparison(table: "pd.DataFrame", *, note: str = "") -> Figure:
    """Every strategy's simulated edge by number of decks, with its interval and the exact value."""
    names, decks = _names(table), list(table["decks"].unique())
    title = f"House edge by strategy and number of decks\n{_sample(table)}\n{note}"
    figure, axes = percent_axes(
        title, "Decks", "House edge (mean loss per initial bet)", width=min(30, max(9, 0.55 * len(table)))
    )
    places, width = bar_places(len(decks), len(names))
    keys: list[Any] = []
    for name, all_middles, fill in zip(names, places, fills(len(names)), strict=True):
        rows = table[table["strategy"] == name]
        middles = all_middles[[decks.index(count) for count in rows["decks"]]]
        edges, reach = rows["house_edge"].to_numpy(), Z_95 * rows["standard_error"].fillna(0).to_numpy()
        bars = axes.bar(middles, edges, width, yerr=reach, capsize=5, **fill)
        axes.bar_label(bars, [f"{edge:.2%}" for edge in edges], padding=5, fontsize=8)
        (exact,) = axes.plot(
            middles, rows["exact_house_edge"], "D", color="black", mfc="white", ms=4, zorder=3
        )
        keys.append(bars)
    axes.axhline(0, color="black", linewidth=0.8)
    axes.set_xticks(range(len(decks)), map(str, decks))
    keys += [bars.errorbar, exact]
    figure.legend(
        keys,
        [*map(literal, names), "95% interval", "Exact, from a full shoe"],
        frameon=False,
        loc="outside lower center",
        ncols=min(5, len(names) + 2),
    )
    return figure


def outcome_shares(table: "pd.DataFrame", *, note: str = "") -> Figure:
    """A pie for each strategy: its wins, losses and ties over all numbers of decks."""
    names = _names(table)
    across = min(len(names), 4)
    down = ceil(len(names) / across)
    figure = Figure(figsize=(max(9, 3.6 * across), 3.4 * down + 1), dpi=130, layout="constrained")
    figure.suptitle(fill_lines(f"How rounds end, over all numbers of decks\n{note}") + "\n")
    for place, name in enumerate(names, start=1):
        counts = table.loc[table["strategy"] == name, list(OUTCOMES)].sum()
        axes = figure.add_subplot(down, across, place, title=f"{literal(name)}\n{counts.sum():,} rounds")
        labels = [f"{OUTCOMES[column]}\n{count / counts.sum():.1%}" for column, count in counts.items()]
        axes.pie(counts, labels=labels, startangle=90, counterclock=False, labeldistance=1.12)
        for wedge, fill in zip(axes.patches, fills(3), strict=True):
            wedge.set(**fill)
        axes.set_ylim(-1.15, 1.45)
    return figure


def _names(table: "pd.DataFrame") -> list[str]:
    return list(table["strategy"].unique())


def _sample(rows: "pd.DataFrame") -> str:
    return f"{rows['rounds'].min():,} rounds each"
