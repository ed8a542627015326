"""Fills in the templates, and turns the instructor's Markdown into HTML that needs no other file."""

import html
import mimetypes
import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markupsafe import Markup
from pygments.formatters import HtmlFormatter

from blackjack_course.errors import InputError
from blackjack_course.files.templates import Templates
from blackjack_grader.model.pictures import data_uri
from blackjack_grader.model.safe_html import with_mathematics
from blackjack_grader.reports.pages import FILTERS

TEMPLATES = Path(__file__).with_name("templates")
LARGEST_PICTURE = 20_000_000
_PICTURE = re.compile(r"""(<img\b[^>]*?\ssrc=)(["'])(?!data:)(.*?)\2""", re.IGNORECASE)


@cache
def _environment() -> Templates:
    own = {"markdown": markdown, "inline": lambda text: Markup(_markdown().renderInline(text))}
    environment = Templates(TEMPLATES, filters=FILTERS | own)
    environment.globals["code_colours"] = Markup(
        "\n".join(HtmlFormatter(style="xcode").get_token_style_defs("pre"))
    )
    environment.globals["asset"] = lambda name: Markup((TEMPLATES / name).read_text(encoding="utf-8"))
    return environment


def render(template: str, **values: object) -> str:
    return _environment().render(template, **values)


@cache
def _markdown() -> MarkdownIt:
    def highlight(code: str, language: str, _: str) -> str:
        return str(FILTERS["python"](code)) if language == "python" else ""

    parser = MarkdownIt("commonmark", {"highlight": highlight}).enable(["table", "strikethrough"])
    # The default would drop a drawing in SVG. The text is the instructor's own.
    parser.validateLink = lambda url: True  # type: ignore[method-assign]
    return with_mathematics(parser)


def markdown(text: str) -> Markup:
    return Markup(_markdown().render(text))


def with_pictures(page: str, folder: Path, attachments: Mapping[str, str]) -> Markup:
    """Each picture is put into the page. `attachments` are data URIs, by name."""

    def embedded(found: re.Match[str]) -> str:
        address = unquote(html.unescape(found[3]))
        uri = attachments.get(address.removeprefix("attachment:")) or _data_uri(folder, address)
        return f'{found[1]}"{uri}"'

    return Markup(_PICTURE.sub(embedded, page))


def _data_uri(folder: Path, address: str) -> str:
    path, (kind, _) = folder / address, mimetypes.guess_type(address)
    if not (kind and kind.startswith("image/") and path.is_file()):
        raise InputError(
            f"The picture {address[:80]!r} is not a file in {folder}. Save it there, so that no network is needed."
        )
    if path.stat().st_size > LARGEST_PICTURE:
        raise InputError(f"{path} is larger than the limit of {LARGEST_PICTURE // 10**6} MB for a picture.")
    return data_uri(kind, path.read_bytes())


def check_destination(out: Path) -> None:
    if out.suffix.lower() not in (".html", ".htm") or out.is_dir():
        raise InputError(f"--out needs the name of a web page, which ends in .html, and not {out}.")
