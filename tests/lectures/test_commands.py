"""`lecture` and `lab-plan`, on lectures that an instructor has edited."""

import os
import re
import shutil
import sys
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from playwright.sync_api import expect

from blackjack_course.cli import lab as lab_command
from blackjack_course.files.saving import save
from blackjack_grader.publish.samples import samples, solutions, submission
from support.installing import free_ports
from support.instructor import refusal, teach
from support.lab import LabServer
from support.lectures import FOLDER
from support.pages import PNG, PNG_URI, Page


def cell(kind, source, make=new_markdown_cell, **metadata):
    return make(source, metadata={"slideshow": {"slide_type": kind}, **metadata})


def code(source, kind="-", **metadata):
    return cell(kind, source, new_code_cell, **metadata)


def write_lecture(course, *cells):
    notebook = new_notebook(cells=[cell("slide", "# Hands"), *cells])
    return save(course.root / "lectures/02-hands.ipynb", nbformat.writes(notebook))


@pytest.fixture
def no_lab(monkeypatch):
    monkeypatch.setattr(lab_command, "start_jupyterlab", lambda *args, **options: None)
    monkeypatch.setattr("os.environ", dict(os.environ))


def presented(course):
    return [one.source for one in nbformat.read(course.root / "presenting/02-hands.ipynb", 4).cells]


def test_the_page_has_outputs_and_pictures_but_no_notes_or_skipped_cells(course, tmp_path):
    save(course.root / "lectures/02-hands/my dot.png", PNG)
    pasted = cell(
        "fragment", "![Pasted](attachment:a.png) ![Beside](02-hands/my%20dot.png) $x^2$ costs $5 or $10"
    )
    pasted.attachments = {"a.png": {"image/png": PNG_URI.partition(",")[2]}}
    write_lecture(
        course,
        code("secret = 6", jupyter={"source_hidden": True}),
        code("import sys; print('<b>', secret * 7); print('war' + 'ning', file=sys.stderr)"),
        code("1 / 0", tags=["raises-exception"]),
        cell("notes", "For my eyes"),
        code("skipped()", "skip"),
        pasted,
    )
    teach(course, "lecture", "2", "--out", tmp_path / "slides.html")
    html = (tmp_path / "slides.html").read_text()
    page = Page(html[html.index("<main") : html.index("</main>")])
    assert page.pictures == [PNG_URI] * 2 and "math" in page.tags and not page.dangers
    assert all(words in page.text for words in ("<b> 42", "ZeroDivisionError", "costs $5 or $10"))
    assert not any(words in page.text for words in ("secret = 6", "warning", "For my eyes", "skipped"))


@pytest.mark.sweep
@pytest.mark.parametrize(
    "form", ["{}", "<!--\n{}\n-->", "```python\n{}\n```"], ids=["code", "comment", "fence"]
)
def test_an_answer_of_any_lesson_is_not_posted(course, tmp_path, form):
    answer = solutions(course.lesson("01"))["advise"]
    write_lecture(course, code(answer) if form == "{}" else cell("-", form.format(answer)))
    out = save(tmp_path / "slides.html", "last week's")
    assert "the answer to advise in 01-advisor" in refusal(course, "lecture", "02", "--out", out)
    assert out.read_text() == "last week's"


@pytest.mark.parametrize(
    ("added", "words"),
    [
        (code("nothing"), "slide 'Second' stops with NameError"),
        (cell("-", "![Far away](https://example.org/a.png)"), "is not a file in"),
    ],
)
def test_a_slide_that_cannot_be_drawn_is_named(course, tmp_path, added, words):
    write_lecture(course, cell("slide", "## Second"), added)
    assert words in refusal(course, "lecture", "02", "--out", tmp_path / "slides.html")


def test_a_missing_or_damaged_lecture_and_a_wrong_destination(course):
    assert "blackjack-teach upgrade" in refusal(course, "lecture", "02")
    path = write_lecture(course)
    assert "Choose from: 02-hands" in refusal(course, "lecture", "01")
    assert ".html" in refusal(course, "lecture", "02", "--out", path)
    path.write_text("{")
    assert "damaged" in refusal(course, "lecture", "02")


def test_a_renamed_lesson_keeps_its_lecture_and_another_with_its_number_does_not_get_it(course, no_lab):
    write_lecture(course)
    folder = (course.source / "02-hands").rename(course.source / "02-totals")
    teach(course, "lecture", "02")
    assert presented(course) == ["# Hands"]
    (folder / "hands.ipynb").rename(folder / "totals.ipynb")
    assert "no lectures/02-totals.ipynb" in refusal(course, "lecture", "02")


