"""When an attempt was handed in, and how late that is."""

from dataclasses import dataclass
from datetime import UTC, datetime

from blackjack_grader.attempts.ordering import AttemptOrder
from blackjack_grader.attempts.store import Attempt
from blackjack_grader.deadlines.times import read_time


@dataclass(frozen=True)
class Lateness:
    """For one student, whose `deadline` includes any extension. Times are in UTC."""

    order: AttemptOrder
    deadline: datetime | None
    grace_seconds: float = 0

    def handed_in(self, attempt: Attempt) -> datetime | None:
        """The instructor's word counts first. Work that came again unchanged was there at the earlier time."""
        copies = self._copies(attempt)
        by_hand = [attempt.handed_in] if attempt.handed_in else [one.handed_in for one in copies]
        for texts in (by_hand, [one.origin.time for one in copies]):
            if times := [time for text in texts if (time := read_time(text, self.order.zone))]:
                return min(times)
        return None

    def seconds_late(self, attempt: Attempt) -> float | None:
        """None if it may be late, and has no time. A file that was here by the deadline is on time."""
        if not self.deadline:
            return 0
        if time := self.handed_in(attempt):
            return max(0, (time - self.deadline).total_seconds())
        if self.is_late(attempt) or attempt.origin.time:
            return None
        came_late = attempt.seen[0] > self.deadline.replace(tzinfo=UTC).timestamp()
        return None if came_late and not self.has_evidence(attempt) else 0

    def is_late(self, attempt: Attempt) -> bool:
        """For certain, though it may not be known by how much."""
        judged = [attempt] if self.has_evidence(attempt) else self._before(attempt)
        return any(map(self._is_shown_late, judged))

    def has_evidence(self, attempt: Attempt) -> bool:
        """A download with file numbers marks all that is late, so there the lack of a mark counts too."""
        marked = any(one.origin.late or one.origin.attachment for one in self._copies(attempt))
        return marked or bool(self.handed_in(attempt))

    def _is_shown_late(self, attempt: Attempt) -> bool:
        if self.deadline and (time := self.handed_in(attempt)):
            return (time - self.deadline).total_seconds() > self.grace_seconds
        marks = [one.origin.late for one in self._copies(attempt) if one.origin.late or one.origin.attachment]
        return bool(marks) and all(marks)

    def _copies(self, attempt: Attempt) -> list[Attempt]:
        return [one for one in self.order.attempts if one.content == attempt.content] or [attempt]

    def _before(self, attempt: Attempt) -> list[Attempt]:
        return [one for one in self.order.attempts if not self.order.is_later(one, attempt)]
