"""Each lesson with its answers: in the site as far as the tests' Pyodide allows, and else under its limits."""

import copy
import json
import sys

import nbformat
import pytest

from blackjack_grader.publish.site.libraries import CARRIED, FROM_PYODIDE
from support.browser_lessons import answered, browser_part, checks_in, verdicts
from support.grading import LESSONS
from support.installing import clean_variables, run
from support.lite import SiteNotebook, browser_with
from support.paths import ROOT

pytestmark = pytest.mark.site

IN_THE_SITE = [lesson for lesson in LESSONS if checks_in(browser_part(lesson))]
NATIVE = [lesson for lesson in LESSONS if browser_part(lesson) != answered(lesson)]
# What the site's libraries are imported as, with those that they bring along.
LIBRARIES = [
    name.replace("-", "_") for name in (*FROM_PYODIDE, *CARRIED, "IPython", "markupsafe", "traitlets")
]


def test_the_first_lessons_need_neither_matplotlib_nor_pandas():
    assert not set(LESSONS[:3]) & set(NATIVE)


@pytest.fixture(scope="module")
def notebook(publish, tmp_path_factory):
    """One for all the lessons, since starting Pyodide takes longer than running any of them."""
    address, path = publish("01-advisor"), "01-advisor/advisor.ipynb"
    with browser_with(tmp_path_factory.mktemp("profile")) as page:
        # In a workspace of its own, so that no other notebook starts a kernel too.
        page.goto(f"{address}lab/index.html?workspace=test&path={path}")
        yield SiteNotebook(page, path)


@pytest.mark.parametrize("lesson", IN_THE_SITE, ids=lambda lesson: lesson.name)
def test_in_the_site(lesson, notebook):
    content = copy.deepcopy(browser_part(lesson))
    content.cells.insert(0, nbformat.v4.new_code_cell("%reset -f"))
    notebook.replace_cells(content)
    notebook.run_all()
    cells = notebook.content()["cells"]
    outputs = [output for cell in cells for output in cell.get("outputs", [])]
    assert [output for output in outputs if output["output_type"] == "error"] == []
    assert verdicts(outputs) == dict.fromkeys(checks_in(content), "passed")
    for index, cell in enumerate(cells):
        if "application/vnd.jupyter.widget-view+json" in json.dumps(cell.get("outputs")):
            notebook.show(index).locator(".bj .bj-page > *").nth(1).wait_for(state="attached")
            faults = notebook.cell(index).locator(".bj-notice:is(.bj-crashed, .bj-wrong)")
            assert faults.all_inner_texts() == []


def test_a_file_from_windows_is_decoded(notebook):
    code = "from blackjack_course.sheets import decode_text\nprint(decode_text(b'1,Andr\\xe9,x'))"
    notebook.replace_cells(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)]))
    notebook.run_all()
    (output,) = notebook.content()["cells"][0]["outputs"]
    assert "".join(output["text"]) == "1,André,x\n"


@pytest.mark.parametrize("lesson", NATIVE, ids=lambda lesson: lesson.name)
def test_natively_with_numba_and_threads_barred(lesson, tmp_path):
    nbformat.write(content := answered(lesson), tmp_path / lesson.path.name)
    variables = clean_variables(PYTHONPATH=ROOT / "tests", MPLBACKEND="agg", IPYTHONDIR=tmp_path)
    # Matplotlib's first search for fonts starts a thread, which Pyodide's build of it does not.
    run(sys.executable, "-c", "import matplotlib.font_manager")
    script = ("-m", "support.like_a_browser", lesson.path.name, "results.json", *LIBRARIES)
    run(sys.executable, *script, cwd=tmp_path, env=variables)
    results = json.loads((tmp_path / "results.json").read_bytes())
    assert results["errors"] == []
    assert verdicts(results["outputs"]) == dict.fromkeys(checks_in(content), "passed")
