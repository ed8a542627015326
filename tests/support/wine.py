"""Windows' own Python under Wine, with this checkout installed in a virtual environment."""

import shutil
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from subprocess import DEVNULL

import pytest

from support.installing import LOCK, PATIENCE, clean_variables, run, uv
from support.paths import ROOT

TOOLS = ("wine", "wineserver", "micromamba", "ld")
needs_wine = pytest.mark.skipif(not all(map(shutil.which, TOOLS)), reason=f"it needs {', '.join(TOOLS)}")

# Wine 8 lacks calls that Python 3.12 makes.
PYTHON_VERSION = "3.11"
# It also lacks this library, whose one function wheels built with Rust use. An older function does the same.
RANDOM_BYTES = "LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"


@dataclass(frozen=True)
class Windows:
    """Wine shows our files on drive Z:. It enforces none of Windows' access rights."""

    folder: Path

    @property
    def variables(self):
        python = f"Z:{self.folder}/python"
        variables = clean_variables(
            WINEPREFIX=self.folder / "prefix",
            WINEDEBUG="-all",
            WINEPATH=f"{python};{python}/Library/bin",
            # NumPy needs conda's C library. Nothing may open a window, or offer to download .NET or a browser.
            WINEDLLOVERRIDES="ucrtbase=n,b;winedbg.exe,winemenubuilder.exe,mscoree,mshtml=d",
            LC_ALL="C.UTF-8",
        )
        return {name: value for name, value in variables.items() if name != "DISPLAY"}

    def run(self, *command, cwd=None, status=0):
        return run(
            "wine",
            *command,
            cwd=cwd or self.folder,
            env=self.variables,
            status=status,
            input="",
            errors="replace",
        )

    def python(self, *args, **options):
        return self.run(self.folder / "venv/Scripts/python.exe", *args, **options)

    def command(self, program, *args, first="pass", **options):
        """`first` is a statement to run before the program's own code."""
        package = {"blackjack": "blackjack_course", "blackjack-teach": "blackjack_grader"}[program]
        return self.python(
            "-P", "-c", f"{first}; from {package}.cli.main import main; main()", *args, **options
        )

    def network_path(self, folder):
        """The folder as a network drive, which Wine imitates with a link."""
        (server := self.folder / "prefix/dosdevices/unc/localhost").mkdir(parents=True, exist_ok=True)
        (server / folder.name).symlink_to(folder)
        return rf"\\localhost\{folder.name}"


@contextmanager
def windows_python(folder):
    windows, python = Windows(folder), folder / "python"
    create = ("micromamba", "create", "--yes", "--quiet", "--prefix", python, "--platform", "win-64")
    run(*create, "--override-channels", "--channel", "conda-forge", f"python={PYTHON_VERSION}")
    (folder / "prefix").mkdir()
    try:
        # Wine's services are kept between commands. They start here, since they would hold a pipe of ours open.
        for start in (["wineserver", f"--persistent={PATIENCE}"], ["wine", "winecfg", "-v", "win10"]):
            subprocess.run(
                start, env=windows.variables, stdout=DEVNULL, stderr=DEVNULL, timeout=PATIENCE, check=True
            )
        (exports := folder / "exports.def").write_text(RANDOM_BYTES)
        library = folder / "prefix/drive_c/windows/system32/bcryptprimitives.dll"
        run("ld", "-m", "i386pep", "--shared", "--entry", 0, "--output", library, exports)
        windows.run(python / "python.exe", "-m", "venv", "--without-pip", "venv")
        target = ("--python-platform", "x86_64-pc-windows-msvc", "--python-version", PYTHON_VERSION)
        place = ("--python", sys.executable, "--target", folder / "venv/Lib/site-packages")
        uv(
            "pip",
            "install",
            *target,
            *place,
            "--constraint",
            LOCK,
            "--refresh-package",
            "blackjack-teach",
            ROOT,
            "scipy",
        )
        yield windows
    finally:
        # This ends only the programs of our own prefix.
        run("wineserver", "--kill", env=windows.variables, status=None)
