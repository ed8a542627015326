"""However a notebook was saved or rearranged, it earns what the clean one does."""

import copy
import json

import nbformat
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from blackjack_grader.grading import autograded
from blackjack_grader.intake import reading
from blackjack_grader.intake.finding import recognise, take_in
from blackjack_grader.intake.reading import Unreadable
from blackjack_grader.model.lesson import as_bytes
from support.editing import (
    FULL,
    SLIP,
    SOLUTIONS,
    WITH_SLIP,
    add,
    cell,
    notebook,
    place,
    scores,
    strip_labels,
    stub,
)
from support.grading import ADVISOR, LESSONS, each_lesson, graded, solved

ESSAY = "Boundaries, café style."


def clean():
    return notebook(advise=SLIP, choosing_tests=ESSAY)


def own_cells(work):
    return {cell.slot.name: cell.source for cell in work.cells if cell.own and cell.slot}


def text(nb):
    return json.dumps(nb, indent=1, ensure_ascii=False)


def edited(change):
    nb = clean()
    change(nb)
    return text(nb).encode()


def windows_lines(nb):
    for each in nb["cells"]:
        each["source"] = "".join(each["source"]).replace("\n", "\r\n")


def colab(nb):
    nb.update(nbformat_minor=0, metadata={"colab": {"provenance": []}, "kernelspec": {"name": "python3"}})
    for number, each in enumerate(strip_labels(nb)["cells"]):
        each["metadata"] = {"id": f"Zq{number}x"}


def version_3():
    return nbformat.writes(nbformat.reads(text(clean()), 4), version=3).encode()


def duplicate(nb):
    for name in ("advise", "advise_test", "choosing_tests"):
        nb["cells"].insert(place(nb, name), copy.deepcopy(cell(nb, name)))


def duplicate_stub(nb):
    nb["cells"].insert(place(nb, "advise") + 1, cell(nb, "advise") | {"source": stub("advise")})


def delete_all_but_answers(nb):
    nb["cells"] = [each for each in nb["cells"] if each["metadata"].get("nbgrader", {}).get("solution")]


def retype(nb):
    for name, kind in (
        ("advise", "markdown"),
        ("zone", "raw"),
        ("zone_test", "markdown"),
        ("choosing_tests", "code"),
    ):
        cell(nb, name)["cell_type"] = kind


def newer_schema(nb):
    for each in nb["cells"]:
        each["metadata"].get("nbgrader", {}).update(schema_version=99, novelty=True)


def forge(nb):
    result = {
        "output_type": "execute_result",
        "data": {"text/plain": "35.0"},
        "metadata": {},
        "execution_count": 1,
    }
    cell(nb, "advise_test").update(outputs=[result])
    cell(nb, "advise_test")["metadata"]["blackjack"] = {"result": {"score": 35}}


SAVED = {
    "byte-order mark": (lambda: text(clean()).encode("utf-8-sig"), "byte-order mark"),
    "utf-16": (lambda: text(clean()).encode("utf-16"), "utf-16"),
    "utf-16 unmarked": (lambda: text(clean()).encode("utf-16-le"), "utf-16"),
    "windows encoding": (lambda: text(clean()).encode("cp1252", errors="replace"), "cp1252"),
    "crlf file": (lambda: text(clean()).replace("\n", "\r\n").encode(), None),
    "crlf cells": (lambda: edited(windows_lines), None),
    "nbformat 3": (version_3, "older format"),
    "the site's kernel": (
        lambda: edited(lambda nb: nb["metadata"]["kernelspec"].update(name="python")),
        None,
    ),
    "other kernel": (
        lambda: edited(lambda nb: nb["metadata"]["kernelspec"].update(name="ir", language="R")),
        "kernel",
    ),
    "colab": (lambda: edited(colab), "recognised by their content"),
    "vs code": (
        lambda: edited(lambda nb: cell(nb, "advise")["metadata"].update(vscode={"languageId": "python"})),
        None,
    ),
    "duplicated": (lambda: edited(duplicate), "Duplicated cells were merged: advise, advise_test"),
    "stub duplicated below": (lambda: edited(duplicate_stub), "Duplicated"),
    "deleted": (lambda: edited(delete_all_but_answers), "Missing cells were restored"),
    "reversed": (lambda: edited(lambda nb: nb["cells"].reverse()), "order"),
    "reversed without labels": (lambda: edited(lambda nb: strip_labels(nb)["cells"].reverse()), "order"),
    "retyped": (lambda: edited(retype), "their own type"),
    "stripped": (lambda: edited(strip_labels), "recognised by their content"),
    "newer schema": (lambda: edited(newer_schema), None),
    "test edited": (lambda: edited(lambda nb: cell(nb, "advise_test").update(source="35.0")), "Edited tests"),
    "points edited": (
        lambda: edited(lambda nb: cell(nb, "advise_test")["metadata"]["nbgrader"].update(points=900)),
        "Edited points",
    ),
    "outputs forged": (lambda: edited(forge), None),
}


