"""Runs JupyterLite's own builder."""

import json
import shutil
import subprocess
import sys
from collections.abc import Mapping, Sequence
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from jupyter_core.paths import jupyter_path

from blackjack_course.errors import InputError
from blackjack_course.files.saving import save

KERNEL = "@jupyterlite/pyodide-kernel-extension"
WHEELS = "wheels"
# Pyodide reads an address from where its worker's script is: extensions/@jupyterlite/NAME/static/.
_ROOT_FROM_WORKER = "../../../.."


def check_installed() -> None:
    if not (find_spec("jupyterlite_core") and find_spec("jupyterlite_pyodide_kernel")):
        raise InputError(
            "Building a site needs JupyterLite, which is an extra. Install it with: "
            'pip install "jupyterlite-core==0.8.*" "jupyterlite-pyodide-kernel==0.8.*"'
        )


def check_pyodide(folder: Path, needed: Sequence[str]) -> None:
    """A copy that is incomplete, or of another version, would fail only in a student's browser."""
    from jupyterlite_pyodide_kernel.constants import PYODIDE_PYTHON_VERSION, PYODIDE_VERSION

    fix = f"Unpack the full release, pyodide-{PYODIDE_VERSION}.tar.bz2, and name the folder that holds pyodide.mjs."
    try:
        lock = json.loads((folder / "pyodide-lock.json").read_bytes())
        python = lock["info"]["python"]
        wanted = ["pyodide.mjs", *(lock["packages"][name]["file_name"] for name in needed)]
    except (OSError, ValueError, KeyError, TypeError):
        raise InputError(f"{folder} is not a copy of Pyodide. {fix}") from None
    if not python.startswith(f"{PYODIDE_PYTHON_VERSION}."):
        raise InputError(f"The Pyodide in {folder} has Python {python}, not {PYODIDE_PYTHON_VERSION}. {fix}")
    if missing := [name for name in wanted if not (folder / name).is_file()]:
        raise InputError(f"The Pyodide in {folder} lacks {missing[0]}. {fix}")


def pyodide_url(own_copy: Path | None) -> str:
    """Where the kernels get Pyodide, as seen from the top of the site."""
    from jupyterlite_pyodide_kernel.constants import PYODIDE_CDN_URL

    return f"{'static/pyodide' if own_copy else PYODIDE_CDN_URL}/pyodide.mjs"


def build(
    out: Path,
    files: Mapping[str, bytes],
    *,
    first: str,
    config: Mapping[str, Any],
    wheels: Mapping[str, bytes],
    packages: Sequence[str] = (),
    extensions: Sequence[str] = (),
    startup: str = "",
    pyodide: Path | None = None,
) -> None:
    """A site of these files. On a first visit it opens the notebook `first`; later, whatever was left open.

    Every kernel starts with the `wheels`, and with these of Pyodide's own `packages`. Then it runs `startup`,
    a file in one of the wheels.
    """
    from jupyterlite_pyodide_kernel.constants import PYODIDE_PYTHON_VERSION

    preloaded = [*packages, *(f"{_ROOT_FROM_WORKER}/{WHEELS}/{name}" for name in sorted(wheels))]
    variables = {"PYTHONSTARTUP": startup and f"/lib/python{PYODIDE_PYTHON_VERSION}/site-packages/{startup}"}
    kernel = {f"{KERNEL}:kernel": {"loadPyodideOptions": {"packages": preloaded, "env": variables}}}
    # Only the extensions that are named: nbgrader's are installed too, and they need a server.
    options = {
        "apps": ["lab"],
        "federated_extensions": [_extension_folder(name) for name in (KERNEL, *extensions)],
        "ignore_sys_prefix": True,
        "no_sourcemaps": True,
        "output_dir": str(out.absolute()),
    }
    settings = {
        "jupyter_lite_config.json": {"LiteBuildConfig": options},
        "jupyter-lite.json": {
            "jupyter-lite-schema-version": 0,
            "jupyter-config-data": {**config, "litePluginSettings": kernel},
        },
        "workspaces/default.jupyterlab-workspace": _workspace(first),
    }
    inputs = {name: json.dumps(content).encode() for name, content in settings.items()}
    inputs |= {f"files/{name}": data for name, data in files.items()}
    with TemporaryDirectory() as folder:
        for name, data in inputs.items():
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, name).write_bytes(data)
        if pyodide:
            shutil.copytree(pyodide, Path(folder, "static", "pyodide"))
        command = [sys.executable, "-X", "utf8", "-m", "jupyterlite_core", "build"]
        done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode:
        raise InputError(f"JupyterLite could not build the site. Its last words: {done.stderr[-400:]}")
    for name, data in wheels.items():
        save(out / WHEELS / name, data)


def _extension_folder(name: str) -> str:
    for folder in jupyter_path("labextensions", name):
        if Path(folder, "package.json").is_file():
            return folder
    raise InputError(
        f"The JupyterLab extension {name} is missing. Install the course again, with its extra 'site'."
    )


def _workspace(notebook: str) -> dict[str, Any]:
    tab = f"notebook:{notebook}"
    layout = {
        "main": {"dock": {"type": "tab-area", "currentIndex": 0, "widgets": [tab]}, "current": tab},
        "left": {"collapsed": False, "current": "filebrowser", "widgets": ["filebrowser"]},
        "right": {"collapsed": True, "widgets": []},
        "relativeSizes": [0.18, 0.82, 0],
    }
    return {
        "metadata": {"id": "default"},
        "data": {"layout-restorer:data": layout, tab: {"data": {"path": notebook, "factory": "Notebook"}}},
    }
