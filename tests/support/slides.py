"""Draws a lecture's slides and its lab plan in Chromium, and finds what does not fit.

`python tests/support/slides.py FOLDER 01 02` saves pictures of them, six slides to a sheet.
"""

import io
import re
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from blackjack_course.files.saving import save
from blackjack_grader.lectures.exporting import slides_page
from blackjack_grader.lectures.lab_plan import plan_page
from blackjack_grader.lectures.slides import read_lecture, slides_of
from blackjack_grader.model.course import Course

ROOT = Path(__file__).parents[2]
SCREEN = {"width": 1280, "height": 720}
# How far the slide on show, or anything in it that scrolls, is too large.
EXCESS = """() => Math.max(...[...document.querySelectorAll("section.present, .present pre, .present .bj-scroll")]
    .flatMap(box => [box.scrollWidth - box.clientWidth, box.scrollHeight - box.clientHeight]))"""


def exported(name):
    path = ROOT / "lectures" / f"{name}.ipynb"
    return slides_page(Course.open(ROOT), path, slides_of(read_lecture(path).cells))


def each_slide(page, html):
    """Shows each slide in turn, whole, and yields a line if it overflows, or else ""."""
    page.set_viewport_size(SCREEN)
    with TemporaryDirectory() as folder:
        page.goto(save(Path(folder, "slides.html"), html).as_uri())
    page.add_style_tag(content=".reveal .fragment { transition: none !important }")
    page.wait_for_function("Reveal.isReady()")
    for index in range(page.evaluate("Reveal.getTotalSlides()")):
        page.evaluate("index => Reveal.slide(index, 0, 99)", index)
        excess = page.evaluate(EXCESS)
        heading = page.evaluate("Reveal.getCurrentSlide().querySelector('h1, h2')?.innerText")
        yield f"Slide {index + 1}, {heading}, overflows by {excess} pixels." if excess > 1 else ""


def printed_pages(page, name):
    """How many sheets the lab plan takes, on the worse of the two usual sizes of paper."""
    page.set_content(plan_page(Course.open(ROOT).lesson(name), ROOT / "lectures" / f"{name}.toml"))
    return max(len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) for paper in ("A4", "Letter"))


def save_sheets(pictures, stem):
    for first in range(0, len(pictures), 6):
        sheet = Image.new("RGB", (2 * 808, 3 * 458), "grey")
        for place, picture in enumerate(pictures[first : first + 6]):
            small = Image.open(io.BytesIO(picture)).resize((800, 450), Image.LANCZOS)
            sheet.paste(small, (4 + place % 2 * 808, 4 + place // 2 * 458))
        sheet.save(f"{stem}-{first // 6 + 1}.png")


def main(folder, *numbers):
    sys.path[0] = str(ROOT / "tests")
    from support.lab import Chromium, find_chromium

    names = [Course.open(ROOT).lesson(number).name for number in numbers]
    pages = {name: exported(name) for name in names if (ROOT / "lectures" / f"{name}.ipynb").exists()}
    with Chromium(find_chromium()) as browser:
        for name in names:
            page, pictures = browser.new_page(), []
            for fault in each_slide(page, pages[name]) if name in pages else ():
                pictures.append(page.screenshot())
                if fault:
                    print(name, fault)
            save_sheets(pictures, Path(folder, name[:2]))
            if (ROOT / "lectures" / f"{name}.toml").exists():
                page = browser.new_page()
                page.set_viewport_size({"width": 800, "height": 1050})
                print(name, f"has {len(pictures)} slides, and a plan of {printed_pages(page, name)} page(s).")
                page.screenshot(path=Path(folder, f"{name[:2]}-plan.png"), full_page=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
