"""Works out whose each file of a download is, from the way that an LMS or a person names things."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

from blackjack_grader.intake.delivery import Origin
from blackjack_grader.intake.finding import is_notebook
from blackjack_grader.intake.unpacking import Entry, is_zip
from blackjack_grader.lms.own_names import by_own_names
from blackjack_grader.lms.submission import File, Submission, may_be_work, unplaced_line
from blackjack_grader.lms.systems import SYSTEMS
from blackjack_grader.lms.systems.base import Claim, Item
from blackjack_grader.model.lesson import Lesson
from blackjack_grader.model.student import Student

# No download is wrapped in more folders than this.
DEEPEST = 12


@dataclass(frozen=True)
class _Claimed:
    """`depth` is the place, in the entry's path, of the name that the system wrote."""

    entry: Entry
    depth: int
    system: str
    claim: Claim

    @property
    def origin(self) -> Origin:
        return self.claim.origin or Origin()

    def file(self, numbered: bool) -> File:
        name, *below = self.entry.parts[self.depth :]
        own = self.claim.own_name
        if numbered and self.origin.attachment and may_be_work(self.entry):
            own = f"{self.origin.attachment}_{own}"
        parts = (*filter(None, [own]), *below) or (name,)
        # A receipt also holds the grade, so with it the same work would look new.
        return File(replace(self.entry, content=None) if self.claim.is_receipt else self.entry, parts)


def split_by_student(
    entries: Sequence[Entry], lesson: Lesson, lessons: Sequence[Lesson], known: Collection[Student] = ()
) -> tuple[list[Submission], list[str]]:
    """The submissions, and a line for each file that is in none. The `known` students help to read names."""
    claimed = list(_claims(entries, 0, known))
    by_user = defaultdict(list)
    for one in claimed:
        if one.claim.origin:
            by_user[one.system, one.origin.user].append(one)
    submissions = [attempt for files in by_user.values() for attempt in _attempts(files)]
    doubts = [unplaced_line(one.entry, one.claim.doubt) for one in claimed if one.claim.doubt]
    taken = {one.entry for one in claimed}
    rest = [entry for entry in entries if entry not in taken]
    if claimed and len(by_user) + len(doubts) >= sum(is_notebook(entry.parts[-1]) for entry in rest) / 2:
        reason = f"{claimed[0].system} did not name it for a student"
        return submissions, [*doubts, *(unplaced_line(entry, reason) for entry in rest)]
    plain, unplaced = by_own_names(rest, lesson, [other.name for other in lessons], known)
    return [*submissions, *plain], [*doubts, *unplaced]


def _claims(entries: Sequence[Entry], depth: int, known: Collection[Student]) -> Iterator[_Claimed]:
    """Of one folder's entries. The outermost name counts, so that nobody's zip can hand in work for somebody else."""
    below = defaultdict(list)
    for entry in entries:
        below[entry.parts[depth]].append(entry)
    for system in SYSTEMS.values():
        items = [_item(inside[0], depth) for inside in below.values()]
        for name, claim in system.read_folder(items, known).items():
            yield from (_Claimed(entry, depth, system.name, claim) for entry in below.pop(name, []))
    for inside in below.values():
        if depth < DEEPEST and (deeper := [entry for entry in inside if entry.parts[depth + 1 :]]):
            yield from _claims(deeper, depth + 1, known)


def _item(entry: Entry, depth: int) -> Item:
    name, *below = entry.parts[depth:]
    return Item(name, is_zip(name)) if below else Item(name, True, entry.content)


def _attempts(files: Sequence[_Claimed]) -> Iterator[Submission]:
    """Of one user's files. Those of one time are one attempt."""
    by_time = defaultdict(list)
    for one in files:
        by_time[one.origin.time or one.origin.label].append(one)
    for attempt in by_time.values():
        newest = max(attempt, key=lambda one: one.origin.attachment)
        # Among several notebooks, the file's number is all that says which is the newer.
        numbered = len({one.origin.attachment for one in attempt if may_be_work(one.entry)}) > 1
        yield Submission(newest.origin, newest.claim.people, [one.file(numbered) for one in attempt])
