"""A question whose template works out the key and the wrong choices: a chance, an edge, an interval or a chart."""

import base64
import io
import random

from blackjack_grader.exams.questions.choices import choose
from blackjack_grader.exams.questions.kinds import QuestionKind
from blackjack_grader.exams.questions.question import Question
from blackjack_grader.exams.questions.templates import Template, Values

CHART_INCHES, CHART_DPI = (4.2, 2.2), 150


def computed_question(kind: QuestionKind, rng: random.Random) -> Question:
    template = kind.template
    values = template.values(rng)
    text, right, worked, code, alt = (
        template.fill(each, values)
        for each in (template.text, template.right, template.worked, template.code, template.alt)
    )
    wrong = [template.fill(each, values) for each in rng.sample(template.wrong, len(template.wrong))]
    choices = choose(right, filter(None, wrong), rng)
    picture = _chart(template, values) if template.chart else ""
    return kind.question(text, choices, worked, code=code, picture=picture, picture_alt=alt)


def _chart(template: Template, values: Values) -> str:
    """In grey, as most papers are printed."""
    from matplotlib import style
    from matplotlib.figure import Figure

    with style.context(["default", "grayscale", {"font.size": 8, "axes.axisbelow": True}]):
        figure = Figure(CHART_INCHES, CHART_DPI, facecolor="white")
        axes = figure.add_axes((0.15, 0.19, 0.82, 0.7))
        template.execute("chart", values | {"ax": axes})
        with template.blamed("chart"):
            figure.savefig(file := io.BytesIO(), format="png", metadata={"Software": None})
    return base64.b64encode(file.getvalue()).decode()