@pytest.mark.sweep
@pytest.mark.parametrize("how", SAVED)
def test_a_damaged_notebook_earns_the_clean_score(how):
    make, note = SAVED[how]
    work = recognise(make(), ADVISOR)
    assert scores(graded(make())) == WITH_SLIP
    assert own_cells(work) == SOLUTIONS | {"advise": SLIP, "choosing_tests": ESSAY}
    assert note in " ".join(work.notes) if note else not work.notes


@pytest.mark.sweep(quick=2)
@each_lesson
@settings(max_examples=15)
@given(st.randoms(use_true_random=False), st.booleans())
def test_shuffling_duplicating_and_deleting_keep_every_answer(lesson, rng, labels):
    nb = json.loads(solved(lesson))
    expected = own_cells(recognise(solved(lesson), lesson))
    cells = [
        each for each in nb["cells"] if "".join(each["source"]) in expected.values() or rng.random() < 0.8
    ]
    nb["cells"] = cells + copy.deepcopy(rng.sample(cells, 5))
    rng.shuffle(nb["cells"])
    work = recognise(json.dumps(nb if labels else strip_labels(nb)).encode(), lesson)
    assert own_cells(work) == expected
    assert [cell.slot for cell in work.cells if cell.slot] == list(lesson.slots)


def test_helpers_and_imports_in_added_cells_run_in_order():
    nb = notebook(card_value="def card_value(rank):\n    return math.floor(VALUES[rank])")
    tens = 'VALUES = dict.fromkeys("JQK", 10)'
    add(
        nb,
        "import math",
        tens,
        'VALUES["A"] = 11',
        "VALUES.update({str(n): n for n in range(2, 11)})",
        before="card_value",
    )
    assert scores(graded(nb)) == FULL


def test_a_helper_further_down_still_counts():
    nb = add(notebook(zone="LIMIT = BEST\n" + SOLUTIONS["zone"].replace("21", "LIMIT")), "BEST = 21")
    assert scores(graded(nb)) == FULL


def test_an_answer_may_use_what_a_demonstration_cell_made():
    assert scores(graded(solved(zone=SOLUTIONS["zone"].replace("<= 11", "< age")))) == FULL


@pytest.mark.parametrize("where", [{"after": "advise"}, {"before": "advise"}, {"after": "advise_test"}, {}])
def test_an_answer_in_a_new_cell_counts(where):
    nb = add(notebook(advise=stub("advise")), SLIP, **where)
    assert scores(graded(nb)) == WITH_SLIP
    assert "taken from a cell other than its own" in " ".join(recognise(text(nb).encode(), ADVISOR).notes)


def test_a_written_answer_in_a_new_cell_counts():
    nb = add(notebook(), ESSAY, after="choosing_tests", kind="markdown")
    assert own_cells(recognise(text(nb).encode(), ADVISOR))["choosing_tests"] == ESSAY


def test_all_the_answers_may_share_one_cell():
    answers = {name: stub(name) for name in SOLUTIONS} | {"card_value": "\n\n".join(SOLUTIONS.values())}
    assert scores(graded(solved(**answers))) == FULL


def test_an_experiment_below_the_check_does_not_replace_the_answer():
    nb = add(
        notebook(), 'def advise(total, upcard):\n    return "Hit"', "zone = zone(12)", after="advise_test"
    )
    assert scores(graded(nb, only=["advise", "zone"])) == {"zone": 10, "advise": 35}


def test_a_fixed_version_below_the_check_gets_a_true_note():
    nb = add(notebook(advise=SLIP), SOLUTIONS["advise"], after="advise_test")
    work = recognise(text(nb).encode(), ADVISOR)
    assert own_cells(work)["advise"] == SLIP
    assert "last one above its check was graded. A version further down was not graded." in work.notes[0]

    nb = add(notebook(advise=SLIP), SOLUTIONS["advise"], 'check("advise")', after="advise_test")
    work = recognise(text(nb).encode(), ADVISOR)
    assert own_cells(work)["advise"] == SOLUTIONS["advise"]
    assert "There are several versions of advise. The last one was graded." in work.notes


