"""Adds the sheets in a scanner's PDF, a folder of pictures or a typed table to an exam's pile."""

from collections import Counter
from dataclasses import replace
from pathlib import Path

from blackjack_course.errors import InputError
from blackjack_course.files.saving import save
from blackjack_grader.exams.extra import need_extra
from blackjack_grader.exams.sheets import AnswerSheets
from blackjack_grader.exams.typed import path_digest, read_typed
from blackjack_grader.model.names import short_list
from blackjack_grader.roster.roster import Roster

SCANS = (".pdf", ".png", ".jpg", ".jpeg", ".tif", ".tiff", ".bmp", ".gif", ".webp", ".pgm", ".ppm", ".pbm")


def take_in(roster: Roster, pile: AnswerSheets, path: Path) -> list[str]:
    """Returns what to tell the instructor."""
    if not path.exists():
        raise InputError(f"There is no file or folder {path}.")
    is_scanned = path.is_dir() or path.suffix.lower() in SCANS
    lines = _take_scans(pile, path) if is_scanned else _take_typed(roster, pile, path)
    pile.save()
    return lines


def _take_typed(roster: Roster, pile: AnswerSheets, path: Path) -> list[str]:
    """A file that was read before has been corrected, or holds a further batch."""
    sheets, start = read_typed(roster, pile, path), path_digest(path)
    before = {sheet.digest: id for id, sheet in pile.sheets.items() if sheet.digest.startswith(start)}
    fresh, changed, dropped, kept = [], [], [], []
    for sheet in sheets:
        if not (id := before.pop(sheet.digest, None)):
            fresh.append(sheet.readings)
            pile.add(sheet)
        elif pile.sheets[id].readings != sheet.readings:
            fresh.append(sheet.readings)
            pile.replace(id, sheet)
            changed.append(id)
    for id in before.values():
        old = pile.sheets[id]
        # It was one of two rows for a student, or its answers now stand under another name.
        if old.readings in fresh or any(sheet.paper == old.paper for sheet in sheets):
            pile.sheets[id], pile.counts[id] = replace(old, digest=""), False
            dropped.append(id)
        elif pile.counts.get(id, True):
            kept.append(id)
    lines = [f"Rows with answers in {path.name}: {len(sheets)}."]
    for ids, what in (
        (changed, "have changed, and the new answers count"),
        (dropped, "were corrected away, and no longer count"),
        (kept, "are no longer in it, but count until you settle them as `ignore`"),
    ):
        labels = [f"{pile.exam.paper(pile.sheets[id].paper).label} ({id})" for id in ids]
        lines += [f"These rows of {path.name} {what}: {short_list(labels)}."] * bool(ids)
    return lines


def _take_scans(pile: AnswerSheets, path: Path) -> list[str]:
    need_extra()
    from blackjack_grader.exams.scans.pages import pages_in
    from blackjack_grader.exams.scans.sheet import read_page

    tally = Counter({"new sheets": 0})
    for page in pages_in(path):
        if any(sheet.digest == page.digest for sheet in pile.sheets.values()):
            tally["read before"] += 1
        elif read := read_page(pile.exam, page):
            sheet, picture = read
            id = pile.add(sheet)
            if picture:
                save(pile.picture(id), picture)
            tally["unreadable" if sheet.problem else "new sheets"] += 1
        else:
            tally["blank, or pages of questions"] += 1
    if not tally.total():
        raise InputError(f"{path} has no pages or pictures in it.")
    return [
        f"Pages in {path}: {tally.total()} ({'; '.join(f'{kind}: {count}' for kind, count in tally.items())})."
    ]
