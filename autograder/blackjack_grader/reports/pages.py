"""What the HTML pages share: templates that escape everything."""

from collections.abc import Callable
from functools import cache

import jinja2

from blackjack_course.checks.notebook.markup import with_code
from blackjack_course.checks.running.crashes import shorten
from blackjack_grader.model.safe_html import safe_html
from blackjack_grader.reports.highlighting import highlighted

LONGEST_CODE = 20_000


FILTERS: dict[str, Callable[..., object]] = {
    "points": lambda points: f"{round(points, 2) + 0:g}".replace("-", "−"),
    "python": lambda source: highlighted(shorten(source, LONGEST_CODE)),
    "with_code": with_code,
    "markdown": safe_html,
}


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters.update(FILTERS)
    return environment


def render(template: str, **values: object) -> str:
    return _environment().get_template(template).render(**values)