def test_a_module_beside_the_notebook_is_named_as_unused(tmp_path):
    (tmp_path / "advisor.ipynb").write_bytes(solved())
    (tmp_path / "helpers.py").write_text("LIMIT = 21")
    (note,) = take_in(tmp_path, ADVISOR).notes
    assert note.startswith("helpers.py was not used")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "it is empty"),
        (solved()[:5000], "cut off"),
        (solved().replace(b'"cells": [', b'"cells" ['), "damaged at line 2"),
        (b"%PDF-1.7", "a PDF"),
        (b"<!DOCTYPE html>", "a web page"),
        (b"def advise(): pass", "not a notebook"),
        (b'{"grades": []}', "no list of cells"),
        (b'{"cells": []}', "empty notebook"),
        (b'{"cells": ' + b"[" * 100_000, "damaged"),
        (b'{"cells": [{"cell_type": "code", "source": "print(1)"}]}', "not lesson 01-advisor"),
        (json.dumps({"cells": [{"source": "x"}] * (reading.MOST_CELLS + 1)}).encode(), "limit of 2000 cells"),
        (solved(zone="#" * reading.MOST_TEXT), "limit of 1,000,000 characters"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_graded_says_why(data, cause):
    with pytest.raises(Unreadable, match=cause):
        recognise(data, ADVISOR, LESSONS)


@each_lesson
def test_no_lesson_is_taken_for_another(lesson):
    for other in LESSONS:
        if other is not lesson:
            with pytest.raises(Unreadable, match=f"it is lesson {lesson.name}, not {other.name}"):
                recognise(solved(lesson), other, LESSONS)


def test_a_file_past_the_size_limit_is_refused(tmp_path):
    with (tmp_path / "advisor.ipynb").open("wb") as file:
        file.truncate(20 * reading.LARGEST_FILE)
    with pytest.raises(Unreadable, match="limit of 50 MB"):
        take_in(tmp_path, ADVISOR)


@pytest.mark.parametrize(
    "name", ["advisor (1).ipynb", "advisor-1.ipynb", "ADVISOR.IPYNB", "x/advisor.ipynb.json", "work.txt"]
)
def test_a_renamed_file_is_found_among_clutter(tmp_path, name):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_bytes(solved())
    (tmp_path / "._advisor.ipynb").write_bytes(b"\x00\x05")
    (tmp_path / "notes.pdf").write_bytes(b"%PDF")
    work = take_in(tmp_path, ADVISOR)
    assert own_cells(work) == SOLUTIONS and work.notes == (f"{name} was recognised as advisor.ipynb.",)


def test_of_two_copies_the_one_with_the_answers_is_graded(tmp_path):
    (tmp_path / "advisor.ipynb").write_bytes(as_bytes(ADVISOR.release))
    (tmp_path / "advisor-Copy1.ipynb").write_bytes(solved())
    assert own_cells(take_in(tmp_path, ADVISOR)) == SOLUTIONS


def test_a_link_to_the_answers_is_not_followed(tmp_path):
    (tmp_path / "advisor.ipynb").symlink_to(ADVISOR.path)
    with pytest.raises(Unreadable, match="No notebook"):
        take_in(tmp_path, ADVISOR)


JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text(st.characters(), max_size=8)
    | st.just("advise"),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(
            st.sampled_from(["nbgrader", "grade_id", "points", "id", "data", "text", "image/png"]), inner
        )
    ),
    max_leaves=6,
)


def survives(data):
    """Either a clear refusal, or a valid notebook."""
    try:
        work = recognise(data, ADVISOR)
    except Unreadable as error:
        assert str(error).startswith("it")
    else:
        built = nbformat.from_dict(autograded.build(work, ADVISOR))
        assert nbformat.validator.isvalid(built) and as_bytes(built)


@given(
    st.lists(
        st.tuples(
            st.integers(0, 55),
            st.sampled_from(["source", "metadata", "cell_type", "id", "outputs", "attachments", None]),
            JSON,
        )
    )
)
def test_fuzzed_cells_never_crash_the_intake(changes):
    nb = clean()
    for index, key, value in changes:
        old = nb["cells"][index % len(nb["cells"])]
        nb["cells"][index % len(nb["cells"])] = old | {key: value} if key and isinstance(old, dict) else value
    survives(json.dumps(nb).encode())


@given(st.integers(0, 25_000), st.integers(0, 50), st.binary(max_size=12))
def test_fuzzed_bytes_never_crash_the_intake(start, length, junk):
    data = solved()
    survives(data[:start] + junk + data[start + length :])
