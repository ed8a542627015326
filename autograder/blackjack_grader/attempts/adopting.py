"""Makes attempts of what lies in submitted/ and is not kept yet.

That is work which nbgrader collected, the instructor's own edits, and all that an earlier version took in.
"""

from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, tzinfo
from pathlib import Path

from blackjack_course.files.saving import remove_tree
from blackjack_grader.attempts import store
from blackjack_grader.attempts.store import Attempt
from blackjack_grader.deadlines.times import read_time
from blackjack_grader.intake.delivery import Origin, read_origin, read_stamp, write_origin
from blackjack_grader.intake.finding import digest
from blackjack_grader.intake.folders import ORIGIN, earlier_versions, sidecar_file
from blackjack_grader.model.course import TIMESTAMP
from blackjack_grader.model.names import formgrader_safe


def collect_attempts(
    submitted: Path, zone: tzinfo | None, *, write: bool
) -> tuple[list[Attempt], Attempt | None]:
    """All of one student's attempts at a lesson, and the one that lies in `submitted` now."""
    attempts, current = store.load(submitted), None
    earlier = earlier_versions(submitted)
    was_moved_out = not submitted.is_dir() and bool(earlier or sidecar_file(submitted, ORIGIN).exists())
    for place in [*earlier, *[submitted] * submitted.is_dir()]:
        note = read_origin(place)
        attempt = _attempt_in(place, note, attempts, zone, is_set_aside=place != submitted)
        if attempt not in attempts:
            attempts.append(
                attempt := store.add(submitted, attempt, store.files_in(place)) if write else attempt
            )
        if place == submitted:
            current = attempt
            if write and (not note or (note.attempt, note.stamp) != (attempt.folder.name, read_stamp(place))):
                write_origin(
                    place, replace(attempt.origin, attempt=attempt.folder.name, stamp=read_stamp(place))
                )
        elif write:
            remove_tree(place)
            sidecar_file(place, ORIGIN).unlink(missing_ok=True)
    if was_moved_out:
        change = store.update if write else replace
        attempts = [change(attempt, withdrawn=True, chosen=False) for attempt in attempts]
        if write:
            sidecar_file(submitted, ORIGIN).unlink(missing_ok=True)
    return attempts, current


def stamp_time(stamp: str) -> str:
    """What nbgrader's timestamp.txt says, as an `Origin` has it. Text that is no time stays, to be reported."""
    moment = read_time(stamp, UTC)
    return moment.replace(tzinfo=UTC).isoformat() if moment else stamp


def _attempt_in(
    place: Path, note: Origin | None, known: Sequence[Attempt], zone: tzinfo | None, *, is_set_aside: bool
) -> Attempt:
    """One of the `known`, or a new one."""
    content, stamp = digest(place), read_stamp(place)
    base = next((one for one in known if note and one.folder.name == note.attempt), None)
    if base and note:
        if (content, stamp) == (base.content, note.stamp):
            return base
        # Other files with another time are what `nbgrader collect --update` leaves. Anything less is an edit.
        if content == base.content or stamp in (note.stamp, ""):
            time = stamp_time(stamp) if stamp and stamp != note.stamp else base.handed_in
            revision = 1 + max(one.revision for one in known)
            return replace(
                base, folder=place, content=content, handed_in=time, revision=revision, readable=None
            )
    is_old = not note.attempt if note else is_set_aside
    if is_old:
        return _migrated(place, note or Origin(digest=content), known, zone)
    for one in known:
        if one.content == content and not one.withdrawn and read_stamp(one.folder) == stamp:
            return one
    dates = [path.stat().st_mtime for path in (place, *store.files_in(place).values())]
    seen = max([*dates, *(one.seen[0] + 0.001 for one in known)])
    origin = Origin(digest=content, time=stamp_time(stamp))
    return Attempt(formgrader_safe(place.parent.name), place, origin, content, (seen,))


def _migrated(place: Path, origin: Origin, known: Sequence[Attempt], zone: tzinfo | None) -> Attempt:
    """The folders that an earlier version left come here oldest first."""
    content, stamp, files = digest(place), read_stamp(place), store.files_in(place)
    if not origin.lms:
        origin = replace(origin, time=stamp_time(stamp))
    before = sorted((one for one in known if one.migrated), key=lambda one: one.seen)
    if before and before[-1].content == content and store.is_same_upload(before[-1].origin, origin):
        # A command was killed when it had just kept this one.
        return before[-1]
    by_hand = stamp and read_time(stamp, UTC) != read_time(origin.time, zone)
    as_downloaded = (files, {name: path for name, path in files.items() if name != TIMESTAMP})
    return Attempt(
        formgrader_safe(place.parent.name),
        place,
        origin,
        content,
        (len(before) + 1.0,),
        emailed=not origin.lms,
        migrated=True,
        revision=int(origin.digest not in (content, *map(store.files_digest, as_downloaded))),
        handed_in=stamp_time(stamp) if by_hand else "",
    )
