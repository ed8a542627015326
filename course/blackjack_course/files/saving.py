"""Saving so that a crash leaves the old version or the new, never half of one."""

import shutil
import stat
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from blackjack_course.errors import InputError


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A hidden name at which to build a file or a folder. If the block ends well, that takes the place of `path`."""
    draft = path.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        yield draft
        if draft.is_dir() and path.exists():
            old = path.rename(draft.with_suffix(".old"))
            draft.rename(path)
            remove_tree(old)
        else:
            _allow_change(path)
            draft.replace(path)
    finally:
        if draft.is_dir():
            remove_tree(draft)
        draft.unlink(missing_ok=True)


def remove_tree(folder: Path) -> None:
    """Delete a folder, read-only files included."""
    for path in folder.rglob("*"):
        _allow_change(path)
    shutil.rmtree(folder)


def _allow_change(path: Path) -> None:
    """Windows will not replace or delete a read-only file, and nbgrader leaves its notebooks read-only."""
    if path.is_file() and not path.is_symlink() and not path.stat().st_mode & stat.S_IWUSR:
        # Another account's file cannot be changed, but on Linux and macOS it can still be replaced.
        with suppress(PermissionError):
            path.chmod(path.stat().st_mode | stat.S_IWUSR)


def save(path: Path, content: str | bytes, *, make_folder: bool = True) -> Path:
    """Write a whole file. One that already says this is left untouched."""
    data = content.encode(errors="backslashreplace") if isinstance(content, str) else content
    try:
        if not (path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data):
            if make_folder:
                path.parent.mkdir(parents=True, exist_ok=True)
            with replacing(path) as draft:
                draft.write_bytes(data)
    except OSError as error:
        raise InputError(
            f"Cannot save {path} ({error.strerror}): check the folder, and close the file if it is open."
        ) from None
    return path
