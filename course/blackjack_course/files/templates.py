"""Jinja, set up in the same way for every page."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import jinja2


class Templates(jinja2.Environment):
    """The templates in `folders`. Every value is escaped unless it is Markup, or the template is Markdown.

    If `strict`, a value that a template uses and is not given is an error.
    """

    def __init__(self, *folders: Path, filters: Mapping[str, Any], strict: bool = False) -> None:
        super().__init__(
            loader=jinja2.FileSystemLoader(folders),
            autoescape=jinja2.select_autoescape(disabled_extensions=["md"], default=True),
            undefined=jinja2.StrictUndefined if strict else jinja2.Undefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        self.filters.update(filters)

    def render(self, template: str, /, **values: object) -> str:
        return self.get_template(template).render(values)
