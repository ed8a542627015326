"""Which of a student's attempts is the best, after late penalties, although written answers have no marks yet."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from blackjack_grader.attempts.lateness import Lateness
from blackjack_grader.attempts.store import Attempt
from blackjack_grader.attempts.terms import CountingRules


@dataclass(frozen=True)
class Ranking:
    """Of attempts that all have their autograded scores."""

    attempts: Sequence[Attempt]
    student: str
    clock: Lateness
    terms: CountingRules

    def best(self) -> list[Attempt]:
        """Those with the best autograded score; and of these, any that no marks could put behind another.

        The marks that were given play no part, so that marking an attempt never makes another one count.
        """
        most = max(map(self._worth, self.attempts))
        leading = [one for one in self.attempts if self._worth(one) == most]
        return [one for one in leading if not self.contenders(one, {})] or leading

    def contenders(self, leader: Attempt, marks: Mapping[str, float]) -> list[Attempt]:
        """Those whose written answers could put them ahead. `marks` are the leader's so far, by grade id."""
        return [one for one in self.attempts if self._could_beat(one, leader, marks)]

    def _could_beat(self, other: Attempt, leader: Attempt, marks: Mapping[str, float]) -> bool:
        points = self.terms.written_points
        # This spares reading most notebooks.
        if other.content == leader.content or self._worth(other, sum(points.values())) <= self._worth(leader):
            return False
        others, leaders = self.terms.written_answers(other), self.terms.written_answers(leader)
        same = [name for name in others if others[name] == leaders.get(name)]
        at_most = sum(points[name] for name in others if name not in same)
        at_least = sum(marks.get(name, 0) for name in leaders if name not in same)
        # The same answer gets the same mark in both, but a late penalty may take a share of it.
        lowest = sum(marks.get(name, 0) for name in same)
        highest = sum(marks.get(name, points[name]) for name in same)
        return any(
            self._worth(other, shared + at_most) > self._worth(leader, shared + at_least)
            for shared in (lowest, highest)
        )

    def _worth(self, attempt: Attempt, written: float = 0) -> tuple[float, bool]:
        """One whose time is unknown loses only a tie, so its time is asked for only if it could win."""
        score, late = self.terms.scores[attempt.content], self.clock.seconds_late(attempt)
        if score is None:
            return -1, True
        score += written
        if late is None:
            return round(score, 2), not self.terms.penalises(self.student)
        return round(score - (self.terms.penalty(self.student, score, late) if late else 0), 2), True
