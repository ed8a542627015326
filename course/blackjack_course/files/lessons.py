"""Finds the lessons as they were handed out."""

from pathlib import Path

import blackjack_course


def released_notebooks(*first: Path) -> list[Path]:
    """Those of the first place that has any: the folders given, the installed package, or a checkout."""
    package = Path(blackjack_course.__file__).parent
    for place in (*first, package / "lessons", package.parents[1] / "release"):
        if notebooks := sorted(place.glob("[!.]*/[!.]*.ipynb")):
            return notebooks
    return []
