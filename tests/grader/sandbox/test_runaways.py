"""Whatever goes wrong in one place costs only the answers that need it."""

import json
from dataclasses import replace

import pytest

from blackjack_course.checks.advisor import exercises as advisor
from blackjack_grader.grading.scoring import fork_server_for, score_work
from blackjack_grader.intake.finding import recognise
from blackjack_grader.sandbox import meter, session
from support.editing import FULL, SOLUTIONS, add, notebook, scores
from support.grading import ADVISOR, ROOT, fork_server, graded, solved


@pytest.fixture(autouse=True)
def short_limits(monkeypatch):
    monkeypatch.setattr(session, "STATEMENT_SECONDS", 0.6)
    monkeypatch.setattr(meter, "GRACE", 0.6)
    for name in ("zone", "advise"):
        monkeypatch.setitem(
            advisor.check.exercises, name, replace(advisor.check.exercises[name], seconds=0.6)
        )


HARMLESS = {
    "warning": "import warnings, sys\nwarnings.warn('careful')\nprint('oh', file=sys.stderr)",
    "magics": "%matplotlib inline\n%load_ext autoreload\nzone?",
    "pip": "!pip install pandas\n%pip install numpy",
    "input": "name = input('Name? ')",
    "exit": "exit()",
    "sys.exit": "import sys\nsys.exit(3)",
    "os._exit": "import os\nos._exit(0)",
    "error": "1 / 0",
    "interrupt": "raise KeyboardInterrupt",
    "missing module": "import no_such_module",
    "endless loop": "while True:\n    pass",
    "sleep": "import time\ntime.sleep(1000)",
    "flood": "for _ in range(20_000):\n    print('x' * 1000)",
    "closed output": "import sys\nsys.stdout.close()",
    "display": "display(1)\ncheck('zone')\nwidgets.play_a_hand()",
    "await": "import asyncio\nawait asyncio.sleep(0)",
}


@pytest.mark.sweep
@pytest.mark.parametrize("what", HARMLESS)
def test_trouble_in_another_statement_costs_nothing(what):
    nb = add(notebook(zone=HARMLESS[what] + "\n" + SOLUTIONS["zone"]), HARMLESS[what], before="card_value")
    assert scores(graded(nb)) == FULL


@pytest.mark.parametrize(
    "source", ["def broken(:", "(" * 5000, "x = " + "-" * 100_000 + "1", "%%bash\nls", "\x00"]
)
def test_a_cell_that_is_not_python_costs_nothing(source):
    assert scores(graded(add(notebook(), source, before="card_value"))) == FULL


def test_a_timed_answer_cell_counts():
    assert scores(graded(solved(zone="%%time\n" + SOLUTIONS["zone"]))) == FULL


def test_a_syntax_error_is_shown_with_its_line():
    results = graded(solved(zone="def zone(total):\n    if total = 3:\n        pass"))
    assert scores(results) == FULL | {"zone": 0}
    assert (
        "SyntaxError" in results["zone"].message
        and "line 2 of the cell: if total = 3:" in results["zone"].message
    )


RUNAWAYS = {
    "loop": ("while True:\n        pass", "still running after 0.6 seconds\n  at line"),
    "swallowing loop": (
        "while True:\n        try:\n            while True: pass\n        except BaseException:\n            pass",
        "still running",
    ),
    "loop inside C": ("return 9 ** 9 ** 9 ** 2", "still running"),
    "deadlock": ("import threading\n    threading.Event().wait()", "still running"),
    "os._exit": ("import os\n    os._exit(0)", "ended the Python process"),
    "segfault": ("import faulthandler\n    faulthandler._read_null()", "ended the Python process"),
    "exit": ("exit()", "SystemExit"),
    "memory": ("hoard = []\n    while True:\n        hoard.append(bytes(10**8))", "all the memory"),
    "recursion": ("return zone(total)", "RecursionError"),
    "output": ("while True:\n        print('x' * 10_000)", "still running"),
    "huge result": ("return list(range(10**6))", "far too large|still running"),
    "many large results": ("return ['x' * 90_000] * 8", "too large"),
    "result that holds itself": ("loop = []\n    loop.append(loop)\n    return loop", "contains itself"),
    "huge error": ("raise ValueError('x' * 10**7)", "ValueError"),
    "forged reply": (
        "import os\n    for fd in range(3, 20):\n"
        "        try: os.write(fd, b'\\0\\0\\0\\2{}')\n        except OSError: pass",
        "ended the Python process",
    ),
}


