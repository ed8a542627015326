"""One student in the built site, with no network: from the link to a graded file."""

import json

import pytest
from playwright.sync_api import expect

from blackjack_grader.intake.finding import recognise
from blackjack_grader.publish.samples import solutions
from support.grading import ADVISOR, graded
from support.lab import PANEL, button
from support.lite import SiteNotebook, browser_with

pytestmark = pytest.mark.site

START, LESSON = "00-start/start.ipynb", "01-advisor/advisor.ipynb"
RIGHT = solutions(ADVISOR)["advise"]
WRONG = 'def advise(total, upcard):\n    print("Hit")'
ENDLESS = "def advise(total, upcard):\n    while True:\n        total += 1"
ENDLESS_CELLS = [
    "while True: pass",
    "while True: time.sleep(60)",
    "while True:\n    try:\n        time.sleep(1)\n    except:\n        pass",
    "while True:\n    try:\n        int(input())\n    except:\n        print('Again')",
]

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


def start(notebook, index, source):
    """Starts a cell that never ends, and returns it once it is running."""
    notebook.type_into(index, f'print("Round", "and round")\n{source}')
    notebook.page.keyboard.press("Control+Enter")
    expect(notebook.cell(index)).to_contain_text("[*]")
    expect(notebook.cell(index)).to_contain_text("Round and round")
    return notebook.cell(index)


def stop(page):
    page.locator('.jp-NotebookPanel:visible [data-command="notebook:interrupt-kernel"]').click()


def saved_answer(notebook):
    return notebook.source_of("advise")


def restore(page, name, data):
    with page.expect_file_chooser() as chooser:
        button(page, "Restore a notebook").click()
    chooser.value.set_files({"name": name, "mimeType": "application/octet-stream", "buffer": data})


@pytest.fixture(scope="module")
def address(publish):
    return publish("00", "01")


def test_checks_hints_widgets_and_input(address, tmp_path):
    with browser_with(tmp_path) as page:
        page.goto(address)
        notebook = SiteNotebook.open(page, LESSON)
        scratch, tool = (
            notebook.index_with("widgets.play_a_hand("),
            notebook.index_with("widgets.advice_tool("),
        )
        notebook.run_cell(notebook.index_with("import widgets"))

        expect(answer(notebook, WRONG)).to_contain_text("Hint:")
        slipped = answer(notebook, RIGHT.replace("upcard >= 7", "total >= 7"))
        expect(slipped).to_contain_text("total is not the variable that is needed")
        expect(slipped).to_contain_text("line by line")
        expect(notebook.run_cell(scratch, 'check.hint("advise")')).to_contain_text("A nudge")
        expect(answer(notebook, ENDLESS)).to_contain_text("still running after 15 seconds")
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

        notebook.run_cell(scratch, "import itertools, time\ntotal = 0")
        for loop in ENDLESS_CELLS:
            cell = start(notebook, scratch, loop)
            stop(page)
            expect(cell).to_contain_text("KeyboardInterrupt")
            expect(cell).not_to_contain_text("blackjack_site")
        expect(notebook.run_cell(scratch, "total + 54")).to_contain_text("54")

        for flood in ("print(total)", "display(total)", 'print("x" * 10**6)'):
            cell = start(notebook, scratch, f"while total < 17: {flood}")
            page.wait_for_function(
                f"{PANEL}.context.model.toString().includes('shown too much')", polling=500
            )
            stop(page)
            expect(cell).not_to_contain_text("[*]")
            outputs = notebook.content()["cells"][scratch]["outputs"]
            assert "KeyboardInterrupt" in outputs[-1]["ename"] and len(json.dumps(outputs)) < 120_000
        cell = notebook.run_cell(scratch, 'for n in range(50_000): print(n)\nprint("Done", "at last")')
        expect(cell).to_contain_text("49999\nDone at last")

        # This loop is in compiled code, where Python cannot be stopped.
        cell = start(notebook, scratch, "max(itertools.repeat(0))")
        stop(page)
        button(page, "Restart Python").click()
        expect(cell).not_to_contain_text("[*]")
        expect(notebook.run_cell(scratch, "6 * 9")).to_contain_text("54")
        assert saved_answer(notebook) == RIGHT
        expect(notebook.show(tool).get_by_text("Run this cell")).to_be_visible()


def test_work_is_kept_downloaded_graded_and_restored(address, tmp_path):
    with browser_with(tmp_path / "home", kernels=False) as page:
        page.goto(address)
        SiteNotebook(page, START)
        expect(page.get_by_role("region", name="Keeping your work")).to_contain_text("only in this browser")
        notebook = SiteNotebook.open(page, LESSON)
        notebook.type_into(notebook.index_of("advise"), WRONG)
        notebook.wait_until_saved()
        assert page.evaluate(OVERLAPPING_SAVES) == "saved"
        page.reload()
        assert saved_answer(SiteNotebook.open(page, LESSON)) == WRONG

    with browser_with(tmp_path / "home", kernels=False) as page:
        page.goto(address)
        notebook = SiteNotebook.open(page, LESSON)
        assert saved_answer(notebook) == WRONG
        # Even what is not saved yet must be in the file.
        page.evaluate("() => { jupyterapp.serviceManager.contents.save = () => new Promise(() => {}) }")
        notebook.type_into(notebook.index_of("advise"), RIGHT)
        name, data = notebook.download()

    results = graded(data)
    assert name == "advisor.ipynb" and not recognise(data, ADVISOR).notes
    assert {name: result.score for name, result in results.items() if result.score} == {
        "advise": results["advise"].max_score
    }

    with browser_with(tmp_path / "library", kernels=False) as page:
        page.goto(address)
        SiteNotebook(page, START)
        restore(page, "notes.ipynb", b"Dear diary")
        expect(page.get_by_text("That file is not a notebook")).to_be_visible()
        for filename, copy in (("advisor (1).ipynb", "restored"), ("advisor-restored.ipynb", "restored-2")):
            restore(page, filename, data)
            assert saved_answer(SiteNotebook(page, f"01-advisor/advisor-{copy}.ipynb")) == RIGHT
        assert "YOUR CODE HERE" in saved_answer(notebook := SiteNotebook.open(page, LESSON))
        assert json.loads(notebook.download()[1])["cells"] != json.loads(data)["cells"]
