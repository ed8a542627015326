"""Reads HTML as a browser would, to see what it could run or fetch."""

import base64
from html.parser import HTMLParser

# One grey pixel.
PNG = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNoAAAAggCBd81ytgAAAABJRU5ErkJggg=="
)
PNG_TEXT = base64.b64encode(PNG).decode()
PNG_URI = f"data:image/png;base64,{PNG_TEXT}"
ACTIVE = {"script", "iframe", "object", "embed", "form", "input", "link", "base", "svg", "video", "audio"}


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.pictures, self.dangers, self._text = [], [], [], []
        self.feed(str(html))
        self.close()

    @property
    def text(self):
        return " ".join("".join(self._text).split())

    def handle_data(self, data):
        self._text.append(data)

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        if tag in ("p", "pre", "div", "td"):
            self._text.append(" ")
        if tag in ACTIVE:
            self.dangers.append(tag)
        for name, value in attrs:
            if name == "src" and value.startswith(("data:image/png;", "data:image/jpeg;", "data:image/gif;")):
                self.pictures.append(value)
            elif name.startswith(("on", "src", "background")) or "url(" in (value or "") and name == "style":
                self.dangers.append(name)
            elif name == "href" and not (tag == "a" and value.startswith(("#", "http://", "https://"))):
                self.dangers.append(value)
