import re

import pytest

from blackjack_course.errors import InputError
from blackjack_grader.exams.questions import draw_pools
from support.exam_questions import right_choices
from support.paths import ROOT

MANUAL = ROOT / "docs/exam-questions.md"
WORKED, TRACED = re.findall(r"```toml\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)


def own_pool(course, text, name="02.toml", encoding="utf-8"):
    (course.root / "questions").mkdir(exist_ok=True)
    (course.root / "questions" / name).write_bytes(text.encode(encoding))
    return draw_pools(course, [course.lesson("02")], 1, 5, 0)[0]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_the_manuals_worked_question_is_taken_first(course, encoding):
    pool = own_pool(course, WORKED.replace("\n", "\r\n"), "hands.toml", encoding)
    assert len(pool) == 5
    for question in pool:
        tens, cards = map(int, re.findall(r"\d+", question.text)[1::-1])
        assert question.choices[question.right] == f"{tens - 1}/{cards - 1}"


def test_the_manuals_traced_question_has_computed_keys(course):
    for question in own_pool(course, TRACED):
        assert question.kind.startswith("02-hands/count-high/") and right_choices(question) == [
            question.right
        ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[a", "cannot be read as TOML"),
        ('text = "x"', "text is out of place"),
        ("#" * 1_000_001, "too large"),
        (WORKED.replace("worked =", "working ="), "the key 'working'"),
        (WORKED.replace("right =", "# right ="), "it has no right"),
        (WORKED + "calls = true", "calls must be a number"),
        (WORKED.replace("rng.randint", "rng.nothing"), "its draw gave AttributeError"),
        (WORKED.replace("{{ cards }}", "{{ carts }}"), "'carts' is undefined"),
        (WORKED.replace("tens", "true"), "true has a meaning of its own"),
        (re.sub(r"wrong = .*", 'wrong = ["1", "1.0", "2"]', WORKED), "fewer than 3 wrong choices"),
        (WORKED.replace("rng.randint(20, 40)", "require(False)"), "require is hardly ever true"),
        (TRACED.replace('"output"', '"guess"'), "ask must be among"),
        (TRACED + 'exercise = "nothing"', "exercise is none of low_total"),
        (
            TRACED.replace("count = 0", "count = nothing"),
            "uses nothing, which is neither defined nor explained",
        ),
        (TRACED.replace("count = 0", "count = = 0"), "Python cannot read its code"),
    ],
    ids=lambda value: value[:30],
)
def test_a_faulty_template_gets_one_line(course, text, message):
    with pytest.raises(InputError, match=re.escape(message)) as raised:
        own_pool(course, text)
    assert "02.toml" in str(raised.value) and "\n" not in str(raised.value)


def test_a_file_that_names_no_lesson_is_not_passed_over(course):
    with pytest.raises(InputError, match="mine.toml must be named after a lesson"):
        own_pool(course, WORKED, "mine.toml")


def test_a_rewritten_lesson_keeps_the_questions_that_still_fit(course):
    path = course.lesson("02").path
    path.write_text(path.read_text("utf-8").replace("low_total", "careful_total"), "utf-8")
    edited = type(course).open(course.root)
    pools = draw_pools(edited, [edited.lesson("02")], 8, 2, 0)
    assert len(pools) == 8 and not any("low_total" in repr(pool) for pool in pools)
