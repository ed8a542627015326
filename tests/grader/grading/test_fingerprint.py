"""A change to any code that a score depends on causes a regrade, and a change to another lesson's does not."""

import subprocess
import sys
from pathlib import Path

import pytest

from blackjack_grader.grading.fingerprint import scoring_code
from blackjack_grader.grading.fingerprint import tests_digest as digest
from support.grading import ADVISOR, LESSONS, ROOT, each_lesson


@pytest.mark.parametrize(
    ("file", "regrades"),
    [
        ("autograder/blackjack_reference/advisor/hidden.py", True),
        ("autograder/blackjack_reference/scoring.py", True),
        ("course/blackjack_course/checks/advisor/known_mistakes.json", True),
        ("course/blackjack_course/checks/advisor/exercises.py", True),
        ("course/blackjack_course/checks/diagnosis/judging.py", True),
        ("autograder/blackjack_grader/sandbox/worker.py", True),
        ("autograder/blackjack_grader/intake/choosing.py", True),
        ("autograder/blackjack_reference/hands/hidden.py", False),
        ("course/blackjack_course/checks/hands/exercises.py", False),
        ("autograder/blackjack_grader/reports/feedback.py", False),
    ],
)
def test_an_edit_changes_the_digest_only_if_it_can_change_a_score(file, regrades, monkeypatch):
    before, read = digest(ADVISOR, LESSONS), Path.read_bytes
    assert (ROOT / file).is_file()
    monkeypatch.setattr(Path, "read_bytes", lambda path: read(path) + b"#" * (path == ROOT / file))
    assert (digest(ADVISOR, LESSONS) != before) == regrades


@each_lesson
def test_every_module_that_a_lessons_tests_load_is_in_its_digest(lesson):
    code = (
        f"import sys, blackjack_reference.{lesson.module}, blackjack_grader.sandbox.worker\n"
        "for name, module in sys.modules.items():\n"
        "    if name.startswith('blackjack_'): print(module.__file__)"
    )
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert set(map(Path, loaded.splitlines())) - set(scoring_code(lesson, LESSONS)) == set()
