"""A small copy of Pyodide for the tests, put together from npm and PyPI. It has no Matplotlib or pandas.

python tests/support/local_pyodide.py    prints its folder, for `blackjack-teach site --pyodide`
"""

import hashlib
import json
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock
from jupyterlite_pyodide_kernel.constants import PYODIDE_PYTHON_VERSION, PYODIDE_VERSION
from packaging.utils import canonicalize_name, parse_wheel_filename

from blackjack_grader.publish.site.libraries import FROM_PYODIDE, plain_wheel

# Pyodide's own builds are not on PyPI. NumPy's makers publish one; MarkupSafe also works as plain Python.
OTHER_VERSIONS = {"numpy": "2.6.0rc1"}
FROM_HERE = "markupsafe"


def local_pyodide():
    """Made once, and kept in the virtual environment."""
    recipe = hashlib.sha256(repr((FROM_PYODIDE, OTHER_VERSIONS)).encode()).hexdigest()[:8]
    folder = Path(sys.prefix, f"pyodide-{PYODIDE_VERSION}-{recipe}")
    with FileLock(f"{folder}.lock"):
        if not folder.exists():
            with TemporaryDirectory(dir=sys.prefix) as draft:
                _assemble(Path(draft)).rename(folder)
    return folder


def _assemble(draft):
    _run("npm", "pack", f"pyodide@{PYODIDE_VERSION}", cwd=draft)
    shutil.unpack_archive(next(draft.glob("*.tgz")), draft, filter="data")
    folder = draft / "package"
    lock = json.loads((folder / "pyodide-lock.json").read_bytes())
    packages, waiting = {}, list(FROM_PYODIDE)
    for name in map(canonicalize_name, waiting):
        packages[name] = lock["packages"][name]
        waiting += packages[name]["depends"]
    pins = [
        f"{name}=={OTHER_VERSIONS.get(name, packages[name]['version'])}"
        for name in packages.keys() - {FROM_HERE}
    ]
    _run(
        *(sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:", *pins),
        f"--python-version={PYODIDE_PYTHON_VERSION}",
        f"--platform=pyemscripten_{lock['info']['abi_version']}_wasm32",
        cwd=folder,
    )
    filename, data = plain_wheel(FROM_HERE)
    (folder / filename).write_bytes(data)
    for wheel in folder.glob("*.whl"):
        name, version, *_ = parse_wheel_filename(wheel.name)
        digest = hashlib.sha256(wheel.read_bytes()).hexdigest()
        packages[name] |= {"file_name": wheel.name, "version": str(version), "sha256": digest}
    (folder / "pyodide-lock.json").write_text(json.dumps(lock | {"packages": packages}))
    return folder


def _run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


if __name__ == "__main__":
    print(local_pyodide())
