"""What the HTML pages share: templates that escape everything."""

from collections.abc import Callable
from pathlib import Path

from blackjack_course.checks.notebook.markup import with_code
from blackjack_course.checks.running.crashes import shorten
from blackjack_course.files.templates import Templates
from blackjack_grader.model.safe_html import safe_html
from blackjack_grader.reports.highlighting import highlighted

LONGEST_CODE = 20_000


FILTERS: dict[str, Callable[..., object]] = {
    "points": lambda points: f"{round(points, 2) + 0:g}".replace("-", "−"),
    "python": lambda source: highlighted(shorten(source, LONGEST_CODE)),
    "with_code": with_code,
    "markdown": safe_html,
}


render = Templates(Path(__file__).with_name("templates"), filters=FILTERS).render
