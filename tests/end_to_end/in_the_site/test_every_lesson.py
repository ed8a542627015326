"""Each lesson with its answers: in the site, and with its charts and tables under a browser's limits."""

import json
import re
import sys
from io import BytesIO
from itertools import product

import nbformat
import openpyxl
import pytest
from playwright.sync_api import expect

from blackjack_course.workbook import FIRST_ROW, SHEET
from blackjack_grader.publish.site.libraries import CARRIED, FROM_PYODIDE
from support.browser_lessons import answered, checks_in, libraries_of, verdicts
from support.grading import LESSONS
from support.installing import clean_variables, run
from support.lab import button, stat
from support.lite import SiteNotebook, browser_with
from support.paths import ROOT
from support.worked import copy_data

pytestmark = pytest.mark.site

TRACEBACK = "application/vnd.jupyter.stderr"
NATIVE = [lesson for lesson in LESSONS if libraries_of(lesson)]
# What the site's libraries are imported as, with those that they bring along.
LIBRARIES = [
    name.replace("-", "_") for name in (*FROM_PYODIDE, *CARRIED, "IPython", "markupsafe", "traitlets")
]
# Stand-ins that draw nothing let the rest of a lesson run on the browser's NumPy, whose integers have 32 bits.
FRESH_START = """%reset -f
import sys
from unittest.mock import MagicMock

stand_ins = {{"pandas": MagicMock(), "matplotlib": (drawing := MagicMock()), "matplotlib.pyplot": drawing.pyplot}}
drawing.pyplot.subplots.return_value = MagicMock(), MagicMock(**{{"plot.return_value": [MagicMock()]}})
for name in stand_ins:
    sys.modules.pop(name, None)
    if name.partition(".")[0] in {libraries}:
        sys.modules[name] = stand_ins[name]
"""
CHARTS_AND_TABLES = {
    *("die_chart", "charts", "save_bars", "edge_chart", "vote_pie", "outcome_pies", "wage_table"),
    *("results_table", "teas_as_text", "save_table", "drinks_down_the_side", "teas_in_week_two"),
    *("first_months", "draft_numbers"),
}
# The long experiments of lessons 06 and 10 would take minutes.
SHORTER = {
    ", 50_000)": ", 1000)",
    "rounds=10_000_000": "rounds=200_000",
    "players=10_000": "players=100, rounds=50",
    "players=4_000": "players=100, rounds=50",
}
# Lesson 12's data come from the site's own copy of the file, but without pandas.
WITH_PANDAS = 'numbers = draft_numbers("draft_lottery_1970.csv")'
WITHOUT_PANDAS = """rows = np.loadtxt("../12-shuffles/draft_lottery_1970.csv", int, delimiter=",", skiprows=1)
numbers = [number for month, day, number in sorted(rows.tolist())]"""


def shortened(lesson):
    content = answered(lesson)
    for cell, (long, short) in product(content.cells, SHORTER.items()):
        cell.source = cell.source.replace(long, short)
    return content


def test_the_first_lessons_need_neither_matplotlib_nor_pandas():
    assert not set(LESSONS[:3]) & set(NATIVE)


@pytest.fixture(scope="module")
def notebook(publish, tmp_path_factory):
    """One for all the lessons, since starting Pyodide takes longer than running any of them."""
    address, path = publish("01-advisor", "12-shuffles"), "01-advisor/advisor.ipynb"
    with browser_with(tmp_path_factory.mktemp("profile")) as page:
        # In a workspace of its own, so that no other notebook starts a kernel too.
        page.goto(f"{address}lab/index.html?workspace=test&path={path}")
        yield SiteNotebook(page, path)


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.name)
def test_in_the_site(lesson, notebook):
    content = shortened(lesson)
    for cell in content.cells:
        cell.source = cell.source.replace(WITH_PANDAS, WITHOUT_PANDAS)
    first = FRESH_START.format(libraries=sorted(libraries_of(lesson)))
    content.cells.insert(0, nbformat.v4.new_code_cell(first))
    notebook.replace_cells(content)
    notebook.run_all()
    cells = notebook.content()["cells"]
    outputs = [output for cell in cells for output in cell.get("outputs", [])]
    assert [
        each for each in outputs if each["output_type"] == "error" or TRACEBACK in each.get("data", {})
    ] == []
    judged = {name: verdict for name, verdict in verdicts(outputs).items() if name not in CHARTS_AND_TABLES}
    assert judged == dict.fromkeys(checks_in(content) - CHARTS_AND_TABLES, "passed")
    for index, cell in enumerate(cells):
        if "application/vnd.jupyter.widget-view+json" in json.dumps(cell.get("outputs")):
            notebook.show(index).locator(".bj .bj-page > *").nth(1).wait_for(state="attached")
            faults = notebook.cell(index).locator(".bj-notice:is(.bj-crashed, .bj-wrong)")
            assert faults.all_inner_texts() == []


