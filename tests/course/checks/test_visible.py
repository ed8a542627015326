"""What a student sees from check() and from `blackjack check`."""

import json
import math
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from blackjack_course.checks.advisor import check
from blackjack_course.checks.authoring import chance
from blackjack_course.checks.notebook.display import as_html
from blackjack_course.errors import InputError
from support.checking import verdict_on
from support.editing import SLIP, add, notebook, stub
from support.grading import command, solved


def verdict(code, name="advise"):
    return verdict_on(code, name, check)


def test_a_wrong_answer_gets_its_smallest_case_and_a_hint():
    headline, case, hint = str(verdict(SLIP)).splitlines()
    assert re.fullmatch(r"✗ advise: \d+ of \d+ checks pass", headline)
    assert case == '  advise(16, 7) returned "Stand"; it should be "Hit".'
    assert hint.startswith('  Hint: "13 to 16" includes 16')


def test_a_crash_shows_the_students_line_and_none_of_ours():
    said = str(verdict("def advise(total, upcard):\n    return totl"))
    assert said.startswith("⚠") and "line 2 of the cell, in advise: return totl" in said and ".py" not in said


def test_untried_is_not_wrong():
    assert str(verdict(stub("advise"))).startswith("○ advise: not written yet")
    assert str(verdict("")).startswith("○ advise: not defined yet")
    needs = verdict(stub("is_valid") + "\ndef run_advisor():\n    is_valid('1', 2, 3)", "run_advisor")
    assert needs.status == "untried" and "It needs is_valid" in needs.detail


def test_markup_in_a_result_stays_text():
    page = as_html("verdict", verdict("def advise(*args):\n    return '<b>Hit'"), "")
    assert "&lt;b&gt;Hit" in page and "<b>" not in page
    assert "<code>&lt;</code> leaves" in as_html("verdict", verdict(SLIP), "")


def test_a_mistyped_name_lists_the_exercises():
    with pytest.raises(InputError, match="card_value, zone, advise"):
        check("advice")


@pytest.mark.slow
def test_the_check_command_says_what_is_left(tmp_path):
    path = tmp_path / "my advisor.ipynb"
    path.write_text(json.dumps(add(notebook(advise=SLIP, zone=stub("zone")), "1 / 0")), "utf-8-sig")
    before = path.read_bytes()
    said = command("blackjack", "check", path, cwd=tmp_path, status=1).stdout
    assert "3 of 5 exercises pass" in said and "Left to do: zone, advise, the written answer" in said
    assert "ZeroDivisionError" in said and path.read_bytes() == before

    path.write_bytes(solved(choosing_tests="Boundaries."))
    done = command("blackjack", "check", path, cwd=tmp_path)
    assert "Points: 90 of 90 so far" in done.stdout and done.stderr == ""
    assert "partly right" not in done.stdout

    path.write_bytes(solved()[:500])
    assert command("blackjack", "check", path, cwd=tmp_path, status=2).stderr.count("\n") == 1


@given(st.integers(1, 3000), st.floats(0.001, 0.999))
def test_right_code_fails_a_count_less_often_than_stated(trials, p):
    refused = [count for count in range(trials + 1) if not chance.plausible_count(count, trials, p)]
    assert stats.binom.pmf(refused, trials, p).sum() < chance.FALSE_FAILURE


@given(st.integers(1, 3000), st.floats(0.001, 0.999))
def test_right_code_fails_a_mean_less_often_than_stated(trials, p):
    margin = chance.mean_margin(trials, p * (1 - p), max(p, 1 - p))
    refused = [count for count in range(trials + 1) if abs(count / trials - p) > margin]
    assert stats.binom.pmf(refused, trials, p).sum() < chance.FALSE_FAILURE


def test_the_bounds_are_still_sharp():
    assert not chance.plausible_count(5000 + 7 * 50, 10_000, 0.5) and not chance.plausible_count(
        math.nan, 10, 0.5
    )
    assert chance.mean_margin(10_000, 1, 2) < 0.07
