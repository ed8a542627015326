"""What holds of every shipped lecture and lab plan. Each one's own figures are in the file named after it."""

import importlib
import re
from concurrent.futures import ThreadPoolExecutor

import nbformat
import pytest

from blackjack_grader.lectures.lab_plan import HINTS_SHOWN, known_hints, read_plan
from blackjack_grader.lectures.slides import read_lecture, slides_of
from lessons.test_figures_are_held import rules
from support.axe import violations
from support.lectures import FOLDER, LECTURE_PROSE
from support.prose import unheld
from support.slides import each_slide, exported, printed_pages
from support.worked import lesson_named

# axe looks only at what is on show, and one run of it is far quicker than one for each slide.
SHOW_ALL = """() => {
    Reveal.destroy();
    document.querySelector("main").classList.remove("reveal");
    for (const slide of document.querySelectorAll(".slides > section")) {
        for (const name of ["hidden", "aria-hidden", "inert", "style"]) slide.removeAttribute(name);
        slide.style.position = "relative";
    }
}"""
every_lecture = pytest.mark.parametrize("name", sorted(path.stem for path in FOLDER.glob("*.ipynb")))
every_plan = pytest.mark.parametrize("name", sorted(path.stem for path in FOLDER.glob("*.toml")))


@every_plan
def test_every_figure_is_held(name):
    if name not in LECTURE_PROSE:
        importlib.import_module(f"lectures.test_{name.replace('-', '_')}")
    prose = LECTURE_PROSE[name]
    found = unheld(prose.all_claims() + rules(), prose.text)
    assert not found, "\n".join(["See tests/support/prose.py.", *found])


@every_lecture
def test_it_fills_the_hour_and_each_vote_has_its_answer(name):
    saved = nbformat.read(FOLDER / f"{name}.ipynb", 4)
    nbformat.validate(saved)
    assert not any(cell.get("outputs") for cell in saved.cells)
    slides = slides_of(read_lecture(FOLDER / f"{name}.ipynb").cells)
    assert all(slide.minutes for slide in slides)
    assert 46 <= sum(slide.minutes for slide in slides) <= 48
    votes = [index for index, slide in enumerate(slides) if slide.heading.startswith("Vote")]
    assert len(votes) in (3, 4)
    for index in votes:
        question, answer = ("\n".join(cell.source for cell in slides[at].cells) for at in (index, index + 1))
        assert len(re.findall(r"^- \*\*[A-E]\.\*\*", question, re.M)) >= 3
        assert answer.startswith("## Answer")


@every_plan
def test_the_plan_fills_the_lab_and_finds_its_known_mistakes(name):
    plan = read_plan(FOLDER / f"{name}.toml")
    assert sum(minutes for minutes, _ in plan.timing) == (50 if name == "00-start" else 110)
    for stuck in plan.stuck:
        hints = known_hints(lesson_named(name), stuck)
        # Each casino of the project has its own answers, and so no known mistakes.
        assert hints or name == "11-project", stuck.exercise
        for phrase in stuck.about[:HINTS_SHOWN]:
            assert any(phrase in hint for hint in hints), phrase


@pytest.mark.browser
@every_plan
def test_the_plan_prints_on_one_page(name, chromium):
    with chromium.new_page() as page:
        assert printed_pages(page, name) == 1
        assert not violations(page.locator("html"))


@pytest.mark.slow
@pytest.mark.browser
@every_lecture
def test_every_slide_fits_and_is_accessible(name, chromium):
    with ThreadPoolExecutor() as pool:  # Playwright's event loop has this thread.
        html = pool.submit(exported, name).result()
    with chromium.new_page() as page:
        assert not list(filter(None, each_slide(page, html)))
        page.evaluate(SHOW_ALL)
        assert not violations(page.locator(".slides"))
