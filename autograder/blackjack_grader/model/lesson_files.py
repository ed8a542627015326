"""The files that belong to a lesson, besides its notebook."""

from pathlib import Path


def files_of(notebook: Path) -> list[Path]:
    beside = sorted(notebook.parent.iterdir())
    return [path for path in beside if path.suffix != ".ipynb" and not path.name.startswith((".", "__"))]
