"""Migrates each notebook and Python file of a course the first time that it is seen, and keeps a copy."""

import io
import sys
import tokenize
from collections.abc import Iterator
from pathlib import Path

from blackjack_course.editions.folder import Archive, read_notebook
from blackjack_course.editions.notebook import as_bytes, grade_id, is_code, with_text
from blackjack_course.errors import InputError
from blackjack_course.files.saving import save
from blackjack_grader.model import stored
from blackjack_grader.model.migrating.code import Migrated, migrate_code

# The files that have been seen. If it is lost they are looked at again, which changes none that is up to date.
LEDGER = Path("records", ".migrated.json")


def migrate_files(root: Path, source: Path) -> None:
    seen = stored.load(root / LEDGER, lambda files: stored.texts(files)) or []
    archive, looked_at, lines, is_changed = Archive(root), [], [], False
    for name, path in _code_files(source, root / "lectures"):
        if name in seen:
            continue
        try:
            old = path.read_bytes()
            new, parts = _notebook(path) if path.suffix == ".ipynb" else _module(old)
        except (InputError, OSError, SyntaxError, UnicodeError):
            # The command that needs this file says what is wrong with it. Its turn comes when it is mended.
            continue
        if changes := dict.fromkeys(change for part in parts.values() for change in part.changes):
            archive.put("before", name, old)
            # A link stays a link.
            save(path.resolve(), new)
            lines.append(f"Updated {name} for this version: {'; '.join(changes)}.")
            is_changed = True
        lines += [f"In {name}{place}, {doubt}" for place, part in parts.items() for doubt in part.doubts]
        looked_at.append(name)
    if is_changed:
        lines.append(f"The files as they were are in {archive.folder / 'before'}")
    if lines:
        print(*lines, sep="\n", file=sys.stderr)
        # Formgrader's user does not see what its server prints.
        archive.put("", "migration.txt", "".join(f"{line}\n" for line in lines).encode(errors="replace"))
    if looked_at:
        stored.save(root / LEDGER, {"files": sorted([*seen, *looked_at])})


def _code_files(*folders: Path) -> Iterator[tuple[str, Path]]:
    for folder in folders:
        # A lesson's folder may be a link, which `**` does not follow.
        for path in sorted([*folder.glob("*"), *folder.glob("[!.]*/**/*")]):
            name = path.relative_to(folder.parent).as_posix()
            if path.suffix in (".ipynb", ".py") and "/." not in name:
                yield name, path


def _notebook(path: Path) -> tuple[bytes, dict[str, Migrated]]:
    """The new content, and what became of each cell, by the words that say where it is."""
    notebook, parts = read_notebook(path), {}
    for index, cell in enumerate(notebook["cells"]):
        if is_code(cell):
            part = parts[f", cell {grade_id(cell) or index + 1}"] = migrate_code("".join(cell["source"]))
            if part.changes:
                notebook["cells"][index] = with_text(cell, part.code)
    return as_bytes(notebook), parts


def _module(data: bytes) -> tuple[bytes, dict[str, Migrated]]:
    encoding, _ = tokenize.detect_encoding(io.BytesIO(data).readline)
    part = migrate_code(data.decode(encoding))
    return part.code.encode(encoding), {"": part}
