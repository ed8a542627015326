"""An unfinished lesson in real JupyterLab: Run All reaches the points, and nothing speaks for old code."""

import pytest
from playwright.sync_api import expect

from support.editing import SOLUTIONS
from support.grading import SHIPPED_ADVISOR
from support.paths import ROOT

pytestmark = pytest.mark.browser


def test_run_all_passes_errors_and_a_widget_follows_its_function(lab):
    with lab.notebook(ROOT / "release/01-advisor/advisor.ipynb") as notebook:
        answer, grid_cell = notebook.find("advise"), notebook.find("widgets.decision_grid")
        matches = notebook.widget("decision_grid").get_by_text("All 180 cells match")
        notebook.run_cell(answer, SOLUTIONS["advise"])
        notebook.run_cell(notebook.find("zone"), "def zone(total)\n    return 'Safe'")
        calling = notebook.run_cell(notebook.find("print(draft_zone(11)"), "zone(11)")
        expect(calling).to_contain_text("This cell is waiting: it needs zone")
        notebook.run_all()
        progress = notebook.cell(notebook.find("check.progress()"))
        expect(progress).to_contain_text(f"at least 35 of {SHIPPED_ADVISOR.max_score:g}")
        assert len(notebook.errors()) == 1
        expect(matches).to_be_visible()

        notebook.run_cell(answer, SOLUTIONS["advise"].replace("upcard):", "upcard)"))
        for _ in ("the widget that was on the page", "a new one"):
            expect(notebook.cell(grid_cell)).to_contain_text("The cell of advise stopped with an error.")
            expect(matches).to_be_hidden()
            notebook.run_cell(grid_cell)
        notebook.run_cell(answer, SOLUTIONS["advise"])
        expect(matches).to_be_visible()
        notebook.run_cell(answer, SOLUTIONS["advise"].replace("<= 16", "<= 15"))
        expect(notebook.cell(grid_cell)).to_contain_text("Your advise has changed.")
        expect(matches).to_be_hidden()
