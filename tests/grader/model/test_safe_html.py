"""Students' Markdown is shown as they meant it, and runs and fetches nothing."""

import base64

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blackjack_grader.model import pictures
from blackjack_grader.model.safe_html import LONGEST_TEXT, safe_html
from support.pages import PNG, PNG_URI, Page


@pytest.mark.parametrize(
    ("text", "tag"),
    [
        ("**bold**", "strong"),
        ("| a |\n| - |\n| 1 |", "td"),
        ("x<sup>2</sup>", "sup"),
        (r"about $\frac{1}{\sqrt{n}}$", "msqrt"),
        ("$$\n\\sigma^2\n$$", "msup"),
        ("\\begin{align}a &= b \\\\ c &= d\\end{align}", "mtable"),
    ],
)
def test_markdown_and_mathematics_are_set(text, tag):
    assert tag in Page(safe_html(text)).tags


@pytest.mark.parametrize(
    "text",
    [
        "I lost $5 and then $10.",
        "$5-$10 a hand",
        "if total <limit and n> 3",
        "<script>alert(1)</script>",
        "<!-- a -->",
    ],
)
def test_what_is_not_markup_stays_text(text):
    assert Page(safe_html(text)).text == text


@pytest.mark.parametrize("formula", [r"\frac{1}^^", r"\def\a{\a\a}\a", "x" * 3000])
def test_a_formula_that_cannot_be_set_is_shown_as_typed(formula):
    assert Page(safe_html(f"${formula}$")).text == formula


@pytest.mark.parametrize(
    "text",
    ["![](attachment:my%20pie.png)", '<img src="attachment:my pie.png" width="9">', f"![pie]({PNG_URI})"],
)
def test_a_pasted_picture_is_shown(text):
    assert Page(safe_html(text, {"my pie.png": PNG_URI})).pictures == [PNG_URI]


@pytest.mark.parametrize("address", ["pie.png", "https://example.org/pie.png", "attachment:gone.png"])
def test_a_picture_from_elsewhere_is_named_and_not_fetched(address):
    page = Page(safe_html(f"![]({address})"))
    assert "img" not in page.tags and address in page.text


def test_sizes_are_limited():
    many = safe_html("![](attachment:a) " * 500, {"a": PNG_URI})
    assert len(Page(many).pictures) == pictures.MOST_PICTURES
    huge = base64.b64encode(PNG + bytes(pictures.LARGEST_PICTURE)).decode()
    assert len(safe_html(f"![](data:image/png;base64,{huge})")) < 200
    long = Page(safe_html("word " * LONGEST_TEXT)).text
    assert len(long) < LONGEST_TEXT + 100 and long.endswith("characters are shown.)")


PIECES = [
    *("<script>", "</script>", "<style>", "<svg onload=x>", "<math>", "<mtext>", "<table>", "</div>", "<!--"),
    *("<img src=x onerror=x attachment:>", '<a href="javascript:x">', "<a href=/x>", "<p onclick=x>", "<b "),
    *("[a](javascript:x)", "![a](//example.org/a)", "![](data:image/svg+xml;base64,PHN2Zz4=)", '"', ">"),
    *("$", "$$", r"\href{javascript:x}{a}", r"\text{", "}", r"\style{background:url(x)}", "\n\n", "`", "a"),
]


@given(st.lists(st.sampled_from(PIECES), max_size=10))
def test_nothing_runs_and_nothing_is_fetched(pieces):
    page = Page(safe_html("".join(pieces)))
    assert page.dangers == [] and "style" not in page.tags
