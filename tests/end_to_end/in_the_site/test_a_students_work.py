"""One student in the built site, with no network: from the link to a graded file."""

import json

import pytest
from playwright.sync_api import expect

from blackjack_grader.publish.samples import solutions
from support.grading import ADVISOR, graded
from support.lab import button
from support.lite import SiteNotebook, browser_with

pytestmark = pytest.mark.site

START, LESSON = "00-start/start.ipynb", "01-advisor/advisor.ipynb"
RIGHT = solutions(ADVISOR)["advise"]
WRONG = 'def advise(total, upcard):\n    print("Hit")'
ENDLESS = "def advise(total, upcard):\n    while True:\n        total += 1"

# A second save sets out when the first is stored, but before its notebook has heard so.
OVERLAPPING_SAVES = """async () => {
    const { context } = jupyterapp.shell.currentWidget, { contents } = jupyterapp.serviceManager;
    const save = contents.save, pause = () => new Promise((resolve) => setTimeout(resolve, 1000));
    let second;
    contents.save = async (...args) => {
        contents.save = save;
        await pause();
        const stored = await contents.save(...args);
        second = context.save();
        await pause();
        return stored;
    };
    await context.save();
    const asked = document.querySelector(".jp-Dialog")?.innerText;
    return asked ?? (await second, "saved");
}"""


def answer(notebook, text):
    """Types an answer to `advise`, and returns the cell of its check."""
    notebook.type_into(notebook.index_of("advise"), text)
    notebook.run_cell(notebook.index_of("advise"))
    return notebook.run_cell(notebook.index_of("advise_test"))


def saved_answer(notebook):
    return notebook.content()["cells"][notebook.index_of("advise")]["source"]


def download(page):
    with page.expect_download() as coming:
        button(page, "Download notebook").click()
    return coming.value.suggested_filename, coming.value.path().read_bytes()


def restore(page, name, data):
    with page.expect_file_chooser() as chooser:
        button(page, "Restore a notebook").click()
    chooser.value.set_files({"name": name, "mimeType": "application/octet-stream", "buffer": data})


def test_checks_hints_widgets_and_input(publish, tmp_path):
    with browser_with(tmp_path) as page:
        page.goto(publish("00", "01"))
        notebook = SiteNotebook.open(page, LESSON)
        scratch, tool = (
            notebook.index_with("widgets.play_a_hand("),
            notebook.index_with("widgets.advice_tool("),
        )
        notebook.run_cell(notebook.index_with("import widgets"))

        expect(answer(notebook, WRONG)).to_contain_text("Hint:")
        expect(notebook.run_cell(scratch, 'check.hint("advise")')).to_contain_text("A nudge")
        expect(answer(notebook, ENDLESS)).to_contain_text("still running")
        notebook.run_cell(tool)
        expect(notebook.widget("advice_tool")).to_contain_text("still running")

        expect(answer(notebook, RIGHT)).to_contain_text("✓")
        notebook.run_cell(tool)
        widget = notebook.widget("advice_tool")
        expect(widget.locator(".bj-banner")).to_contain_text("Hit")
        widget.get_by_role("slider").first.press("End")
        expect(widget.locator(".bj-banner")).to_contain_text("Stand")
        points = next(slot.points for slot in ADVISOR.slots if slot.name == "advise_test")
        expect(notebook.run_cell(scratch, "check.progress()")).to_contain_text(f"{points:g} of")

        notebook.type_into(scratch, 'print(2 * int(input("How many? ")))')
        page.keyboard.press("Control+Enter")
        notebook.cell(scratch).locator(".jp-Stdin-input").fill("21")
        page.keyboard.press("Enter")
        expect(notebook.cell(scratch)).to_contain_text("42")

        # Only a restart ends a loop of the student's own.
        notebook.type_into(scratch, 'print("Round", "and round")\nwhile True: pass')
        page.keyboard.press("Control+Enter")
        expect(notebook.cell(scratch)).to_contain_text("Round and round")
        page.get_by_role("menuitem", name="Kernel").click()
        page.get_by_role("menuitem", name="Restart Kernel…").click()
        page.locator(".jp-Dialog .jp-mod-accept").click()
        expect(notebook.cell(scratch)).not_to_contain_text("[*]")
        expect(notebook.run_cell(scratch, "6 * 9")).to_contain_text("54")
        assert saved_answer(notebook) == RIGHT
        expect(notebook.show(tool).get_by_text("Run this cell")).to_be_visible()


def test_work_is_kept_downloaded_graded_and_restored(publish, tmp_path):
    with browser_with(tmp_path / "home") as page:
        page.goto(address := publish("00", "01"))
        SiteNotebook(page, START)
        expect(page.get_by_role("region", name="Keeping your work")).to_contain_text("only in this browser")
        notebook = SiteNotebook.open(page, LESSON)
        notebook.type_into(notebook.index_of("advise"), WRONG)
        notebook.wait_until_saved()
        assert page.evaluate(OVERLAPPING_SAVES) == "saved"
        page.reload()
        assert saved_answer(SiteNotebook.open(page, LESSON)) == WRONG

    publish("00", "01", "02")
    with browser_with(tmp_path / "home") as page:
        page.goto(address)
        SiteNotebook.open(page, "02-hands/hands.ipynb")
        notebook = SiteNotebook.open(page, LESSON)
        assert saved_answer(notebook) == WRONG
        # Even what is not saved yet must be in the file.
        page.evaluate("() => { jupyterapp.shell.currentWidget.context.save = () => new Promise(() => {}) }")
        notebook.type_into(notebook.index_of("advise"), RIGHT)
        name, data = download(page)
        page.evaluate(
            "async path => { await jupyterapp.serviceManager.contents.rename(path, 'mine.ipynb') }", LESSON
        )
        assert "YOUR CODE HERE" in saved_answer(SiteNotebook.open(page, LESSON))

    results = graded(data)
    assert name == "advisor.ipynb"
    assert {name: result.score for name, result in results.items() if result.score} == {
        "advise": results["advise"].max_score
    }

    with browser_with(tmp_path / "library") as page:
        page.goto(address)
        SiteNotebook(page, START)
        restore(page, "notes.ipynb", b"Dear diary")
        expect(page.get_by_text("That file is not a notebook")).to_be_visible()
        for filename, copy in (("advisor (1).ipynb", "restored"), ("advisor-restored.ipynb", "restored-2")):
            restore(page, filename, data)
            assert saved_answer(SiteNotebook(page, f"01-advisor/advisor-{copy}.ipynb")) == RIGHT
        assert "YOUR CODE HERE" in saved_answer(SiteNotebook.open(page, LESSON))
        assert json.loads(download(page)[1])["cells"] != json.loads(data)["cells"]
