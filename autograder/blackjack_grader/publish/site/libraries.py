"""What Python loads in the browser before a lesson's first cell runs, so that no lesson has an install cell."""

import zipfile
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path

from blackjack_grader.model.lesson_files import files_under
from blackjack_grader.publish.student_package import as_wheel

# Pyodide has these. It has Matplotlib and pandas too, and fetches each when a cell imports it.
FROM_PYODIDE = ("ipython", "jedi", "jinja2", "micropip", "numpy", "typing-extensions")
# The site carries these, copied from this environment. So they match the widgets' JavaScript, which is too.
CARRIED = ("anywidget", "chardet", "comm", "et_xmlfile", "ipywidgets", "openpyxl", "psygnal", "xlsxwriter")

_LEFT_OUT = (".so", ".pyd", ".pyi", ".map")


def carried_wheels() -> dict[str, bytes]:
    return dict(map(plain_wheel, CARRIED))


def plain_wheel(name: str) -> tuple[str, bytes]:
    """The file name and content of a wheel of an installed library, without its optional compiled code."""
    spec, library = find_spec(name), metadata.distribution(name)
    assert spec and spec.origin
    folder, stem = Path(spec.origin).parent, f"{name}-{library.version}"
    files = {
        path.relative_to(folder.parent).as_posix(): path.read_bytes()
        for path in files_under(folder)
        if path.suffix not in _LEFT_OUT and "tests" not in path.relative_to(folder).parts
    }
    files[f"{stem}.dist-info/METADATA"] = (library.read_text("METADATA") or "").encode()
    for path in library.files or ():
        if path.parts[0].endswith(".dist-info") and path.name.upper().startswith(("LICEN", "COPYING")):
            files[f"{stem}.dist-info/licenses/{path.name}"] = path.read_binary()
    return f"{stem}-py3-none-any.whl", as_wheel(stem, files, zipfile.ZIP_DEFLATED)
