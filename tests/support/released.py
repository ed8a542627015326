"""The manual and the notebooks of each release. Never edit tests/fixtures/release-N: add one for the next."""

import re

from support.paths import ROOT

FIXTURES = ROOT / "tests" / "fixtures"
PAGES = sorted(FIXTURES.glob("release-*/manual/*.md"))
NOTEBOOKS = sorted(FIXTURES.glob("release-*/notebooks/*.ipynb"))
_BLOCK = re.compile(r"^```(\w*)\n(.*?)^```", re.DOTALL | re.MULTILINE)


def blocks(page, language):
    return [code for kind, code in _BLOCK.findall(page.read_text("utf-8")) if kind == language]


def sections(page):
    """Each heading, with its text but without its blocks of code."""
    parts = re.split(r"^#+ (.*)", _BLOCK.sub("", page.read_text("utf-8")), flags=re.MULTILINE)
    return zip(parts[1::2], parts[2::2], strict=True)


def spans(text):
    """All that is set as code within a line."""
    return re.findall(r"`([^`]+)`", text)


def first_column(text):
    return [span for cell in re.findall(r"^\|([^|\n]*)", text, re.MULTILINE) for span in spans(cell)]
