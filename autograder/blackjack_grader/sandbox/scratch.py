"""Removes a worker's scratch folder, whatever the student's code made of it."""

import os
import uuid
from contextlib import suppress
from pathlib import Path


def remove_tree(top: str | Path) -> None:
    """Folders are moved up to the top before they are emptied, since shutil.rmtree gives up on deep ones."""
    waiting = [os.fspath(top)]
    while waiting:
        folder = waiting.pop()
        with suppress(OSError):
            for entry in list(os.scandir(folder)):
                with suppress(OSError):
                    if _is_folder(entry):
                        os.chmod(entry, 0o700)
                        os.rename(entry, moved := os.path.join(top, uuid.uuid4().hex))
                        waiting.append(moved)
                    else:
                        os.unlink(entry)
            os.rmdir(folder)
    with suppress(OSError):
        os.rmdir(top)


def _is_folder(entry: os.DirEntry[str]) -> bool:
    """Not a link to one, nor a Windows junction: those lead out of the scratch folder."""
    return entry.is_dir(follow_symlinks=False) and not getattr(
        entry.stat(follow_symlinks=False), "st_reparse_tag", 0
    )
