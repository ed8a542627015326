"""The lessons with their answers, and what each needs that the tests' copy of Pyodide lacks."""

import copy
import re

# Pyodide fetches these when a cell imports them. The tests' copy does not have them.
ON_DEMAND = ("matplotlib", "pandas")
_HIDDEN = re.compile(r"### BEGIN HIDDEN TESTS.*?### END HIDDEN TESTS", re.DOTALL)


def fetched_by(source):
    return {name for name in ON_DEMAND if re.search(rf"^\s*(import|from) {name}\b", source, re.MULTILINE)}


def answered(lesson):
    notebook = copy.deepcopy(lesson.source)
    for cell in notebook.cells:
        cell.source = _HIDDEN.sub("", cell.source)
    return notebook


def libraries_of(lesson):
    """Which of `ON_DEMAND` the lesson imports."""
    return fetched_by("\n".join(cell.source for cell in lesson.source.cells if cell.cell_type == "code"))


def checks_in(notebook):
    code = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code")
    return set(re.findall(r'^check\("(\w+)"', code, re.MULTILINE))


def verdicts(outputs):
    """For each exercise and warm-up that these outputs speak of: "passed", or else the whole verdict."""
    found = (data for output in outputs for data in (output.get("metadata") or {}).values())
    checked = (data for data in found if isinstance(data, dict) and "status" in data)
    return {data["name"]: "passed" if data["status"] == "passed" else data for data in checked}
