"""Warm-ups, help, progress, and checks that must not mislead."""

import json

import pytest

from blackjack_course.checks import Case, Checker
from blackjack_course.checks.advisor import check
from support.checking import run_cell, verdict_on
from support.editing import SLIP, SOLUTIONS, add, notebook, place, stub
from support.grading import SHIPPED_ADVISOR, command, solved


@pytest.fixture
def kernel():
    return run_cell("\n".join(SOLUTIONS.values()), {"__name__": "__main__", "check": check})


@pytest.mark.parametrize(
    ("cell", "words"),
    [
        (SOLUTIONS["advise"].replace("upcard):", "upcard)"), "SyntaxError"),
        (SOLUTIONS["advise"] + "\nreturn 5", "'return' outside function"),
        ("1 / 0\n" + SLIP, "ZeroDivisionError"),
    ],
)
def test_an_old_definition_does_not_pass_for_a_cell_that_failed(kernel, cell, words):
    run_cell(cell, kernel)
    verdict = check.verdict("advise", kernel)
    assert verdict.headline == "its cell stopped with an error" and words in verdict.detail
    assert check.verdict("run_advisor", kernel).headline == "the cell of advise stopped with an error"
    assert check.verdict("zone", kernel).status == "passed"
    assert check.verdict("advise", run_cell(SOLUTIONS["advise"], kernel)).status == "passed"


@pytest.mark.parametrize("before", ["next_age = ...", "next_age = 20", ""])
@pytest.mark.parametrize(
    "cell",
    [
        "next_age = 1 / 0",
        "1 / 0\nnext_age = 20",
        "next_age = 20\n1 / 0",
        "next_age = (20",
        "a, next_age = 1 / 0",
    ],
)
def test_a_value_whose_cell_crashed_is_neither_right_nor_unwritten(kernel, before, cell):
    run_cell(cell, run_cell(before, kernel))
    assert check.verdict("next_age", kernel).headline == "its cell stopped with an error"
    assert check.verdict("next_age", run_cell("next_age = 20", kernel)).status == "passed"


def test_a_crash_after_a_function_was_defined_is_not_held_against_it(kernel):
    assert check.verdict("advise", run_cell(SOLUTIONS["advise"] + "\n1 / 0", kernel)).status == "passed"


@pytest.mark.parametrize(
    ("edited", "headline"),
    [
        (SOLUTIONS["advise"].replace("advise", "advice"), "its cell has changed"),
        (SOLUTIONS["advise"].replace("def advise", "def "), "its cell stopped with an error"),
    ],
)
def test_an_old_definition_does_not_pass_once_its_cell_has_lost_the_name(kernel, edited, headline):
    run_cell(SOLUTIONS["advise"], kernel, "answer")
    assert check.verdict("advise", run_cell(edited, kernel, "scratch")).status == "passed"
    assert check.verdict("advise", run_cell(edited, kernel, "answer")).headline == headline
    assert check.verdict("advise", run_cell(SOLUTIONS["advise"], kernel, "moved")).status == "passed"


def test_a_class_does_not_pass_on_the_old_version_of_its_parent(kernel):
    practice = Checker()
    practice.warm_up("Child")(lambda: [Case((), lambda got: None)])
    parent = "class Parent:\n    def size(self):\n        return 1"
    for cell in (parent, "class Child(Parent): ...", parent):
        run_cell(cell, kernel)
    assert practice.verdict("Child", kernel).status == "passed"
    run_cell(parent.replace("1", "2"), kernel)
    assert practice.verdict("Child", kernel).detail == "Child still inherits from the old Parent."


def test_progress_does_not_call_an_answer_unwritten_that_may_be_written(capsys):
    kernel = {"__name__": "__main__", "check": check}
    run_cell("\n".join([stub("is_valid"), SOLUTIONS["run_advisor"], "check.progress()"]), kernel)
    said = capsys.readouterr().out
    assert "○ advise: not defined yet, so run its cell" in said
    assert "○ is_valid: not written yet" in said
    assert "○ run_advisor: it needs is_valid, which is not written yet" in said


@pytest.mark.parametrize("scratch", ["assert advise(12, 4", "strip = [1", "text = 'a"])
def test_a_broken_cell_that_defines_no_answer_is_not_held_against_one(kernel, scratch):
    run_cell(scratch, run_cell("strip = text = 1", kernel))
    assert check.verdict("run_advisor", kernel).status == "passed"


