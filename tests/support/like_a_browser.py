"""Runs a notebook's cells under a browser's limits: no threads, no Numba, and no library that a site lacks.

python -m support.like_a_browser NOTEBOOK RESULTS.json
"""

import _thread
import builtins
import json
import sys
import threading
from pathlib import Path

from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output

from support.browser_lessons import fetched_by

OURS = ("blackjack_course", "__main__")


def refuse(*_, **__):
    raise RuntimeError("can't start new thread")


def allow_only(libraries):
    """Our code may import these and the standard library. The set may grow."""
    real_import = builtins.__import__

    def checked(name, globals=None, locals=None, fromlist=(), level=0):
        top, importer = name.partition(".")[0], (globals or {}).get("__name__") or ""
        if importer.startswith(OURS) and not level and top not in libraries | sys.stdlib_module_names:
            raise ModuleNotFoundError(f"A browser would not have {top} here")
        return real_import(name, globals, locals, fromlist, level)

    builtins.__import__ = checked


def main(notebook, results, *at_the_start):
    shell = InteractiveShell.instance()
    shell.history_manager.enabled = False
    sys.modules["numba"] = None
    threading.Thread.start = _thread.start_new_thread = refuse
    allow_only(libraries := {*at_the_start, *OURS})
    errors, outputs = [], []
    for cell in json.loads(Path(notebook).read_bytes())["cells"]:
        if cell["cell_type"] == "code":
            libraries |= fetched_by(source := "".join(cell["source"]))
            with capture_output() as captured:
                result = shell.run_cell(source, store_history=True)
            if not result.success:
                errors.append(f"{result.error_before_exec or result.error_in_exec!r} in: {source[:200]}")
            outputs += [{"metadata": output.metadata} for output in captured.outputs]
    Path(results).write_text(json.dumps({"errors": errors, "outputs": outputs}))


if __name__ == "__main__":
    main(*sys.argv[1:])
