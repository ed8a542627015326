"""How soon the engine's widgets answer in real JupyterLab: `python benchmarks/widgets.py`.

The page's own clock runs from a click to the frame that shows its result. It needs Chromium and the test extra.
With `--site` it measures the browser edition instead, which also needs npm and the site extra.
"""

import argparse
import statistics
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))

from support.lab import open_lab
from support.lite import scratch_notebook

REPEATS = 9
SET_UP = """
from blackjack_course import widgets

def stands_on_16(total, upcard):
    return "Stand" if total >= (16 if upcard >= 7 else 12 if upcard >= 4 else 13) else "Hit"

def should_split(pair, upcard):
    return pair in (8, 11)

def edge_interval(results):
    edge, reach = -sum(results) / len(results), 1.96 / len(results) ** 0.5
    return edge - reach, edge + reach
"""
TIMED = """(control, option) => new Promise(resolve => {
    const watch = new MutationObserver(() => {
        watch.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
    });
    for (const page of control.closest(".bj").querySelectorAll(".bj-page")) {
        watch.observe(page, {subtree: true, childList: true, characterData: true, attributeFilter: ["class"]});
    }
    const start = performance.now();
    if (!option) return control.click();
    control.value = option;
    control.dispatchEvent(new Event("change", {bubbles: true}));
})"""


def press(action: str, value: str | None = None) -> str:
    return f'[data-action="{action}"][aria-disabled="false"]' + (f'[data-value="{value}"]' if value else "")


@dataclass(frozen=True)
class Case:
    """`steps` are taken in turn: a selector to click, or a dropdown's selector and the option to choose."""

    widget: str
    arguments: str
    control: str
    steps: Sequence[str | tuple[str, str]]
    first: Sequence[str] = ()  # buttons to press beforehand
    slide: tuple[int, int] = (0, 0)  # which slider to move beforehand, and by how many steps
    run_again: bool = False  # the control works once, so the cell is run again each time


DECKS = ".widget-dropdown:first-child select"
SOFT_17 = ".widget-checkbox:nth-child(4) input"
# No set of rules comes twice, so none is in the engine's cache.
NEW_RULES: list[str | tuple[str, str]] = [
    *((DECKS, decks) for decks in "1248"),
    SOFT_17,
    *((DECKS, decks) for decks in "6421"),
]
CASES = (
    Case("decision_grid", "stands_on_16", "The cost of five wrong cells", [press("price")], run_again=True),
    Case(
        "casino_table",
        "seed=1",
        "A play or a deal, with the coach on",
        [f"{press('play', 'Stand')}, {press('deal')}"],
        first=[press("coach", "values"), press("coach", "cost")],
    ),
    Case("card_advice", "", "Another upcard", [press("turn_up", rank) for rank in "59A"]),
    Case("chart_editor", "", "A click on a cell", [press("cell", "hard 16 against 10")]),
    Case("chart_editor", "", "Rules not seen before", NEW_RULES),
    Case("strategy_comparison", "", "15 runs of 10,000 rounds", [press("again")]),
    Case("strategy_comparison", "", "15 runs of 1,000,000 rounds", [press("again")], slide=(0, 2)),
    Case("hundred_intervals", "edge_interval", "Another hundred", [press("run") + ".bj-primary"]),
    Case(
        "split_explorer",
        "should_split",
        "Another pair",
        [press("choose", cell) for cell in ("9 7", "2 4", "11 10")],
    ),
    Case("bankroll_paths", "", "1,000 players", [press("again")]),
    Case("bankroll_paths", "", "The same at seven seats", [press("again")], slide=(0, 6)),
)


def measure(notebook: Any, case: Case) -> list[float]:
    """Milliseconds for each step but the first, which warms the widget up."""
    times = []
    for turn in range(REPEATS):
        if case.run_again or not turn:
            widget = prepare(notebook, case)
        step = case.steps[turn % len(case.steps)]
        selector, option = (step, "") if isinstance(step, str) else step
        times.append(widget.locator(selector).evaluate(TIMED, option))
        notebook.page.wait_for_timeout(250)
    return times[1:]


def open_widget(notebook: Any, case: Case) -> Any:
    notebook.run_cell(1, f"widgets.{case.widget}({case.arguments})")
    return notebook.widget(case.widget)


def prepare(notebook: Any, case: Case) -> Any:
    widget = open_widget(notebook, case)
    widget.scroll_into_view_if_needed()
    for selector in case.first:
        widget.locator(selector).evaluate(TIMED, "")
    slider, steps = case.slide
    for _ in range(steps):
        before = widget.locator(".bj-page").last.inner_text()
        widget.get_by_role("slider").nth(slider).press("ArrowRight")
        while widget.locator(".bj-page").last.inner_text() == before:
            notebook.page.wait_for_timeout(50)
        widget.locator("progress").wait_for(state="detached")
    return widget


@contextmanager
def installed_notebook(cells: Sequence[str]) -> Iterator[Any]:
    with open_lab() as lab, lab.notebook(cells) as notebook:
        yield notebook


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--site", action="store_true")
    open_notebook = scratch_notebook if parser.parse_args().site else installed_notebook
    print(
        "| Widget | Control | Opens in, ms | Median, ms | Slowest, ms |\n| --- | --- | ---: | ---: | ---: |"
    )
    with open_notebook([SET_UP, "", ""]) as notebook:
        for case in CASES:
            began = time.perf_counter()
            open_widget(notebook, case)
            opening = 1000 * (time.perf_counter() - began)
            times = measure(notebook, case)
            figures = " | ".join(f"{ms:,.0f}" for ms in (opening, statistics.median(times), max(times)))
            print(f"| `{case.widget}` | {case.control} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
