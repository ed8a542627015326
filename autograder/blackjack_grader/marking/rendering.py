"""Fills in the templates of the marking page, and of the page that goes with a workbook."""

from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import ChoiceLoader, FileSystemLoader, PackageLoader

from blackjack_course.files.templates import Templates
from blackjack_course.widgets.shared import rendering as widgets
from blackjack_grader.reports import pages

TEMPLATES = Path(__file__).with_name("templates")


@cache
def _environment() -> Templates:
    loaders = [FileSystemLoader(TEMPLATES), PackageLoader("blackjack_grader.reports")]
    environment = widgets.environment().overlay(loader=ChoiceLoader(loaders))
    environment.filters = environment.filters | pages.FILTERS
    return environment


def render(template: str, /, **context: Any) -> str:
    return _environment().render(template, **context)


def asset(name: str) -> str:
    return (TEMPLATES / name).read_text("utf-8")