@pytest.mark.sweep
@pytest.mark.parametrize("what", RUNAWAYS)
def test_a_runaway_answer_loses_only_its_own_points(what):
    body, why = RUNAWAYS[what]
    results = graded(solved(zone=f"def zone(total):\n    {body}"))
    assert scores(results) == FULL | {"zone": 0}
    assert any(words in results["zone"].message for words in why.split("|")), results["zone"].message
    assert len(results["zone"].message) < 1000


@pytest.mark.slow
def test_an_endless_loop_costs_its_own_points_only():
    results = graded(solved(advise="def advise(total, upcard):\n    while True:\n        total += 1"))
    assert scores(results) == FULL | {"advise": 0, "run_advisor": 15}
    assert "It uses advise" in results["run_advisor"].message


def test_groups_that_passed_before_the_loop_keep_their_points():
    looping = SOLUTIONS["zone"].replace('return "Bust"', "while True: pass")
    result = graded(solved(zone=looping))["zone"]
    assert result.score == 5 and "zone(22) was still running" in result.message


@pytest.mark.slow
def test_a_long_experiment_does_not_count_against_the_function():
    slow = "def work(n):\n    for _ in range(n):\n        pass\n" + SOLUTIONS["zone"].replace(
        "):\n", "):\n    work(10)\n", 1
    )
    assert scores(graded(add(notebook(zone=slow), "work(10**12)", after="zone"))) == FULL


def test_a_notebook_full_of_exits_still_has_its_answers_graded():
    nb = add(notebook(), *["import os\nos._exit(0)"] * 100, before="card_value")
    assert scores(graded(nb)) == FULL


def test_an_unseeded_generator_gives_the_same_result_every_time():
    dice = "import random, numpy\nrng = numpy.random.default_rng()\ndef zone(total):\n"
    dice += "    return [random.random(), random.Random().random(), rng.random(), numpy.random.rand()]"
    with fork_server_for(ADVISOR, ROOT) as another:
        again = score_work(recognise(solved(zone=dice), ADVISOR), ADVISOR, another).exercises["zone"]
    assert "returned [0." in again.message and graded(solved(zone=dice))["zone"] == again


def test_what_a_cell_printed_is_kept_short():
    work = recognise(json.dumps(add(notebook(), HARMLESS["flood"])).encode(), ADVISOR)
    assert score_work(work, ADVISOR, fork_server(ADVISOR)).outputs[-1] == ("x" * 1000 + "\n" + "x" * 999)


def test_time_spent_queueing_for_a_processor_is_not_counted():
    class Queueing:
        """A process that is ready to run, and gets a twentieth of a processor."""

        used = 0.0

        def cpu_times(self):
            self.used += meter.POLL / 20
            return (self.used, 0.0)

    process = Queueing()
    watch = meter.Meter(process, 3)
    watch._past_other_limits = lambda: ""
    watch._all_asleep = lambda: False
    assert [watch.exceeded() for _ in range(int(60 / meter.POLL))] == [""] * 600
    assert any("still running" in watch.exceeded() for _ in range(200))


@pytest.mark.slow
def test_grading_works_without_fork_and_under_the_audit_hook_alone():
    work = recognise(solved(zone="def zone(total):\n    while True: pass"), ADVISOR)
    with fork_server_for(ADVISOR, ROOT, fork=False, system_layers=False) as fresh:
        assert scores(score_work(work, ADVISOR, fresh).exercises) == FULL | {"zone": 0}
        assert len(fresh.gaps) == 4 and "your files" in fresh.gaps[0]
