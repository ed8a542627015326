"""The project's first steps in real JupyterLab: type a code, read the placard and play."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from support.lab import button, stat

pytestmark = pytest.mark.browser

RELEASED = Path(__file__).parents[3] / "release" / "11-project" / "project.ipynb"


@pytest.mark.slow
def test_a_code_brings_a_placard_and_a_table(lab):
    with lab.notebook(RELEASED, run=False) as notebook:
        table = notebook.find("widgets.my_casino")
        notebook.run_cell(notebook.find("import random"))
        notebook.run_cell(notebook.find("casino_code"))
        expect(notebook.run_cell(table)).to_contain_text("You have no casino yet.")

        notebook.run_cell(notebook.find("casino_code"), 'casino_code = "20270042"')
        notebook.run_cell(table)
        casino = notebook.widget("my_casino")
        expect(casino).to_contain_text("A total above 24 is bust.")
        button(casino, "Stand").click()
        expect(stat(casino, "Rounds")).to_have_text("1")
        expect(casino.locator(".bj-placard li[aria-current]")).to_have_count(1)
        expect(button(casino, "Deal again")).to_be_enabled()
        assert notebook.overflow(casino) <= 0
        assert notebook.errors() == []
