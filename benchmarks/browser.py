"""The site's start beside a bare JupyterLite site, and the simulator in it: `python benchmarks/browser.py`.

A start is timed from the link to lesson 00's first widget, or to the bare site's one printed line. A cold start
has a new browser profile; a warm one opens that profile again. The sites take turns, and each is given its
median. Both are served on loopback with the tests' copy of Pyodide, so the time to download is left out,
and the sizes are given instead. Needs the `test` and `site` extras, Chromium and npm.
"""

import argparse
import sys
import time
from collections import defaultdict
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import nbformat

from blackjack_grader.model.course import Course
from blackjack_grader.publish.site import jupyterlite
from blackjack_grader.publish.site.building import write_site
from blackjack_grader.publish.site.libraries import plain_wheel

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT / "tests"))
from support.lite import SUB_PATH, SiteNotebook, browser_with, serving  # noqa: E402
from support.local_pyodide import local_pyodide  # noqa: E402

SIMULATIONS = """
import time
from blackjack_course.engine import simulate, simulate_bankrolls, textbook
from blackjack_course.game import Rules

chart, cut = textbook(), Rules(penetration=0.75)
cases = {
    "`simulate`": lambda: simulate(chart, rounds=2_000_000).rounds,
    "Cut card": lambda: simulate(chart, cut, rounds=2_000_000).rounds,
    "Cut card and seven seats": lambda: simulate(chart, cut, rounds=300_000, seats=7).rounds,
    "Bankrolls, 2,000 players": lambda: simulate_bankrolls(chart, cut, players=2000).rounds_played,
    "Bankrolls, 200 players": lambda: simulate_bankrolls(chart, cut, players=200).rounds_played,
}
for name, play in cases.items():
    rates = []
    for _ in range(REPEATS):
        start = time.perf_counter()
        rates.append(play() / (time.perf_counter() - start))
    print(f"| {name} | {round(max(rates), -4):,.0f} |")
"""


# The tests' copy of Pyodide has no Matplotlib, so the plot in the first cell is left out of its time.
LESSON_10_SET_UP = """
import sys
from unittest.mock import MagicMock
sys.modules["matplotlib"] = sys.modules["matplotlib.pyplot"] = MagicMock()
"""
LARGE_CELLS = {"betting-23": "Edge by true count", "betting-28": "Three crowds", "betting-33": "Mistakes"}


def build_sites(folder: Path) -> None:
    course = Course.open(ROOT)
    write_site(course, course.lessons, folder / SUB_PATH / "course", local_pyodide())
    kernel = {"name": "python", "display_name": "Python", "language": "python"}
    bare = nbformat.v4.new_notebook(
        cells=[nbformat.v4.new_code_cell("print(6 * 7)")], metadata={"kernelspec": kernel}
    )
    jupyterlite.build(
        folder / SUB_PATH / "bare",
        {"bare.ipynb": nbformat.writes(bare).encode()},
        first="bare.ipynb",
        config={"exposeAppInBrowser": True},
        wheels=dict([plain_wheel("comm")]),  # which it would otherwise fetch from PyPI
        pyodide=local_pyodide(),
    )


def start_bare(page: Any) -> None:
    notebook = SiteNotebook(page, "bare.ipynb")
    notebook.run_cell(0).get_by_text("42").wait_for()


def start_course(page: Any) -> SiteNotebook:
    notebook = SiteNotebook(page, "00-start/start.ipynb")
    notebook.run_cell(notebook.index_with("import widgets"))
    notebook.run_cell(notebook.index_with("widgets.play_a_hand"))
    notebook.widget("play_a_hand")
    return notebook


def time_lesson_10(notebook: SiteNotebook, index: int) -> None:
    """In a kernel that has not simulated yet, as a student's is."""
    cells = {cell.id: cell.source for cell in Course.open(ROOT).lesson("10").source.cells}
    notebook.run_cell(index, "\n".join([LESSON_10_SET_UP, cells["betting-02"], cells["extra_cost"]]))
    print("\n| Lesson 10's cell | Seconds |\n| --- | ---: |")
    for cell_id, name in LARGE_CELLS.items():
        began = time.perf_counter()
        notebook.run_cell(index, cells[cell_id])
        print(f"| {name} | {time.perf_counter() - began:.1f} |")
        assert notebook.errors() == []


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=5)
    repeats = parser.parse_args().repeats
    seconds, megabytes = defaultdict(list), {}
    with TemporaryDirectory() as folder, serving(folder, sent := []) as address:
        build_sites(Path(folder))
        for _ in range(repeats):
            for site, start in (("bare", start_bare), ("course", start_course)):
                with TemporaryDirectory() as profile:
                    for visit in ("Cold", "Warm"):
                        with browser_with(profile) as page:
                            sent.clear()
                            began = time.perf_counter()
                            page.goto(f"{address}{site}/")
                            start(page)
                            seconds[visit, site].append(time.perf_counter() - began)
                            megabytes[visit, site] = sum(sent) / 1e6
        print(
            "| Start | Bare site | The course | Ratio | Fetched by each |\n| --- | ---: | ---: | ---: | ---: |"
        )
        for visit in ("Cold", "Warm"):
            bare, course = (median(seconds[visit, site]) for site in ("bare", "course"))
            sizes = f"{megabytes[visit, 'bare']:.0f} MB, {megabytes[visit, 'course']:.0f} MB"
            print(f"| {visit} | {bare:.1f} s | {course:.1f} s | {course / bare:.2f} | {sizes} |")
        with TemporaryDirectory() as profile, browser_with(profile) as page:
            page.goto(f"{address}course/")
            notebook = start_course(page)
            index = notebook.index_with("import widgets")
            time_lesson_10(notebook, index)
            cell = notebook.run_cell(index, f"REPEATS = {repeats}{SIMULATIONS}")
            print("\n| Case | Rounds a second |\n| --- | ---: |")
            print(cell.locator(".jp-OutputArea").inner_text())


if __name__ == "__main__":
    main()
