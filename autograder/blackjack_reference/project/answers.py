"""Model answers, written for one casino as a student would write them."""

import functools
import json
import tomllib
from importlib.resources import files

import jinja2

from blackjack_course.casino.rules import casino_for


@functools.cache
def _template() -> jinja2.Template:
    text = (files(__package__) / "answers.toml.jinja").read_text("utf-8")
    return jinja2.Template(text, trim_blocks=True, lstrip_blocks=True, undefined=jinja2.StrictUndefined)


def model_answers(code: str, term: str) -> dict[str, str]:
    """The text of each answer cell, by its grade id."""
    casino = casino_for(code, term)
    answers = tomllib.loads(_template().render(c=casino, values=json.dumps(casino.values)))
    named = {"casino_code": f"casino_code = {json.dumps(code, ensure_ascii=False)}"}
    return named | {name: text.strip("\n") for name, text in answers.items()}
