"""Colours a student's code."""

import builtins
import keyword
from functools import cache

from markupsafe import Markup
from pygments import highlight
from pygments.formatters.html import HtmlFormatter
from pygments.lexer import RegexLexer, bygroups, words
from pygments.token import Comment, Keyword, Name, Number, String, Text

_BUILTINS = [name for name in dir(builtins) if name.islower()]


class _Lexer(RegexLexer):
    """Only what page.css gives a colour. Pygments' full lexer takes longer than grading the code does."""

    tokens = {
        "root": [
            (r"""[^\w#"']+""", Text),
            (r"(def|class)(\s+)(\w+)", bygroups(Keyword, Text, Name.Function)),
            (words(keyword.kwlist, suffix=r"\b"), Keyword),
            (words(_BUILTINS, prefix=r"(?<!\.)", suffix=r"\b"), Name.Builtin),
            (r"""(?s)[bfrBFR]{0,2}('''|\"\"\")(\\.|[^\\])*?(\1|\Z)""", String),
            (r"""[bfrBFR]{0,2}(["'])(\\.|[^\\\n])*?(\1|\\?$)""", String),
            (r"\d[\w.]*", Number),
            (r"\w+", Text),
            (r"#.*", Comment),
        ]
    }


def highlighted(source: str) -> Markup:
    return Markup(highlight(source, _Lexer(), _formatter()))


@cache
def _formatter() -> HtmlFormatter:
    return HtmlFormatter(nowrap=True)
