"""Which of a student's attempts came later, by what their downloads say. It may not be known."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, tzinfo

from blackjack_grader.attempts.store import Attempt
from blackjack_grader.deadlines.times import read_time


@dataclass(frozen=True)
class AttemptOrder:
    """Of all of one student's attempts. A time that was set by hand changes a penalty, and never the order."""

    attempts: Sequence[Attempt]
    zone: tzinfo | None

    def is_later(self, one: Attempt, other: Attempt) -> bool:
        """False both ways if it cannot be told."""
        if (stated := self.stated(one, other)) is not None:
            return stated
        if one.origin.lms and not other.origin.lms:
            # An upload may be much older than its download, so a later download does not show a later upload.
            return False
        if one.emailed and other.origin.lms:
            first_download = min(each.seen[0] for each in self.attempts if each.origin.lms)
            return other.seen[0] == first_download or one.seen[0] > other.seen[0]
        return one.seen[0] > other.seen[0]

    def stated(self, one: Attempt, other: Attempt) -> bool | None:
        """Is `one` later, by file numbers or by times? None if only the downloads' dates are left to go by."""
        if one.migrated and other.migrated:
            return one.seen[0] > other.seen[0]
        numbers = one.origin.attachment, other.origin.attachment
        if all(numbers) and numbers[0] != numbers[1]:
            return numbers[0] > numbers[1]
        time, other_time = (read_time(each.origin.time, self.zone or UTC) for each in (one, other))
        if time and other_time and time != other_time:
            return time > other_time
        return None

    def latest(self, some: Sequence[Attempt]) -> list[Attempt]:
        """Those that none of the others is known to follow. If the evidence runs in a circle, that is all."""
        last = [one for one in some if not any(self.is_later(each, one) for each in some if each is not one)]
        return last or list(some)

    def oldest_first(self) -> list[Attempt]:
        def place(one: Attempt) -> tuple[object, ...]:
            followed = sum(self.is_later(one, each) for each in self.attempts if each is not one)
            return followed, one.seen[0], one.revision, one.content, one.paths

        return sorted(self.attempts, key=place)
