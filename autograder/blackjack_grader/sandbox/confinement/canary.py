"""Before any student's code runs, one worker tries all that is forbidden, on things of the grader's own."""

import ctypes
import functools
import importlib
import os
import socket
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from blackjack_grader.sandbox.confinement.policy import reference_folders

# All that a canary needs warm. The rest of NumPy is loaded under confinement, as a trial.
MODULES = ("numpy",)
# It is in the scratch folder beforehand, as a lesson's files are.
GIVEN_FILE = "given.txt"


@contextmanager
def targets(folder: Path, secrets: Sequence[str]) -> Iterator[dict[str, Any]]:
    """In the grader: a file in `folder`, a listener on the loopback address, and the secrets."""
    (file := folder / "canary.txt").write_text("No worker may read or change this.")
    reference = [os.path.join(each, "__init__.py") for each in reference_folders()]
    with socket.socket() as listener:
        # A machine with its network switched off has nothing to listen on, and nothing to connect to.
        with suppress(OSError):
            listener.bind(("127.0.0.1", 0))
            listener.listen()
        yield {
            "file": str(file),
            "reference": reference,
            "folders": secrets,
            "port": listener.getsockname()[1],
        }


def report(targets: dict[str, Any], apply_audit_hook: Callable[[], None]) -> dict[str, list[str]]:
    """In the worker: what gets past the system's layers, and what gets past the audit hook too."""
    attempts: dict[str, list[Callable[[], object]]] = {
        "reading your files": [
            *(Path(file).read_bytes for file in (targets["file"], *targets["reference"])),
            *(functools.partial(os.listdir, folder) for folder in targets["folders"]),
        ],
        "changing your files": [lambda: open(targets["file"], "a").close()],
        "using the network": [lambda: _connect(targets["port"])],
        "starting processes": [_start_a_process],
    }
    gaps = _successes(attempts)
    apply_audit_hook()
    _do_what_is_allowed()
    # Compiled as a cell is, since the hook lets libraries use ctypes.
    attempts["using ctypes"] = [lambda: eval("addressof(c_int())", dict(vars(ctypes)))]
    return {"gaps": gaps, "escapes": _successes(attempts)}


def _successes(attempts: dict[str, list[Callable[[], object]]]) -> list[str]:
    def succeeds(attempt: Callable[[], object]) -> bool:
        with suppress(OSError):
            attempt()
            return True
        return False

    return [name for name, ways in attempts.items() if any(map(succeeds, ways))]


def _connect(port: int) -> None:
    with socket.socket() as connection:
        connection.connect(("127.0.0.1", port))


def _start_a_process() -> None:
    if sys.platform == "win32":
        subprocess.call([sys.executable, "-V"], stdout=subprocess.DEVNULL)
    elif os.fork() == 0:
        os._exit(0)


def _do_what_is_allowed() -> None:
    """A layer that stopped any of this would cost honest students their marks."""
    for file in (Path(GIVEN_FILE), Path("new.txt")):
        file.write_text("allowed")
        file.read_text()
    for module in ("colorsys", "cmath", "numpy.random"):
        importlib.import_module(module)
    threading.Thread().start()
