"""The same lessons and answers, through our commands and through plain nbgrader's, get the same scores."""

import json
import os
import random
import sys

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell
from nbgrader.api import Gradebook

from blackjack_course.files.saving import save
from support.authoring import hidden, write_lesson
from support.grading import command
from support.own_lessons import POINTS, SETUP, Exercise, cells_of

SETTINGS = """c = get_config()
c.CourseDirectory.course_id = "blackjack"
c.IncludeHeaderFooter.header = "source/header.ipynb"
c.IncludeHeaderFooter.footer = "source/footer.ipynb"
c.Execute.timeout_func = lambda cell: 4 if "brief" in cell.metadata.get("tags", []) else 200
c.IgnorePattern.enabled = True
c.IgnorePattern.pattern = "^note:"
c.ClearSolutions.code_stub = {"python": "raise NotImplementedError('yours')"}
"""
AUTOTESTS = """
python3:
  setup: "from hashlib import sha1"
  hash: 'sha1({{snippet}}.encode("utf-8") + b"{{salt}}").hexdigest()'
  dispatch: "type({{snippet}})"
  normalize: "str({{snippet}})"
  check: 'assert {{snippet}} == \"\"\"{{value}}\"\"\", \"\"\"{{message}}\"\"\"'
  success: "print('Success!')"
  templates:
    default:
      - {test: "type({{snippet}})", fail: "{{snippet}} has the wrong type"}
      - {test: "{{snippet}}", fail: "{{snippet}} has the wrong value"}
"""
CATCHES = "import traceback\ntry:\n    assert caught == 1\nexcept AssertionError:\n    traceback.print_exc()"
UNITTEST = """import io, unittest
class Tests(unittest.TestCase):
    def test_one(self):
        self.assertEqual(unit(1), 2)
    def test_zero(self):
        self.assertEqual(unit(0), 0)
suite = unittest.defaultTestLoader.loadTestsFromTestCase(Tests)
result = unittest.TextTestRunner(stream=io.StringIO()).run(suite)
2 - len(result.failures + result.errors)"""

