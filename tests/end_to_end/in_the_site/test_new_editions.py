"""A site that is published again reaches a student who has begun."""

import json
import os
import time

import nbformat
import pytest
from playwright.sync_api import expect

from blackjack_grader.model.course import Course
from blackjack_grader.publish.release import write_release
from support.grading import graded
from support.lab import PANEL, button
from support.lite import SUB_PATH, SiteNotebook, browser_with
from support.paths import ROOT

pytestmark = pytest.mark.site

LESSON = "01-advisor/advisor.ipynb"
FIXTURES = ROOT / "tests" / "fixtures"
CORRECTION = "This sentence was added in the second week."
# Where and how the released sites keep a notebook.
STORE = """([folder, path, content]) => new Promise((resolve) => {
    indexedDB.open(`JupyterLite Storage - ${folder}`).onsuccess = ({ target }) => {
        const time = "2026-09-01T12:00:00.000Z", name = path.split("/").pop();
        const file = { name, path, content, created: time, last_modified: time, format: "json", type: "notebook" };
        const files = target.result.transaction("files", "readwrite").objectStore("files");
        files.put({ ...file, writable: true }, path).onsuccess = () => resolve(target.result.close());
    };
})"""


def correct_the_lesson(root):
    source = nbformat.read(path := root / "source" / LESSON, 4)
    source.cells[0].source += f"\n\n{CORRECTION}"
    nbformat.write(source, path)
    course = Course.open(root)
    write_release(course, course.lesson("01"))


def sources(notebook):
    return ["".join(cell["source"]) for cell in notebook["cells"]]


def scores(notebook):
    return {name: result.score for name, result in graded(json.dumps(notebook).encode()).items()}


def test_a_correction_and_a_new_lesson_get_past_a_week_old_cache(publish, published, tmp_path):
    address, last_week = publish("01"), time.time() - 7 * 24 * 3600
    # A browser trusts its copy for a tenth of the file's age.
    for path in (published / "server").rglob("*"):
        os.utime(path, (last_week, last_week))
    with browser_with(tmp_path, kernels=False) as page:
        page.goto(address)
        notebook = SiteNotebook.open(page, LESSON)
        notebook.type_into(notebook.index_of("advise"), "# my answer")
        notebook.wait_until_saved()
        before = notebook.content()

        correct_the_lesson(published / "course")
        publish("01", "02")
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        expect(page.get_by_text("The course has been updated")).to_be_visible()
        page.goto("about:blank")
        page.goto(address)
        expect(page.get_by_text("advisor.ipynb: 1 cell changed")).to_be_visible()
        expect(notebook.show(0).locator(".jp-RenderedMarkdown")).to_contain_text(CORRECTION)
        after = notebook.content()
        assert sources(after) == [f"{sources(before)[0]}\n\n{CORRECTION}", *sources(before)[1:]]

        button(page, "Earlier versions").click()
        with page.expect_download() as coming:
            button(page.get_by_role("listitem").filter(has_text="lesson was updated"), "Download").click()
        assert sources(json.loads(coming.value.path().read_bytes())) == sources(before)
        page.keyboard.press("Escape")
        SiteNotebook.open(page, "02-hands/hands.ipynb")


def test_what_released_sites_stored_is_opened_whole_and_brought_up_to_date(publish, tmp_path):
    with browser_with(tmp_path, kernels=False) as page:
        page.goto(publish("00", "01"))
        SiteNotebook(page, "00-start/start.ipynb")
        for stored, path in (("format-1", LESSON), ("format-2", "01-advisor/advisor-restored.ipynb")):
            old = json.loads((FIXTURES / stored / "course/submitted/0001" / LESSON).read_bytes())
            page.evaluate(STORE, [f"/{SUB_PATH}/", path, old])
            notebook = SiteNotebook.open(page, path)
            page.wait_for_function(f"{PANEL}.context.model.metadata.blackjack_edition?.fingerprints")
            new = notebook.content()
            answers = [cell for cell in old["cells"] if cell["metadata"].get("nbgrader", {}).get("solution")]
            assert set(sources({"cells": answers})) <= set(sources(new))
            assert scores(new) == scores(old) and any(scores(old).values())
