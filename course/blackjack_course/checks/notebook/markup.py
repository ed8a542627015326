"""A hint as HTML."""

import re

from markupsafe import Markup, escape


def with_code(hint: str) -> Markup:
    """Escaped, with what stands between backticks set as code."""
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(hint))))
