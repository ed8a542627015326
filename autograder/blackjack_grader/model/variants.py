"""A lesson that differs by student. A student's code and the term's word name their variant of it.

The grader knows only those two texts. The lesson's folder in the reference gives them their meaning, with:

- `variants.toml`, with the `noun` for a variant in messages, and the id of the `code_cell` in which a student
  types their code. It is data, so that opening a lesson imports no hidden test.
- `plain_code(code)`, the one spelling of all the codes that name the same variant, or "" if this is no code.
- `model_answers(code, term)`, the text of each answer cell by its grade id.

A hidden test finds the code under the name of its cell, and the word as `TERM`.
"""

import functools
import importlib
import importlib.util
import tomllib
from dataclasses import dataclass
from pathlib import Path

from blackjack_grader.model import SECRET_PACKAGE

TERM = "TERM"
# The word that a lesson comes with, so the answers for it are the same everywhere.
FIRST_TERM = "example"


@dataclass(frozen=True)
class Variant:
    """`code` is empty in a notebook that nobody has written in."""

    code: str
    term: str


@dataclass(frozen=True)
class Variants:
    """What a folder of the reference, the `package`, says about its lesson's variants."""

    package: str
    noun: str
    code_cell: str

    def plain_code(self, code: object) -> str:
        return str(importlib.import_module(self.package).plain_code(code))

    def model_answers(self, variant: Variant) -> dict[str, str]:
        return dict(importlib.import_module(self.package).model_answers(variant.code, variant.term))


@functools.cache
def by_code_cell() -> dict[str, Variants]:
    """All that the reference has. A lesson is known by its cell, so its notebook may be renamed."""
    spec = importlib.util.find_spec(SECRET_PACKAGE)
    folders = (spec and spec.submodule_search_locations) or []
    declared = [
        Variants(f"{SECRET_PACKAGE}.{path.parent.name}", **tomllib.loads(path.read_text("utf-8")))
        for folder in folders
        for path in sorted(Path(folder).glob("*/variants.toml"))
    ]
    return {variants.code_cell: variants for variants in declared}
