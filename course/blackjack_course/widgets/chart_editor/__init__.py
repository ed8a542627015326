"""A chart to edit by clicking, whose exact edge follows each click."""

import os
from collections.abc import Callable

import ipywidgets

from blackjack_course.engine.strategies import Strategy, as_chart, check_rules, strategy_name
from blackjack_course.game import ROWS, UPCARDS
from blackjack_course.game.rules import DEFAULT_RULES, Rules
from blackjack_course.widgets.chart_editor.files import ChartFiles
from blackjack_course.widgets.chart_editor.model import KEYS, MEANINGS, NEXT, Editor
from blackjack_course.widgets.shared.controls import RuleControls
from blackjack_course.widgets.shared.strategy import chart_of_strategy
from blackjack_course.widgets.shared.view import CALCULATING, View, controls, show


def chart_editor(start: Strategy = "textbook", *, rules: Rules = DEFAULT_RULES) -> None:
    """Edit the chart of `start`, which is a name, a chart, a chart file or a function, and save it."""
    check_rules(rules)
    editor, table = Editor(rules), RuleControls(rules)
    context = {"editor": editor, "rows": ROWS, "upcards": UPCARDS, "meanings": MEANINGS, "next": NEXT}
    view = View("chart_editor/view.html", lambda: context)

    def begin() -> None:
        with view.working(CALCULATING):
            # The textbook comes first, so that there is a chart to edit even if `start` cannot be used.
            editor.open(as_chart("textbook", rules))
            editor.open(as_chart(chart_of_strategy(start), rules))

    def apply_rules() -> None:
        with view.working(CALCULATING):
            editor.set_rules(table.rules)

    def type_key(key: str, action: str, place: str) -> None:
        if key == "u":
            view.press("undo")
        elif action == "cell":
            view.act(editor.type_key, key, place)

    view.on_keys([*KEYS, "u"], type_key)
    view.on("cell", editor.click)
    view.on("brush", editor.choose_brush)
    view.on("undo", editor.undo)
    view.on("start", editor.start_from)
    view.watch(*table.inputs.values(), then=apply_rules)
    is_file = isinstance(start, str | os.PathLike) and not strategy_name(start)
    name, files = _file_controls(editor, str(start) if is_file else "my_chart.csv", view.refresh)
    view.observe(lambda change: files.refresh(), names="html")
    question = "See the exact cost of every click. Can you find a change that lowers the house edge?"
    view.act(begin)
    show("chart_editor", "A chart to edit", question, table.box, view, name, files, answers=[start])


def _file_controls(
    editor: Editor, first_name: str, redraw: Callable[[], None]
) -> tuple[ipywidgets.Box, View]:
    # Sent once, when the box is left. Sent letter by letter, its end could arrive after a press of Save.
    name = ipywidgets.Text(first_name, description="File", continuous_update=False)
    chart_files = ChartFiles()
    files = View("chart_editor/files.html", lambda: {"chart_files": chart_files, "editor": editor})

    def load() -> None:
        editor.replace_chart(chart_files.load(name.value), "This is the chart from the file.")
        redraw()

    def keep_both() -> None:
        name.value = str(chart_files.keep_both(editor.now.chart))

    files.on("save", lambda: chart_files.save(editor.now.chart, name.value))
    files.on("replace", lambda: chart_files.replace(editor.now.chart))
    files.on("keep_both", keep_both)
    files.on("cancel", chart_files.cancel)
    files.on("load", load)
    return controls(name), files
