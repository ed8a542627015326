"""Files to feedback, side by side: `blackjack-teach grade` against plain nbgrader, and then at scale.

python benchmarks/grading.py [LESSON...] [--students 100] [--scale 1000, or 0 for none] [--no-baseline]
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil
from generated_class import varied_class
from nbgrader.api import Gradebook

from blackjack_course.files.saving import save
from blackjack_grader.model.course import CONFIG_FILE, Course
from blackjack_grader.publish.new_course import create

PLAIN_CONFIG = 'c = get_config()\nc.CourseDirectory.course_id = "blackjack"\n'


def prepare(folder: Path, lesson_name: str, students: int) -> Course:
    course = create(folder)
    lesson = course.lesson(lesson_name)
    for student, notebook in varied_class(lesson, students).items():
        save(course.submitted(lesson, student) / lesson.path.name, notebook)
    return course


def timed(course: Course, program: str, *args: str, memory: bool = False) -> tuple[float, float, bytes]:
    """Wall seconds, the peak megabytes of all its processes together if asked for, and what it printed."""
    command = [shutil.which(program, path=os.path.dirname(sys.executable)) or program, *args]
    start, peak = time.perf_counter(), 0
    with tempfile.TemporaryFile() as output:
        process = psutil.Popen(command, cwd=course.root, stdout=output, stderr=subprocess.DEVNULL)
        while memory and process.poll() is None:
            with suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(member.memory_full_info().pss for member in family))
            time.sleep(0.25)
        if process.wait():
            sys.exit(f"{program} {' '.join(args)} failed.")
        output.seek(0)
        return time.perf_counter() - start, peak / 1e6, output.read()


def side_by_side(folder: Path, name: str, students: int, baseline: bool) -> str:
    """Our time is the median of three new course folders, since so short a run varies by a tenth."""
    runs = []
    for number in range(3):
        course = prepare(folder / f"ours-{number}", name, students)
        name = course.lesson(name).name
        runs.append(timed(course, "blackjack-teach", "grade", name, "--json"))
    ours, _, printed = sorted(runs)[1]
    again = timed(course, "blackjack-teach", "grade", name, "--json")[0]
    if not baseline:
        return f"| {name} | | {ours:.1f} s | | | {again:.1f} s |"

    plain = prepare(folder / "plain", name, students)
    (plain.root / CONFIG_FILE).write_text(PLAIN_CONFIG)
    theirs = sum(timed(plain, "nbgrader", step, name)[0] for step in ("autograde", "generate_feedback"))
    with Gradebook(plain.directory.db_url, "blackjack") as book:
        scores = {each.student_id: each.code_score for each in book.assignment_submissions(name)}
    gains = [row["score"] - scores[row["student"]] for row in json.loads(printed)]
    same, higher = sum(abs(gain) < 1e-6 for gain in gains), sum(gain >= 1e-6 for gain in gains)
    agreement = f"{same} equal, {higher} higher, {students - same - higher} lower"
    return f"| {name} | {theirs:.0f} s | {ours:.1f} s | {theirs / ours:.0f} | {agreement} | {again:.1f} s |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lessons", nargs="*", default=["01"])
    parser.add_argument("--students", type=int, default=100)
    parser.add_argument("--scale", type=int, default=1000)
    parser.add_argument("--no-baseline", action="store_true")
    options = parser.parse_args()

    print("| Lesson | Plain nbgrader | `grade` | Times faster | Our scores | `grade`, nothing changed |")
    print("| --- " * 6 + "|")
    for name in options.lessons:
        with tempfile.TemporaryDirectory() as folder:
            print(side_by_side(Path(folder), name, options.students, not options.no_baseline), flush=True)

    if not options.scale:
        return
    print("\n| Submissions | Wall time | Per submission | Peak memory |\n" + "| --- " * 4 + "|")
    for students in (options.students, options.scale):
        with tempfile.TemporaryDirectory() as folder:
            course = prepare(Path(folder, "course"), options.lessons[0], students)
            seconds = timed(course, "blackjack-teach", "grade", options.lessons[0])[0]
            # In a run of its own, since measuring memory takes time.
            peak = timed(course, "blackjack-teach", "grade", options.lessons[0], "--force", memory=True)[1]
        print(
            f"| {students:,} | {seconds:.1f} s | {1000 * seconds / students:.0f} ms | {peak:.0f} MB |",
            flush=True,
        )


if __name__ == "__main__":
    main()
