import random

import pytest

from blackjack_grader.exams.questions import draw_papers
from blackjack_grader.exams.questions.drawing import on_own_code
from blackjack_grader.exams.questions.kinds import kinds_of
from blackjack_grader.exams.questions.own_code import submissions
from blackjack_grader.model.course import Course
from blackjack_grader.model.groups import Groups
from blackjack_grader.publish.samples import generated_class, solutions, submission
from support.exam_questions import ERROR, right_choices
from support.paths import ROOT

LOOP = "def low_total(cards):\n    total = 0\n    for rank in cards:\n        {}\n    return total"
USABLE = {
    "wrong": LOOP.format("total += card_value(rank)"),
    "talks": LOOP.format("total += 3\n        print('so far', total)"),
    "tabs": LOOP.format('total += 2  # my "secret" `note`').replace("    ", "\t").replace("\n", "\r\n"),
    "helpers": "import math\nBONUS = {}\nBONUS['A'] = 4\ndef worth(rank):\n    '''My secret.'''\n"
    "    return BONUS.get(rank, math.floor(2.5))\n"
    + LOOP.format("total += worth(rank)")
    + "\nprint(low_total([]))",
    "one-line-case": LOOP.format(
        "match rank:\n            case 'A': total += 1\n            case _: total += 2"
    ),
    "slow-cell": LOOP.format("total += 1") + "\nwhile True:\n    pass",
}
UNUSABLE = {
    "endless": LOOP.format("while True: total += 1"),
    "swallows": LOOP.format("while True:\n            try: total += 1\n            except: pass"),
    "one-long-step": LOOP.format("total += 9 ** 9 ** 9"),
    "recursion": LOOP.format("total += low_total(cards)"),
    "random": "import random\n" + LOOP.format("total += random.randint(1, 9)"),
    "reads": LOOP.format("total += len(open('../../nbgrader_config.py').read())"),
    "exits": "import os\n" + LOOP.format("os._exit(0)"),
    "asks": LOOP.format("total += int(input())"),
    "syntax": LOOP.format("total +="),
    "too-long": LOOP.format("\n        ".join(["total += 1"] * 40)),
    "deep": LOOP.format("total += " + "(" * 500 + "1" + ")" * 500),
    "borrowed": "from blackjack_course.game import hand_total as low_total",
    "blank": "",
}


def hand_in(course, lesson, student, notebook):
    course.submitted(lesson, student).mkdir(parents=True)
    (course.submitted(lesson, student) / lesson.path.name).write_bytes(notebook)


def ask(course, lesson, kinds, students):
    with submissions(course, [lesson]) as handed_in:
        for student in students:
            with handed_in.of(student) as own:
                yield student, [on_own_code(kind, own, [], random.Random(student)) for kind in kinds]


@pytest.mark.slow
def test_odd_code_gets_its_own_key_or_no_question(course):
    lesson = course.lesson("02")
    kinds = [kind for kind in kinds_of(course, lesson) if kind.template.exercise == "low_total"]
    codes = USABLE | UNUSABLE | {"crashes": LOOP.format("total += rank")}
    for student, code in codes.items():
        hand_in(course, lesson, student, submission(lesson, {"low_total": code}))
    hand_in(course, lesson, "garbage", b"\0not a notebook")
    asked = dict(ask(course, lesson, kinds, [*codes, "garbage"]))

    assert [name for name in (*UNUSABLE, "garbage") if any(asked[name])] == []
    assert asked["crashes"][0].choices[0] == ERROR
    for student in USABLE:
        for question in asked[student]:
            assert question.is_own and "secret" not in question.code
            assert right_choices(question) == [0], question
    assert "BONUS['A'] = 4" in asked["helpers"][0].code


def test_a_blank_answer_is_not_explained_as_a_right_one(course):
    lesson = course.lesson("02")
    hand_in(course, lesson, "half", submission(lesson, {"hand_total": solutions(lesson)["hand_total"]}))
    kinds = [kind for kind in kinds_of(course, lesson) if kind.template.exercise == "hand_total"]
    assert dict(ask(course, lesson, kinds, ["half"])) == {"half": [None, None]}


def test_code_reaches_only_its_authors_paper_and_their_groups(course):
    lesson = course.lesson("02")
    marked = {name: code.replace("cards", "marked") for name, code in solutions(lesson).items()}
    hand_in(course, lesson, "author", submission(lesson, marked))
    hand_in(course, lesson, "other", submission(lesson, dict.fromkeys(marked, UNUSABLE["endless"])))
    groups = Groups.load(course)
    groups.form(lesson.name, ["author", "partner"])
    groups.save()
    papers = draw_papers(course, [lesson], 8, ["author", "other", "partner"], 1, 0)
    counts = {name: sum("marked" in repr(question) for question in paper) for name, paper in papers.items()}
    assert counts == {"author": 2, "other": 0, "partner": 2, "spare-1": 0}


SHIPPED = Course.open(ROOT)


@pytest.mark.slow
@pytest.mark.parametrize("lesson", SHIPPED.lessons[1:], ids=lambda lesson: lesson.name)
def test_the_key_is_what_each_students_printed_code_does(course, lesson):
    notebooks = generated_class(lesson, 6)
    for student, notebook in notebooks.items():
        hand_in(course, lesson, student, notebook)
    kinds = [kind for kind in kinds_of(SHIPPED, lesson) if kind.template.can_be_own]
    asked = dict(ask(course, lesson, kinds, notebooks))
    assert all(asked["sample-01"]) and not any(asked["sample-06"])
    for question in filter(None, sum(asked.values(), [])):
        assert right_choices(question) == [0], question
