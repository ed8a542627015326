import html
import re

from hypothesis import given
from hypothesis import strategies as st

from blackjack_grader.reports.highlighting import highlighted

PIECES = ["def ", "if", " ", "\n", "x", "12", "'", '"', '"""', "#", "\\", "<b>", "&", "f", ".", "len", "é"]


@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_any_text_stays_the_same_text(source):
    page = highlighted(source)
    assert 'class="err"' not in page
    text = re.sub(r'<span class="\w+">|</span>', "", page)
    assert "<" not in text and html.unescape(text).strip("\n") == source.strip("\n")


def test_each_kind_of_word_has_its_class():
    page = highlighted('def f(x):\n    """if\n    2"""\n    return len(x.max) + 2.5 or "#\\"" # it\'s')
    assert [(kind, html.unescape(text)) for kind, text in re.findall(r'class="(\w+)">([^<]*)', page)] == [
        ("k", "def"),
        ("nf", "f"),
        ("s", '"""if'),
        ("s", '    2"""'),
        ("k", "return"),
        ("nb", "len"),
        ("m", "2.5"),
        ("k", "or"),
        ("s", '"#\\""'),
        ("c", "# it's"),
    ]
