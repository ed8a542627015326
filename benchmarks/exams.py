"""Makes an exam for a generated class, and reads its scanned answer sheets.

python benchmarks/exams.py [LESSON...] [--students 200] [--questions 20]
"""

import argparse
import json
import tempfile
from pathlib import Path
from random import Random

from grading import timed

from blackjack_course.files.saving import save
from blackjack_grader.exams.demo import generated_answers
from blackjack_grader.exams.exam import open_exam
from blackjack_grader.exams.scans.simulating import scans_pdf
from blackjack_grader.publish.new_course import create
from blackjack_grader.publish.samples import generated_class


def measure(folder: Path, lessons: list[str], students: int, questions: int) -> None:
    course, random = create(folder), Random(0)
    for lesson in map(course.lesson, lessons):
        for student, notebook in generated_class(lesson, students).items():
            save(course.submitted(lesson, student) / lesson.path.name, notebook)
    line = ("exam", "midterm", *lessons, "--questions", str(questions), "--seed", "benchmark")
    seconds, megabytes, _ = timed(course, "blackjack-teach", *line, memory=True)
    print(f"{students} papers of {questions} questions made in {seconds:.1f} s, within {megabytes:.0f} MB")

    exam = open_exam(course, "midterm")
    named = [paper for paper in exam.papers if not paper.is_spare]
    answers = {paper.label: generated_answers(paper, 0.6, random) for paper in named}
    save(folder / "scans.pdf", scans_pdf((folder / "papers/papers.pdf").read_bytes(), exam, answers, random))
    seconds, megabytes, said = timed(
        course, "blackjack-teach", "grade", "midterm", "scans.pdf", "--json", memory=True
    )
    scores = {one["student"]: one["score"] for one in json.loads(said)}
    right = sum(scores[one.label] == sum(map(str.__eq__, one.key, answers[one.label])) for one in named)
    waiting = sum(score is None for score in scores.values())
    print(f"{students} sheets read in {seconds:.1f} s, within {megabytes:.0f} MB")
    print(f"{right} have the right score, and {waiting} wait for a person")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lessons", nargs="*", default=["01", "02", "03"])
    parser.add_argument("--students", type=int, default=200)
    parser.add_argument("--questions", type=int, default=20)
    with tempfile.TemporaryDirectory() as scratch:
        measure(Path(scratch, "course"), **vars(parser.parse_args()))