def test_a_right_answer_is_not_blamed_for_the_function_that_it_uses(kernel):
    run_cell("def is_valid(text, low, high):\n    return False", kernel)
    verdict = check.verdict("run_advisor", kernel)
    assert (verdict.status, verdict.headline) == ("blocked", "waits for is_valid")


def test_help_comes_a_step_at_a_time(capsys):
    fresh = Checker(check._package)
    for steps in (1, 2, 3, 3):
        fresh.hint("advise")
        said = capsys.readouterr().out
        shown = [text.strip() in said for text in check.help["advise"].values()]
        assert shown == [step < steps for step in range(3)]


@pytest.mark.parametrize(
    ("cell", "name"),
    [
        ("check.hint(advise)", "advise"),
        ('check.hint("Advise")', "advise"),
        ('check.hint(" run advisor() ")', "run_advisor"),
        ("next_age = ...\ncheck.hint(next_age)", "next_age"),
        ("check.hint(zone(12))", "zone"),
        ('for zone in ["advise"]:\n    check.hint(zone)', "advise"),
        ('check("postage")\ncheck("zone")\ncheck.hint()', "postage"),
    ],
)
def test_help_is_for_the_exercise_that_was_meant(kernel, capsys, cell, name):
    run_cell(cell, kernel)
    assert check.help[name]["nudge"].strip() in capsys.readouterr().out


@pytest.mark.parametrize("given", ["", "advice", 3, None, ["advise"]])
def test_help_for_no_exercise_lists_the_exercises(capsys, given):
    practice = Checker()
    practice.warm_up_value("seven", 7)
    practice.hint(given)
    assert capsys.readouterr().out.endswith('check.hint("seven"). This lesson has: seven.\n')


def test_a_failed_check_mentions_help(kernel, capsys):
    run_cell('check("advise")', kernel)
    assert "check.hint" not in capsys.readouterr().out
    run_cell(SLIP + '\ncheck("advise")', kernel)
    assert 'check.hint("advise")' in capsys.readouterr().out


def test_a_warm_up_may_be_a_value_or_a_function():
    practice = Checker()
    practice.warm_up_value("seven", 7)
    practice.warm_up("double")(lambda: [Case((2,), 4)])
    assert verdict_on("seven = ...", "seven", practice).status == "untried"
    assert verdict_on("seven = 8", "seven", practice).detail == "seven is 8; it should be 7."
    assert verdict_on("double = lambda x: 2 * x", "double", practice).status == "passed"


def test_progress_reads_the_points_and_the_written_answer_from_the_saved_notebook(
    kernel, capsys, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    run_cell(SLIP.replace("<= 11", "<= 10"), kernel)

    def progress():
        run_cell("check.progress()", kernel)
        return capsys.readouterr().out

    assert "save the notebook to see" in progress()
    (tmp_path / "mine.ipynb").write_bytes(solved())
    said = progress()
    assert "✗ advise: not right yet (35 points)" in said and "still blank" in said
    assert f"at least 55 of {SHIPPED_ADVISOR.max_score:g} so far" in said and "partly right" in said
    assert "will mark the written answer later, for up to 10 more points" in said
    (tmp_path / "mine.ipynb").write_bytes(solved(choosing_tests="Boundaries."))
    assert "✓ the written answer: written" in progress()


@pytest.mark.slow
def test_the_command_skips_questions_and_counts_an_exercise_whose_check_is_lost(tmp_path):
    slip = SOLUTIONS["advise"].replace("total <= 11", "total < 11")
    nb = add(notebook(zone=stub("zone"), advise=slip), "run_advisor()", after="run_advisor")
    del nb["cells"][place(nb, "zone_test")]
    (tmp_path / "01-advisor").mkdir()
    (tmp_path / "01-advisor/advisor.ipynb").write_text(json.dumps(nb))
    done = command("blackjack", "check", "advisor.ipynb", "--json", cwd=tmp_path, status=1)
    statuses = dict.fromkeys(check.exercises, "untried") | dict.fromkeys(SOLUTIONS, "passed")
    assert json.loads(done.stdout) == {
        "points": 45,
        "max_points": SHIPPED_ADVISOR.max_score,
        "exercises": statuses | {"zone": "untried", "advise": "wrong"},
        "lines": dict.fromkeys(statuses) | {"advise": 2},
    }
    assert "waits for someone to type" in done.stderr and "⚠" not in done.stderr
