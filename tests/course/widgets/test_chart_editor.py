"""Editing a chart, and keeping it in a file."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blackjack_course import widgets
from blackjack_course.engine import house_edge, textbook
from blackjack_course.game import Rules, named_chart, read_chart, write_chart
from blackjack_course.game.chart import PAIR_CODES
from blackjack_course.widgets.chart_editor.model import KEYS, MEANINGS, NEXT, PLACES, Editor
from support.views import Shown
from support.widget_answers import advise, unwritten

CELL = "hard 16 against 10"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def editor_of(rules):
    editor = Editor(rules)
    editor.open(textbook(rules))
    return editor


def edited():
    return textbook().with_code("hard 16", 10, "S")


@pytest.mark.parametrize(
    ("surrender", "place", "codes"),
    [(False, CELL, "S Dh Ds H"), (True, CELL, "H S Dh Ds Rh Rs"), (False, "pair 8 against A", "- P")],
)
def test_clicks_go_round_the_plays_and_come_back(surrender, place, codes):
    editor = editor_of(Rules(surrender=surrender))
    for code in codes.split():
        editor.click(place)
        assert editor.now.chart.code(*PLACES[place]) == code
    assert editor.differences() == set()


def test_the_edge_follows_a_click_and_the_rules():
    editor = editor_of(Rules())
    editor.click(CELL)
    assert editor.now.edge == house_edge(edited())
    assert editor.change == house_edge(edited()) - house_edge("textbook") > 0
    assert editor.differences() == {("hard 16", 10)}
    editor.set_rules(Rules(payout=1.2))
    # Each natural that the dealer does not match pays 0.3 less.
    natural, dealers_too = 2 * 24 * 96 / (312 * 311), 2 * 23 * 95 / (310 * 309)
    assert editor.change == pytest.approx(0.3 * natural * (1 - dealers_too))
    assert editor.now.chart == edited()


def test_only_a_pair_can_be_split():
    editor = editor_of(Rules())
    editor.choose_brush("P")
    editor.click(CELL)
    assert "only for the rows of pairs" in editor.message and not editor.earlier
    editor.click("pair 10 against 6")
    assert editor.now.chart.code("pair 10", 6) == "P"


def test_the_palette_explains_every_code_on_show():
    editor = editor_of(Rules())
    assert set(MEANINGS) == set(PAIR_CODES) and not {"Ph", "Rh"} & set(editor.palette())
    editor.open(textbook().with_code("pair 2", 2, "Ph"))
    assert "Ph" in editor.palette()


@given(st.lists(st.tuples(st.sampled_from([*KEYS, NEXT]), st.sampled_from(list(PLACES))), max_size=3))
def test_no_edit_beats_the_best_play_and_undo_brings_back_the_start(edits):
    editor = editor_of(Rules())
    for key, place in edits:
        editor.click(place) if key == NEXT else editor.type_key(key, place)
    assert editor.now.edge > 0.004
    while editor.earlier:
        editor.undo()
    assert editor.now.chart == textbook()


@pytest.mark.parametrize(("typed", "name"), [("mine", "mine.csv"), (' "my é.XLSX" ', "my é.XLSX")])
def test_a_saved_chart_loads_again_and_undo_keeps_what_it_replaced(typed, name):
    shown = Shown(widgets.chart_editor)
    shown.press("cell", CELL)
    shown.set("File", typed)
    shown.press("save")
    assert read_chart(name) == edited() and f"Saved {name}." in shown.text
    shown.press("start", "basic")
    assert f"now differs from {name}" in shown.text
    shown.press("load")
    assert f"{house_edge(edited()):.4%}" in shown.text and "1 cell differs" in shown.text
    shown.press("undo")
    assert f"{house_edge('basic'):.4%}" in shown.text


@pytest.mark.parametrize(
    ("answer", "saved"), [("cancel", None), ("replace", "my_chart.csv"), ("keep_both", "my_chart-3.csv")]
)
def test_a_file_is_never_replaced_unasked(folder, answer, saved):
    others = {"my_chart.csv": "an essay", "my_chart-2.csv": "another"}
    for name, text in others.items():
        (folder / name).write_text(text)
    shown = Shown(widgets.chart_editor)
    shown.press("replace")
    shown.press("save")
    shown.press("save")
    assert "already exists" in shown.text
    assert {path.name: path.read_text() for path in folder.iterdir()} == others
    shown.press(answer)
    assert "already exists" not in shown.text
    if saved:
        assert read_chart(saved) == textbook()
        others.pop(saved, None)
    assert {path.name: path.read_text() for path in folder.iterdir() if path.name != saved} == others


def test_replacing_goes_to_the_file_that_was_asked_about(folder):
    for name in ("my_chart.csv", "other.csv"):
        (folder / name).write_text("an essay")
    shown = Shown(widgets.chart_editor)
    shown.press("save")
    shown.set("File", "other.csv")
    shown.press("replace")
    assert read_chart("my_chart.csv") == textbook() and (folder / "other.csv").read_text() == "an essay"


@pytest.mark.parametrize(
    ("action", "name", "message"),
    [
        ("save", " ", "has no name"),
        ("save", "lesson.ipynb", "end its name with .csv or .xlsx"),
        ("save", "nowhere/chart.csv", "check the folder"),
        ("save", "x" * 300, "Cannot save"),
        ("load", "<b>gone.csv", "no file <b>gone.csv"),
        ("load", "essay.csv", "no row lists the upcards"),
    ],
)
def test_a_bad_file_gets_one_line_and_the_edit_stays(folder, action, name, message):
    (folder / "essay.csv").write_text("an essay")
    shown = Shown(widgets.chart_editor)
    shown.press("cell", CELL)
    shown.set("File", name)
    shown.press(action)
    assert message in shown.text and "1 cell differs" in shown.text
    assert [path.name for path in folder.iterdir()] == ["essay.csv"]


@pytest.mark.parametrize("start", ["advisor", "start.csv", named_chart("advisor"), advise])
def test_the_editor_starts_from_any_kind_of_strategy(start):
    write_chart(named_chart("advisor"), "start.csv")
    shown = Shown(widgets.chart_editor, start, rules=Rules(decks=3))
    assert f"{house_edge('advisor', Rules(decks=3)):.4%}" in shown.text


@pytest.mark.parametrize(
    ("start", "message"), [(unwritten, "waiting for your"), ("basik", "did you mean basic")]
)
def test_a_start_that_cannot_be_used_leaves_the_textbook(start, message):
    shown = Shown(widgets.chart_editor, start)
    assert message in shown.text and "0 cells differ" in shown.text


def test_the_last_change_counts_from_where_the_cell_began():
    editor = Editor(Rules())
    editor.open(textbook())
    start = editor.now.edge
    # From Stand, through both doubles.
    for _ in range(3):
        editor.click("hard 16 against 6")
    assert editor.message == "Hard 16 against 6: Stand → Hit."
    assert editor.change == house_edge(textbook().with_code("hard 16", 6, "H")) - start
    editor.click("hard 16 against 6")
    assert (editor.message, editor.change) == ("Hard 16 against 6: back to Stand.", 0)
    editor.undo()
    editor.click("hard 16 against 6")
    assert editor.message == "Hard 16 against 6: Hit → Stand."
