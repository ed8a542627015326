"""What a code cell showed, as HTML. A widget becomes a still picture of how it opened."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from markupsafe import Markup
from nbconvert.filters import strip_ansi
from nbformat import NotebookNode

from blackjack_grader.lectures.pages import markdown, render
from blackjack_grader.model.pictures import data_uri

WIDGET = "application/vnd.jupyter.widget-view+json"
WIDGET_STATE = "application/vnd.jupyter.widget-state+json"
Widgets = Mapping[str, Mapping[str, Any]]


def widgets_of(notebook: NotebookNode) -> Widgets:
    """The state of each widget of a notebook that has run, by its id."""
    models = notebook.metadata.get("widgets", {}).get(WIDGET_STATE, {}).get("state", {})
    return {id: model["state"] for id, model in models.items()}


def widget_styles(widgets: Widgets) -> Markup:
    sheets = (state.get(key, "") for key in ("_css", "stylesheet") for state in widgets.values())
    return Markup("\n".join(dict.fromkeys(sheets)))


def outputs_of(cell: NotebookNode, widgets: Widgets) -> Markup:
    return Markup("").join(_outputs(cell, widgets))


def _outputs(cell: NotebookNode, widgets: Widgets) -> Iterator[Markup]:
    comment = re.match(r"# *(.+)", cell.source)
    description = comment[1] if comment else "A chart that the code draws"
    for output in cell.outputs:
        if output.output_type == "error":
            yield _shown(error=f"{output.ename}: {output.evalue}")
        elif output.output_type == "stream":
            # A warning names files on the instructor's computer.
            if output.name == "stdout":
                yield _shown(text=strip_ansi(output.text))
        else:
            yield _richest(output.data, widgets, description)


def _richest(data: Mapping[str, Any], widgets: Widgets, description: str) -> Markup:
    if WIDGET in data:
        still = _shown(widget=widgets[data[WIDGET]["model_id"]], widgets=widgets)
        return Markup(re.sub(r"<button\b[^>]*", _disabled, still))
    if "text/html" in data:
        return Markup(data["text/html"])
    if "image/svg+xml" in data:
        return _shown(
            picture=data_uri("image/svg+xml", data["image/svg+xml"].encode()), description=description
        )
    for kind in "image/png", "image/jpeg", "image/gif":
        if kind in data:
            return _shown(picture=f"data:{kind};base64,{data[kind]}", description=description)
    for kind in "text/markdown", "text/latex":
        if kind in data:
            return markdown(data[kind])
    return _shown(text=data.get("text/plain", ""))


def _disabled(button: re.Match[str]) -> str:
    """Without the label that says what a press would do."""
    return re.sub(r'\saria-label="[^"]*"', "", button[0]) + " disabled"


def _shown(**values: object) -> Markup:
    return Markup(render("output.html", **values))
