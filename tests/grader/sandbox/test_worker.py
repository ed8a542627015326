"""The pictures that a worker makes."""

import io

import pytest
from matplotlib.figure import Figure
from matplotlib.image import imread

from blackjack_grader.sandbox.worker import PICTURE_DPI, as_png


def chart(layout):
    figure = Figure(layout=layout)
    bars, pie = figure.subplots(1, 2)
    bars.bar(["a long name"], [1], label="bar")
    pie.pie([1, 2], labels=["wins", "losses"])
    pie.legend(title="outside the figure", loc="upper left", bbox_to_anchor=(1.2, 1))
    return figure


@pytest.mark.parametrize("layout", [None, "constrained"])
def test_a_picture_is_the_one_that_a_notebook_shows(layout):
    chart(layout).savefig(tight := io.BytesIO(), format="png", dpi=PICTURE_DPI, bbox_inches="tight")
    assert imread(io.BytesIO(as_png(chart(layout)))).tolist() == imread(io.BytesIO(tight.getvalue())).tolist()