def test_it_opens_with_the_commonest_mistakes_and_nothing_of_the_students(course, no_lab):
    write_lecture(course, cell("slide", "## Puzzle"))
    teach(course, "lecture", "02")
    assert presented(course) == ["# Hands", "## Puzzle"]

    lesson = course.lesson("01")
    known = {one.exercise: one for one in reversed(samples(lesson)) if one.is_known}
    own_name = "def zone(total):\n    def by_sample_a(): pass\n    if by_sample_a:\n        return 'Safe'"
    wrong = [("advise", known["advise"].code)] * 3 + [("is_valid", known["is_valid"].code)] * 2
    for number, (exercise, answer) in enumerate([*wrong, ("zone", own_name)]):
        notebook = submission(lesson, {**solutions(lesson), exercise: answer})
        save(course.submitted(lesson, f"sample-{number}") / lesson.path.name, notebook)
    teach(course, "grade", "01")
    teach(course, "lecture", "02")
    _, slide, _ = presented(course)
    assert re.findall(r"`(\w+)`: (\d) of 6", slide) == [("advise", "3"), ("is_valid", "2"), ("zone", "1")]
    assert known["advise"].hint[1:20] in slide and "`…` is a function" in slide and "sample" not in slide


def test_what_was_typed_in_a_lecture_is_kept(course, no_lab):
    write_lecture(course, code("1 + 1"), cell("notes", "**2 minutes.** Wait."))
    teach(course, "lecture", "02")
    assert "kept in" not in teach(course, "lecture", "02").out
    copy = course.root / "presenting/02-hands.ipynb"
    assert "Wait." in copy.with_name("02-hands-notes.html").read_text() and "Wait." not in copy.read_text()
    copy.write_text(copy.read_text().replace("1 + 1", "2 + 2"))
    assert "02-hands-edited-1.ipynb" in teach(course, "lecture", "02").out
    assert "2 + 2" in copy.with_stem("02-hands-edited-1").read_text() and presented(course)[1] == "1 + 1"


def test_the_plan_shows_the_instructors_own_known_mistake(course):
    plan = (
        (FOLDER / "02-hands.toml")
        .read_text()
        .replace('about = ["only the last card", ', 'about = ["my own", ')
    )
    save(course.root / "lectures/02-hands.toml", b"\xef\xbb\xbf" + plan.replace("\n", "\r\n").encode())
    own = '[[low_total]]\nswap = ["total = 0", "total = 7"]\nhint = "my own <hint>."'
    save(course.lesson("02").path.with_name("mistakes.toml"), own)
    teach(course, "lab-plan", "hands")
    text = Page((course.root / "reports/02-hands-lab-plan.html").read_text()).text
    assert "my own <hint>." in text and "every ace counts 1, and not" in text and "108–110" in text


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("goal =", "goal", "line 1"),
        ("[8,", '["8",', "minutes"),
        ("ask =", "say =", "needs ask"),
        ('"is_soft"', '"soft"', "'soft'"),
    ],
)
def test_a_faulty_plan_is_refused(course, old, new, words):
    save(course.root / "lectures/02-hands.toml", (FOLDER / "02-hands.toml").read_text().replace(old, new))
    assert words in refusal(course, "lab-plan", "02")


class Presenter(LabServer):
    settings = {}

    def command(self):
        return [
            str(Path(sys.executable).with_name("blackjack-teach")),
            "lecture",
            "01",
            "--no-browser",
            "--port",
            *map(str, free_ports(1)),
        ]


def run_until_it_is_sent(page, text, sent):
    """JupyterLab shows its kernel as idle a moment before it sends it any cell."""
    for tick in range(600):
        if any("execute_request" in frame and text in frame for frame in sent):
            return
        if tick % 20 == 0:
            page.keyboard.press("Shift+Enter")
        page.wait_for_timeout(100)
    pytest.fail(f"Shift+Enter did not run the cell with {text!r}.")


@pytest.mark.slow
@pytest.mark.browser
def test_it_is_presented_from_the_keyboard_with_live_code_and_widgets(course, chromium):
    shutil.copytree(FOLDER, course.root / "lectures")
    with Presenter(course.root) as server, chromium.new_page() as page:
        page.set_viewport_size({"width": 1280, "height": 720})
        sent = []
        page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(str(frame))))
        page.goto(server.link(""))
        active = page.locator(".jp-Deck .jp-Cell.jp-mod-active.jp-deck-mod-visible")
        expect(active).to_contain_text("Lecture 01")
        page.locator("#jupyterlab-splash").wait_for(state="detached")
        page.locator('.jp-Notebook-ExecutionIndicator[data-status="idle"]').wait_for(state="attached")
        for text in "Load the course", "A puzzle", "show_cards", "Take a card", "Let us play", "play_a_hand":
            page.keyboard.press("Space")
            expect(active).to_contain_text(text)
            if "jp-CodeCell" in active.get_attribute("class"):
                run_until_it_is_sent(page, text, sent)
        stand = active.get_by_role("button", name="Stand")
        stand.click()
        expect(stand).to_have_attribute("aria-disabled", "true")
        expect(active.locator(".bj")).to_be_in_viewport(ratio=1)
        assert page.locator(".jp-Deck h2:visible").evaluate("node => node.offsetHeight") > 40
        assert not (server.private / "settings/jupyterlab-slideshow").exists()
