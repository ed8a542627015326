from xml.etree import ElementTree

from hypothesis import given
from hypothesis import strategies as st

from blackjack_course.widgets.shared.axes import Axis, fit
from blackjack_course.widgets.shared.plot import Bars, Level, Line, plot


@given(st.lists(st.floats(-1e9, 1e9), min_size=1, max_size=5), st.booleans())
def test_an_axis_takes_in_its_values_in_order(values, log):
    values = sorted(max(abs(value), 1e-6) if log else value for value in values)
    scale = fit(Axis("x", log=log), values, 0, 500)
    slack = 1e-6 * (scale.high - scale.low)
    assert scale.low - slack <= values[0] and values[-1] <= scale.high + slack
    places = [scale(value) for value in values]
    assert places == sorted(places) and places[0] >= 0 and places[-1] <= 500
    assert len(scale.ticks) >= 2


def test_a_chart_puts_marks_where_its_axes_say():
    marks = [Bars([0, 1], [5, 10], "<b>"), Line([0, 1], [0, 10]), Level(5, "exact")]
    figure = ElementTree.fromstring(
        plot("Title", Axis("Decks", categories=["one", "two"]), Axis("Edge", low=0, high=10), marks)
    )
    short, tall = (float(bar.get("height")) for bar in figure.find("svg").iter("rect"))
    ends = [float(point.split(",")[1]) for point in figure.find(".//polyline").get("points").split()]
    assert tall == 2 * short == ends[0] - ends[1]
    assert {"Title", "Decks", "Edge", "one", "<b>", "exact"} <= {text.strip() for text in figure.itertext()}
