"""Edits that students make to a notebook, on its JSON."""

import json

from blackjack_grader.publish.samples import solutions
from support.grading import ADVISOR, solved

SOLUTIONS = solutions(ADVISOR)
FULL = {test.exercise: test.points for test in ADVISOR.tests}
SLIP = SOLUTIONS["advise"].replace("<= 16", "< 16")
WITH_SLIP = FULL | {"advise": 28}


def notebook(**answers):
    return json.loads(solved(**answers))


def place(nb, grade_id):
    return next(
        i
        for i, cell in enumerate(nb["cells"])
        if cell["metadata"].get("nbgrader", {}).get("grade_id") == grade_id
    )


def cell(nb, grade_id):
    return nb["cells"][place(nb, grade_id)]


def new_cell(source, kind="code"):
    extra = {"outputs": [], "execution_count": None} if kind == "code" else {}
    return {"cell_type": kind, "metadata": {}, "source": source, **extra}


def add(nb, *sources, before=None, after=None, kind="code"):
    at = place(nb, before) if before else place(nb, after) + 1 if after else len(nb["cells"])
    nb["cells"][at:at] = [new_cell(source, kind) for source in sources]
    return nb


def stub(name):
    return next(slot.released for slot in ADVISOR.slots if slot.name == name)


def strip_labels(nb):
    for each in nb["cells"]:
        each["metadata"] = {}
        each.pop("id", None)
    return nb


def scores(results):
    return {name: result.score for name, result in results.items()}
