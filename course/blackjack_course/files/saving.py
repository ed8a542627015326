"""Saving so that a crash leaves the old version or the new, never half of one."""

import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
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
            shutil.rmtree(old)
        else:
            draft.replace(path)
    finally:
        if draft.is_dir():
            shutil.rmtree(draft)
        draft.unlink(missing_ok=True)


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