PYTHON = {
    "size": Exercise(
        "size = int(open('data.txt').read())",
        "assert size == double(2)",
        "size = 5",
        "from helpers import double\nwith open('data.txt', 'w') as file:\n    file.write('4')",
    ),
    "Box": Exercise(
        "class Box:\n    def __init__(self, item=None):\n        self.item = item",
        "import pickle\nassert pickle.loads(pickle.dumps(Box(3))).item == 3\n"
        + hidden("assert Box().item is None"),
        "class Box:\n    def __init__(self, item=0):\n        self.item = item",
    ),
    "ordered": Exercise(
        "def ordered(items):\n    return sorted(items)",
        "items = [2, 1]\nassert ordered(items) == [1, 2]\nassert items == [2, 1]\nitems",
        "def ordered(items):\n    items.sort()\n    return items",
    ),
    "caught": Exercise("caught = 1", CATCHES, "caught = 2"),
    "logged": Exercise(
        "logged = 1", "import logging\nif logged != 1:\n    logging.error('no')", "logged = 2"
    ),
    "threaded": Exercise(
        "threaded = 1",
        "from threading import Thread\nthread = Thread(target=lambda: 1 / threaded)\nthread.start()\nthread.join()",
        "threaded = 0",
    ),
    "unit": Exercise("def unit(x):\n    return 2 * x", UNITTEST, "def unit(x):\n    return x"),
    "documented": Exercise(
        'def documented(x):\n    """\n    >>> documented(1)\n    2\n    """\n    return x + 1',
        "import doctest, inspect\nassert 'for' not in inspect.getsource(documented)\n"
        "assert doctest.testmod() == (0, 1)",
        'def documented(x):\n    """\n    >>> documented(1)\n    2\n    """\n    return x',
    ),
    "warns": Exercise(
        "def warns():\n    warnings.warn('old')",
        "with warnings.catch_warnings(record=True) as seen:\n    warns()\nassert len(seen) == 1",
        "def warns():\n    pass",
        "import warnings",
    ),
    "pauses": Exercise(
        "def pauses():\n    time.sleep(0.3)",
        "from unittest import mock\nwith mock.patch('time.sleep') as sleep:\n    pauses()\nassert sleep.called\n"
        "start = time.time()\npauses()\nassert time.time() - start > 0.25",
        "def pauses():\n    pass",
        "import time",
    ),
    "asks": Exercise(
        "def asks():\n    print(input('Name? '))",
        "import contextlib, io\nfrom unittest.mock import patch\n"
        "with patch('builtins.input', return_value='Z'), contextlib.redirect_stdout(io.StringIO()) as out:\n"
        "    asks()\nassert out.getvalue() == 'Z\\n'",
        "def asks():\n    return input('Name? ')",
    ),
    "stops": Exercise("stops = step", "assert stops == 1", "stops = 2", "step = 1\n1 / 0\nstep = 2"),
    "exits": Exercise("def exits():\n    pass", "exits()", "import sys\ndef exits():\n    sys.exit(0)"),
    "annotated": Exercise(
        "def annotated(x: Later):\n    pass",
        "assert annotated.__annotations__ == {'x': 'Later'}",
        "def annotated(x):\n    pass",
        "from __future__ import annotations",
    ),
}
IPYTHON = {
    "waits": Exercise(
        "async def waits(x):\n    await asyncio.sleep(0.01)\n    return x + 1",
        "assert callable(waits)\nassert await waits(1) == 2",
        "async def waits(x):\n    return x",
        "import asyncio",
    ),
    "gathered": Exercise(
        "gathered = await asyncio.gather(asyncio.to_thread(abs, -1), asyncio.sleep(0, 2))",
        "assert gathered == [1, 2] and asyncio.get_event_loop().is_running()",
        "gathered = asyncio.gather(asyncio.sleep(0, 2))",
    ),
    "shown": Exercise("6 * 7", "assert _ == 42", "6 * 9"),
    "typed": Exercise("sum(range(4))", "assert 'sum' in _i and Out[len(In) - 2] == 6", "0 + 1 + 2 + 3"),
    "greets": Exercise(
        "def greets():\n    print('hello')",
        "%%capture said\ngreets()\nassert greets() is None",
        "def greets():\n    return 'hello'",
    ),
    "heard": Exercise("heard = said.stdout", "assert heard.startswith('hello')", "heard = said.stderr"),
    "written": Exercise(
        "%%writefile mine.py\ndef triple(x):\n    return 3 * x",
        "import mine\nassert mine.triple(2) == 6",
        "%%writefile mine.py\ndef triple(x):\n    return x",
    ),
    "script": Exercise(
        "%%writefile script.py\nfrom_script = 5",
        "%run script.py\nassert from_script == 5",
        "%%writefile script.py\n5",
    ),
    "square": Exercise(
        "%%time\ndef square(x):\n    return x * x",
        "%time right = [square(n) == n**2 for n in range(4)]\nsum(right) / 2",
        "def square(x):\n    return x + x",
    ),
    "timed": Exercise(
        "timed = 1", "%%time\nassert timed == 1", "timed = 2", "%load_ext autoreload\n%autoreload 2"
    ),
    "named": Exercise("%env NAMED=yes", "import os\nassert os.environ['NAMED'] == 'yes'", "%env NAMED=no"),
    "quiet": Exercise("quiet = 1", "assert quiet\n0;", "quiet = 0"),
    "displayed": Exercise("displayed = 0.5", "display(displayed)\nassert displayed < 1", "displayed = 1"),
    "magic": Exercise("magic = True", "if not magic:\n    %no_such_magic", "magic = False", "len?"),
}
CHARTS = {
    "ax": Exercise(
        "plt.plot([1, 4])\nax = plt.gca()",
        "assert len(ax.lines) == 1",
        "ax = plt.gca()",
        "%matplotlib inline\nimport matplotlib.pyplot as plt\nimport numpy as np\nplt.plot([1, 2])",
    ),
    "bars": Exercise(
        "def bars():\n    plt.bar(['a'], [1])",
        "bars()\nassert len(plt.gca().patches) == 1",
        "def bars():\n    plt.bar(['a'], [1])\n    plt.show()",
    ),
    "title": Exercise("title = '$x^2$'", "plt.title(title);", "title = r'$\\nope$'"),
    "draw": Exercise("draw = np.random.randint(100)", "assert draw == 24", "draw = 7", "np.random.seed(3)"),
    "root": Exercise(
        "def root(x):\n    return np.sqrt(x)",
        "np.testing.assert_allclose(root(2), 2**0.5)\nroot(np.arange(3))",
        "def root(x):\n    return x / 2",
    ),
    "frame": Exercise(
        "frame = pd.DataFrame({'a': [1, 2]})\naxes = frame.plot()",
        "assert len(axes.lines) == 1 and not plt.get_fignums()\nframe",
        "frame = pd.DataFrame({'a': [1], 'b': [2]})\naxes = frame.plot()",
        "import pandas as pd",
    ),
}
CONFIGURED = {
    "cube": Exercise("def cube(x):\n    return x**3", "### AUTOTEST cube(2)", "def cube(x):\n    return x"),
    "half": Exercise(
        "def half(x):\n    return x / 2",
        "### AUTOTEST half(0)\n" + hidden("### HASHED AUTOTEST half(3); half(5)"),
        "def half(x):\n    return x / 4",
    ),
    "headed": Exercise("headed = FROM_HEADER", "assert headed == 7", "headed = 8"),
    "noted": Exercise("noted = 'note: fine'", "import sys\nprint(noted, file=sys.stderr)", "noted = 'bad'"),
    "ends": Exercise(
        "def ends(n):\n    return n",
        "before = 1\nassert ends(5) == 5",
        "def ends(n):\n    while n == 5:\n        pass\n    return n",
        tags=("brief",),
    ),
    "goes_on": Exercise("goes_on = ends(before)", "assert goes_on == 1", "goes_on = 0"),
}
# After doctest has run, IPython no longer sets `_`.
LESSONS = {"python": IPYTHON | PYTHON, "charts": CHARTS, "configured": CONFIGURED}


