"""Exams of plain questions, which cost nothing to draw, and scans that have been roughly treated."""

import io
from pathlib import Path
from random import Random

import numpy as np
import pytest
from PIL import Image, ImageFilter

from blackjack_grader.exams import making
from blackjack_grader.exams.exam import Exam, Paper, open_exam
from blackjack_grader.exams.printing.papers import Style, papers_pdf
from blackjack_grader.exams.questions import Question
from blackjack_grader.exams.scans.simulating import blank_sheets
from support.instructor import teach

CODE = "def double(n):\n    return n * 2"


def plain_question(number, random, **more):
    choices = [f"choice {letter}" for letter in "vwxyz"[: 4 + number % 2]]
    fields = {
        "kind": f"kind-{number}",
        "title": f"Kind {number}",
        "lesson": "01-advisor",
        "text": f"What does `double({number})` return?",
        "code": CODE,
        "choices": tuple(choices),
        "right": random.randrange(len(choices)),
        "worked": f"Twice {number} is {2 * number}.",
    }
    return Question(**fields | more)


def plain_exam(count, id="0123ABCD", **more):
    """With one paper, and in no course."""
    questions = tuple(plain_question(number, Random(number), **more) for number in range(1, count + 1))
    return Exam(Path("midterm"), id, ("01-advisor",), (Paper(1, "spare-1", True, questions),))


def blank_sheet(exam, **style):
    papers = papers_pdf(exam, [(paper, None) for paper in exam.papers], Style(**style))
    return next(blank_sheets(papers, exam))[1]


def make_plain_exam(course, line="exam midterm 01 --questions 6 --spares 2"):
    """By the command. Questions 1 and 2 are on the student's own `advise`."""

    def draw(course, lessons, count, students, spares, seed):
        def question(who, number):
            own = {"is_own": True, "exercise": "advise"} if number <= 2 and who in students else {}
            return plain_question(number, Random(f"{who} {number}"), **own)

        everybody = [*students, *(f"spare-{number + 1}" for number in range(spares))]
        return {who: [question(who, number + 1) for number in range(count)] for who in everybody}

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(making, "draw_papers", draw)
        teach(course, line)
    return open_exam(course, line.split()[1])


def roughly_scanned(sheet, random):
    """Turned any way up, crooked, sheared, shrunk, blurred, on grey paper, grainy, and compressed."""
    shrink, angle = random.uniform(0.7, 0.95), np.radians(random.uniform(-4, 4))
    turn = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    back = turn @ [[1, random.uniform(-0.03, 0.03)], [0, random.uniform(0.98, 1.02)]] / shrink
    size = np.array(sheet.size) * shrink * 1.05
    shift = np.array(sheet.size) / 2 - back @ size / 2
    matrix = np.column_stack([back, shift]).ravel().tolist()
    image = sheet.transform(
        tuple(map(int, size)), Image.Transform.AFFINE, matrix, Image.Resampling.BILINEAR, fillcolor=255
    )
    image = image.filter(ImageFilter.GaussianBlur(random.uniform(0.3, 1.2) * shrink))
    grain = np.random.default_rng(random.getrandbits(32)).integers(-8, 9, image.size[::-1], np.int8)
    paper = np.linspace(random.uniform(0.8, 1), random.uniform(0.8, 1), image.width, dtype=np.float32)
    image = Image.fromarray((np.asarray(image) * paper + grain).clip(0, 255).astype(np.uint8))
    file = io.BytesIO()
    image.rotate(random.choice((0, 90, 180, 270)), expand=True).save(
        file, "JPEG", quality=random.randint(25, 75)
    )
    return Image.open(file)
