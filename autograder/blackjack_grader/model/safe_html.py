"""Anybody's Markdown, with its mathematics and pictures, as HTML that runs nothing and fetches nothing."""

import re
from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Any
from urllib.parse import unquote

import nh3
from markdown_it import MarkdownIt
from markupsafe import Markup, escape
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin

from blackjack_grader.model.pictures import KINDS, PictureBudget

LONGEST_TEXT = 30_000
LONGEST_FORMULA = 2000
# Colab pastes a picture into the text itself.
INLINE_PICTURE = re.compile(r"data:image/[a-z+]{1,20};base64,([A-Za-z0-9+/=]+)")

_TEXT_TAGS = (
    "a b blockquote br code del div em h1 h2 h3 h4 h5 h6 hr i img li ol p pre s span strong sub sup "
    "table tbody td th thead tr u ul"
)
_MATH_TAGS = (
    "math menclose mfrac mi mn mo mover mpadded mroot mrow mspace msqrt mstyle msub msubsup msup "
    "mtable mtd mtext mtr munder munderover"
)
_TAGS = {*_TEXT_TAGS.split(), *_MATH_TAGS.split()}
_ATTRIBUTES = {
    "a": {"href"},
    "img": {"src", "alt"},
    "ol": {"start"},
    "math": {"display"},
    "mfrac": {"linethickness"},
    "mi": {"mathvariant"},
    "mo": {"stretchy", "fence", "form", "accent"},
    "mover": {"accent"},
    "mspace": {"width"},
}
_UNKNOWN_TAG = re.compile(
    rf"<(?!/?(?:{'|'.join(sorted(_TAGS - {'img', 'pre'}))})[\s/>]|img\s[^<>]{{0,300}}attachment:)",
    re.IGNORECASE,
)
# A macro that uses macros can grow without bound.
_MACRO = re.compile(r"\\(?:[egx]?def|let|(?:re)?new(?:command|environment)|providecommand|Declare)(?![a-z])")


def safe_html(text: str, pictures: Mapping[str, str] | None = None) -> Markup:
    """`pictures` are the cell's attachments: data URIs, by name. A tag that is not allowed is shown as text."""
    found = dict(pictures or {})

    def attach(inline: re.Match[str]) -> str:
        name = f"inline-{len(found)}"
        found[name] = inline[0]
        return f"attachment:{name}"

    text = INLINE_PICTURE.sub(attach, text)
    if len(text) > LONGEST_TEXT:
        text = f"{text[:LONGEST_TEXT]}\n\n*(Only the first {LONGEST_TEXT:,} characters are shown.)*"
    allowance = PictureBudget()

    def vetted(tag: str, attribute: str, value: str) -> str | None:
        if attribute == "src":
            uri = found.get(_attachment(value), "")
            return allowance.admit_base64(uri.partition(",")[2]) or None
        if attribute == "href":
            return value if value.startswith(("https://", "http://")) else None
        return value

    cleaned = nh3.clean(
        _markdown().render(text, {"pictures": found}) if found else _without_pictures(text),
        tags=_TAGS,
        attributes=_ATTRIBUTES,
        attribute_filter=vetted,
        url_schemes={"http", "https", "attachment", "data"},
    )
    return Markup(cleaned.strip())


# Every student's page holds the same questions, and an answer is set twice.
@lru_cache(maxsize=64)
def _without_pictures(text: str) -> str:
    return str(_markdown().render(text, {"pictures": {}}))


def _attachment(address: str) -> str:
    return unquote(address.removeprefix("attachment:")) if address.startswith("attachment:") else ""


@cache
def _markdown() -> MarkdownIt:
    markdown = MarkdownIt("commonmark", {"breaks": True}).enable(["table", "strikethrough"])
    for name in ("html_inline", "html_block"):
        markdown.add_render_rule(name, _raw_html)
    markdown.add_render_rule("image", _image)
    return with_mathematics(markdown)


def with_mathematics(markdown: MarkdownIt) -> MarkdownIt:
    """The parser then turns LaTeX into MathML, which browsers draw with no script."""
    # Without spaces and digits at its edges, so that "$5 or $10" stays money.
    markdown.use(dollarmath_plugin, allow_space=False, allow_digits=False, double_inline=True)
    markdown.use(amsmath_plugin)
    for name in ("math_inline", "math_inline_double", "math_block", "math_block_label", "amsmath"):
        markdown.add_render_rule(name, _formula)
    return markdown


def _raw_html(renderer: Any, tokens: Any, index: int, options: Any, env: Any) -> str:
    return _UNKNOWN_TAG.sub("&lt;", tokens[index].content)


def _image(renderer: Any, tokens: Any, index: int, options: Any, env: Any) -> str:
    address, words = tokens[index].attrs["src"], tokens[index].content
    if env["pictures"].get(_attachment(address), "").startswith(tuple(f"data:{kind};" for kind in KINDS)):
        return f'<img src="{escape(address)}" alt="{escape(words or "A picture")}">'
    return f"<em>[A picture that cannot be shown here: {escape(words or address[:200])}]</em>"


def _formula(renderer: Any, tokens: Any, index: int, options: Any, env: Any) -> str:
    # Few answers hold a formula, and this import is slow.
    from latex2mathml.converter import convert

    latex = tokens[index].content.strip()
    as_typed = f"<code>{escape(latex)}</code>"
    if len(latex) > LONGEST_FORMULA or _MACRO.search(latex):
        return as_typed
    try:
        mathml = convert(latex, display="inline" if tokens[index].type == "math_inline" else "block")
    except Exception:
        # The library's errors have no common base.
        return as_typed
    return _UNKNOWN_TAG.sub("&lt;", mathml)