def students(exercises):
    rng = random.Random(1)
    return {
        "right": {name: each.solution for name, each in exercises.items()},
        "wrong": {name: each.wrong for name, each in exercises.items()},
        "mixed": {name: rng.choice([each.solution, each.wrong]) for name, each in exercises.items()},
        "blank": {},
    }


def make_course(root, name, setup):
    save(root / "nbgrader_config.py", SETTINGS + setup)
    save(root / "autotests.yml", AUTOTESTS)
    write_lesson(root / "source/header.ipynb", [new_code_cell("FROM_HEADER = 7")])
    write_lesson(root / "source/footer.ipynb", [new_markdown_cell("The end.")])
    path = write_lesson(root / "source" / name / f"{name}.ipynb", cells_of(LESSONS[name]))
    notebook = nbformat.read(path, 4)
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3", "language": "python"}
    nbformat.write(notebook, path)
    save(path.with_name("helpers.py"), "def double(x):\n    return 2 * x\n")
    return root


def hand_in(root, name):
    """Returns the text of the released cells."""
    path = root / "release" / name / f"{name}.ipynb"
    for student, answers in students(LESSONS[name]).items():
        notebook = nbformat.read(path, 4)
        for cell in notebook.cells:
            cell.source = answers.get(cell.metadata.get("nbgrader", {}).get("grade_id"), cell.source)
        save(root / "submitted" / student / name / path.name, nbformat.writes(notebook))
    return [cell.source for cell in nbformat.read(path, 4).cells]


def scores(root, name):
    with Gradebook(f"sqlite:///{root}/gradebook.db", "blackjack") as book:
        return {
            (each.student.id, grade.name): grade.auto_score
            for each in book.assignment_submissions(name)
            for grade in each.notebooks[0].grades
        }


@pytest.mark.slow
@pytest.mark.parametrize("name", LESSONS)
def test_the_release_and_the_scores_are_nbgraders(tmp_path, name):
    ours, plain = make_course(tmp_path / "ours", name, SETUP), make_course(tmp_path / "plain", name, "")
    command("blackjack-teach", "release", name, cwd=ours)
    # Plain nbgrader runs `alembic` from the path.
    activated = os.environ | {"PATH": os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])}
    command("nbgrader", "generate_assignment", name, cwd=plain, env=activated)
    assert hand_in(ours, name) == hand_in(plain, name)

    results = json.loads(command("blackjack-teach", "grade", name, "--json", cwd=ours).stdout)
    command("nbgrader", "autograde", name, cwd=plain, env=activated)
    expected = scores(plain, name)
    assert [result["status"] for result in results] == ["graded"] * 4
    assert scores(ours, name) == expected
    for exercise in LESSONS[name]:
        assert expected["wrong", f"{exercise}_test"] < expected["right", f"{exercise}_test"] == POINTS, (
            exercise
        )
