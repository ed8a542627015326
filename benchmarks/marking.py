"""How soon the marking page answers in real JupyterLab: `python benchmarks/marking.py [--students 1000]`.

The page's own clock runs from a key to the frame that shows its result. Each generated student has an answer and a
saved chart of their own. It needs Chromium and the test extra.
"""

import argparse
import base64
import io
import json
import statistics
import sys
import tempfile
import time
from pathlib import Path

from matplotlib.figure import Figure

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))

from blackjack_course.files.saving import save
from blackjack_grader.cli.output import grade_with_progress
from blackjack_grader.model.course import Course
from blackjack_grader.publish.samples import generated_class
from support.editing import place
from support.grading import small_course
from support.lab import Chromium, find_chromium
from support.marking import MarkingLab

LESSON, REPEATS = "01-advisor", 50
WATCH = """() => {
    const frame = document.querySelector(".bj-marking");
    window.timed = new Promise(resolve => frame.addEventListener("keydown", ({timeStamp}) => {
        const watch = new MutationObserver(() => {
            watch.disconnect();
            requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - timeStamp)));
        });
        // The rubric's pane is drawn last.
        watch.observe(frame.querySelector(".bj-panel"), {subtree: true, childList: true});
    }, {once: true, capture: true}));
}"""


def chart() -> bytes:
    figure, picture = Figure(), io.BytesIO()
    figure.subplots().bar(range(2, 12), range(10))
    figure.savefig(picture, format="png")
    return picture.getvalue()


def prepare(folder: Path, students: int) -> Course:
    course, picture = small_course(folder, (LESSON,)), chart()
    lesson = course.lesson(LESSON)
    for student, data in generated_class(lesson, students).items():
        notebook = json.loads(data)
        at = place(notebook, next(iter(lesson.rubrics)))
        notebook["cells"][at]["source"] = f"A generated answer by {student}, with $\\frac{{1}}{{2}}$. " * 12
        # Bytes after a picture's end keep the browser from reusing the last one.
        own = base64.b64encode(picture + student.encode()).decode()
        output = {"output_type": "display_data", "data": {"image/png": own}, "metadata": {}}
        added = {
            "cell_type": "code",
            "id": "chart",
            "metadata": {},
            "source": "mine = 1",
            "outputs": [output],
        }
        notebook["cells"].insert(at + 1, added)
        save(course.submitted(lesson, student) / lesson.path.name, json.dumps(notebook))
    grade_with_progress(course, lesson)
    return course


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=1000)
    students = parser.parse_args().students
    times: dict[str, list[float]] = {"1": [], "Enter": []}
    with tempfile.TemporaryDirectory() as folder:
        course = prepare(Path(folder), students)
        start = time.perf_counter()
        with MarkingLab(course.root, LESSON) as server, Chromium(find_chromium()) as browser:
            page = browser.new_page()
            server.start_marking(page)
            opening = time.perf_counter() - start
            for _ in range(min(REPEATS, students - 1)):
                for key, taken in times.items():
                    page.evaluate(WATCH)
                    page.keyboard.press(key)
                    taken.append(page.evaluate("timed"))
    print(f"| In a class of {students:,} | Median | Slowest of {len(times['1'])} |\n| --- | --- | --- |")
    for name, key in (("An item, saved", "1"), ("The next answer", "Enter")):
        print(f"| {name} | {statistics.median(times[key]):.0f} ms | {max(times[key]):.0f} ms |")
    print(f"\nFrom the command to the first answer, with the start of Chromium: {opening:.0f} s")


if __name__ == "__main__":
    main()
