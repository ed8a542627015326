"""A probe for functions that draw: what their figures show, as plain data."""

from collections.abc import Callable
from typing import Any

from blackjack_course import mode
from blackjack_course.checks.running.calls import replaced

# In grading, the figures of the first call that drew any. The worker turns them into pictures for feedback.
kept: list[Any] = []


def drawn(answer: Callable[..., Any], *args: Any) -> list[list[dict[str, Any]]]:
    """Call `answer`, and describe each Axes of each figure that it drew, shown or closed or returned."""
    import matplotlib.pyplot as plt
    from matplotlib.backend_bases import FigureCanvasBase
    from matplotlib.figure import Figure

    figures: list[Figure] = []
    close = plt.close

    def collect(which: Any = "all") -> None:
        current = plt.gcf() if plt.get_fignums() else None
        figures.extend(plt.figure(number) for number in plt.get_fignums())
        if current:
            plt.figure(current)
        close(which)

    close("all")
    try:
        # In a notebook, show() finishes the open figures, and the next plot starts a new one.
        with (
            replaced(plt, "show", lambda *args, **options: collect()),
            replaced(plt, "close", lambda fig=None: collect(fig)),
            # Only the figure's data is wanted, and rendering it is the slow part.
            replaced(FigureCanvasBase, "draw_idle", lambda *args, **options: None),
        ):
            returned = answer(*args)
    finally:
        collect()
    for thing in returned if isinstance(returned, list | tuple) else [returned]:
        if isinstance(figure := getattr(thing, "figure", None), Figure):
            figures.append(figure)
    figures = [figure for figure in dict.fromkeys(figures) if figure.axes]
    if mode.grading() and not kept:
        kept.extend(figures)
    return [[_describe(axes) for axes in figure.axes] for figure in figures]


def _describe(axes: Any) -> dict[str, Any]:
    from matplotlib.container import BarContainer
    from matplotlib.patches import Wedge

    figure, legend = axes.figure, axes.get_legend()
    titles = [axes.get_title(side) for side in ("center", "left", "right")] + [figure.get_suptitle()]
    legends = [legend] if legend else figure.legends
    return {
        "title": next(filter(None, titles), ""),
        "xlabel": axes.get_xlabel() or figure.get_supxlabel(),
        "ylabel": axes.get_ylabel() or figure.get_supylabel(),
        "xticks": [(tick.get_position()[0], tick.get_text()) for tick in axes.get_xticklabels()],
        "yticks": [(tick.get_position()[1], tick.get_text()) for tick in axes.get_yticklabels()],
        "bars": [_bars(bars) for bars in axes.containers if isinstance(bars, BarContainer)],
        "lines": [{"label": line.get_label(), "points": line.get_xydata().tolist()} for line in axes.lines],
        "wedges": [
            {"label": wedge.get_label(), "share": (wedge.theta2 - wedge.theta1) / 360}
            for wedge in axes.patches
            if isinstance(wedge, Wedge)
        ],
        "texts": [text.get_text() for text in axes.texts],
        "legend": [text.get_text() for legend in legends for text in legend.get_texts()],
    }


def _bars(bars: Any) -> dict[str, Any]:
    sideways = bars.orientation == "horizontal"
    return {
        "label": bars.get_label(),
        "horizontal": sideways,
        "positions": [bar.get_center()[1 if sideways else 0] for bar in bars],
        "lengths": [bar.get_width() if sideways else bar.get_height() for bar in bars],
    }
