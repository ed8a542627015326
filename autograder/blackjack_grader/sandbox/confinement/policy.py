"""What a worker may read. Every layer enforces this one policy, and lets it write only its scratch folder."""

import importlib.util
import mimetypes
import os
import site
import sys
import sysconfig
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from blackjack_grader.model import SECRET_PACKAGE

# Shared libraries, fonts and time zones.
_SYSTEM = {
    "linux": """
        /lib /lib64 /usr/lib /usr/lib64 /usr/share/fonts /usr/share/zoneinfo /etc/ld.so.cache /etc/localtime
        /dev/urandom /dev/zero /sys/devices/system/cpu
    """,
    "darwin": """
        /System/Library /System/Cryptexes /System/Volumes/Preboot/Cryptexes /Library/Apple/System/Library
        /Library/Fonts /usr/lib /usr/share /var/db/timezone /etc/localtime
        /dev/random /dev/urandom /dev/zero /opt/homebrew/Cellar /usr/local/Cellar /usr/local/lib /opt/local/lib
    """,
    "win32": "$SYSTEMROOT/Fonts $SYSTEMROOT/System32",
}


@dataclass(frozen=True)
class Policy:
    """The paths are resolved. `memory` is how many bytes a worker may take beyond its libraries."""

    libraries: frozenset[Path]
    secrets: frozenset[Path]
    memory: int

    @property
    def rules(self) -> list[tuple[Path, bool]]:
        """Each path, and whether it may be read. The last that holds a file decides.

        A course folder may hold the libraries, in its .venv, and those hold the reference in turn.
        """
        paths = sorted(self.libraries | self.secrets, key=lambda path: len(path.parts))
        return [(path, path not in self.secrets) for path in paths]


def policy_for(secrets: Iterable[str], memory: int) -> Policy:
    libraries = _libraries()
    return Policy(libraries, find_secrets(libraries, secrets), memory)


def reference_folders() -> list[str]:
    spec = importlib.util.find_spec(SECRET_PACKAGE)
    return list(spec.submodule_search_locations or []) if spec else []


def find_secrets(libraries: Iterable[Path], named: Iterable[str]) -> frozenset[Path]:
    """The named folders, our reference package, and any copy of it that another Python here has installed."""
    patterns = (SECRET_PACKAGE, f"*-packages/{SECRET_PACKAGE}", f"python*/*-packages/{SECRET_PACKAGE}")
    copies = [copy for root in libraries if root.is_dir() for each in patterns for copy in root.glob(each)]
    return frozenset(place.resolve() for place in (*map(Path, (*named, *reference_folders())), *copies))


def _libraries() -> frozenset[Path]:
    folders = [
        *map(os.path.expandvars, _SYSTEM.get(sys.platform, "").split()),
        *(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")),
        *(
            os.path.join(prefix, name)
            for prefix in (sys.prefix, sys.base_prefix)
            for name in (("DLLs", "Library") if sys.platform == "win32" else ("lib",))
        ),
        # On Windows this list also has the environment's top folder, which may hold anything.
        *(folder for folder in site.getsitepackages() if folder.endswith("-packages")),
        site.getusersitepackages(),
        # Importing openpyxl reads whichever of these exist.
        *mimetypes.knownfiles,
    ]
    # An editable install, or PYTHONPATH, keeps a package that the lesson imports somewhere else.
    usual = tuple(os.path.join(folder, "") for folder in folders)
    for name, module in list(sys.modules.items()):
        file = "" if "." in name else str(getattr(module, "__file__", ""))
        if os.path.basename(file) == "__init__.py" and not file.startswith(usual):
            folders.append(os.path.dirname(file))
    return frozenset(Path(folder).resolve() for folder in folders if os.path.exists(folder))