def run_alone(notebook, source):
    cells = ["from blackjack_course import widgets\nfrom blackjack_course.game import Rules", source]
    notebook.replace_cells({"cells": list(map(nbformat.v4.new_code_cell, cells))})
    notebook.run_all()


def test_a_long_run_in_the_site_can_be_stopped(notebook):
    run_alone(notebook, "widgets.bankroll_paths(seed=1)")
    paths = notebook.widget("bankroll_paths")
    paths.get_by_label("Rounds", exact=True).select_option("10,000")
    expect(paths.locator(".bj-runs")).to_contain_text("10,000 rounds")
    paths.get_by_label("Players", exact=True).select_option("10,000")
    button(paths, "Stop").click()
    expect(paths).to_contain_text("Stopped, so there are no figures for these settings.")
    paths.get_by_label("Rounds", exact=True).select_option("20")
    expect(stat(paths, "Chance of ruin")).to_have_text("0.0%")
    expect(paths.locator("figcaption")).to_contain_text("of 10,000 players")


def test_spreadsheets_are_written_and_read_in_the_site(notebook):
    lesson = next(lesson for lesson in LESSONS if lesson.name.startswith("04"))
    prose = "\n".join(cell.source for cell in lesson.source.cells if cell.cell_type == "markdown")
    run_alone(notebook, re.search(r"```python\n([^`]*dealer_workbook[^`]*)```", prose)[1])
    page = notebook.page
    page.evaluate("() => jupyterapp.commands.execute('filebrowser:go-to-path', {path: '01-advisor'})")
    page.locator(".jp-DirListing-item", has_text="dealer.xlsx").click(button="right")
    with page.expect_download() as coming:
        page.get_by_role("menuitem", name="Download").click()
    sheet = openpyxl.load_workbook(BytesIO(coming.value.path().read_bytes()))[SHEET]
    assert sheet[f"E{FIRST_ROW + 999}"].value == 1000

    run_alone(notebook, 'widgets.chart_editor("basic")')
    editor = notebook.widget("chart_editor")
    editor.get_by_label("File", exact=True).fill("mine.xlsx")
    button(editor, "Save").click()
    expect(editor).to_contain_text("Saved mine.xlsx")
    run_alone(
        notebook,
        "from blackjack_course.game import named_chart, read_chart\n"
        'print("The same:", read_chart("mine.xlsx") == named_chart("basic"))',
    )
    expect(notebook.cell(1)).to_contain_text("The same: True")


def test_a_file_from_windows_is_decoded(notebook):
    run_alone(
        notebook, "from blackjack_course.files.text import decode_text\nprint(decode_text(b'1,Andr\\xe9,x'))"
    )
    expect(notebook.cell(1).locator(".jp-OutputArea")).to_have_text("1,André,x")


@pytest.mark.parametrize("lesson", NATIVE, ids=lambda lesson: lesson.name)
def test_natively_with_numba_and_threads_barred(lesson, tmp_path):
    nbformat.write(content := shortened(lesson), tmp_path / lesson.path.name)
    copy_data(lesson, tmp_path)
    variables = clean_variables(PYTHONPATH=ROOT / "tests", MPLBACKEND="agg", IPYTHONDIR=tmp_path)
    # Matplotlib's first search for fonts starts a thread, which Pyodide's build of it does not.
    run(sys.executable, "-c", "import matplotlib.font_manager")
    script = ("-m", "support.like_a_browser", lesson.path.name, "results.json", *LIBRARIES)
    run(sys.executable, *script, cwd=tmp_path, env=variables)
    results = json.loads((tmp_path / "results.json").read_bytes())
    assert results["errors"] == []
    assert verdicts(results["outputs"]) == dict.fromkeys(checks_in(content), "passed")
