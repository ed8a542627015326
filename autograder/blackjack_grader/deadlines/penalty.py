"""The course's late penalty, and the nbgrader plugin that applies it."""

import math
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path

from nbgrader.plugins import LateSubmissionPlugin

from blackjack_grader.model import stored

FILE = "late-penalty.json"
PERIODS = {"day": 86_400, "hour": 3600, "once": math.inf}


@dataclass(frozen=True)
class Penalty:
    """`percent` of the points earned, for each `per` that has begun, up to `most` percent."""

    percent: float
    per: str = "day"
    most: float = 100.0
    grace_minutes: float = 0.0

    def __post_init__(self) -> None:
        if not (0 <= self.percent <= 100 and 0 <= self.most <= 100 and 0 <= self.grace_minutes < math.inf):
            raise ValueError("a percentage lies between 0 and 100, and the grace is not negative")
        if self.per not in PERIODS:
            raise ValueError(f"the period is one of {', '.join(PERIODS)}")

    def share(self, seconds_late: float) -> float:
        if seconds_late <= 60 * self.grace_minutes:
            return 0.0
        return min(self.percent * max(1, math.ceil(seconds_late / PERIODS[self.per])), self.most) / 100

    def __str__(self) -> str:
        if not self.percent:
            return "Late work loses nothing."
        text = f"Late work loses {self.percent:g}% of the points that it earned"
        text += "" if self.per == "once" else f" for each {self.per} begun"
        text += f", up to {self.most:g}%" if self.most < 100 else ""
        return text + (
            f", unless it is within {self.grace_minutes:g} minutes." if self.grace_minutes else "."
        )


def load_penalty(root: Path) -> Penalty | None:
    return stored.load(root / stored.FOLDER / FILE, Penalty)


def save_penalty(root: Path, penalty: Penalty) -> None:
    stored.save(root / stored.FOLDER / FILE, asdict(penalty))


class LatePenalty(LateSubmissionPlugin):
    """Applies what `blackjack-teach late-penalty` set. Until then it is nbgrader's own plugin."""

    @cached_property
    def _penalty(self) -> Penalty | None:
        return load_penalty(Path(self.config.CourseDirectory.root))

    def late_submission_penalty(
        self, student_id: str, score: float, total_seconds_late: float
    ) -> float | None:
        if self._penalty is None:
            return super().late_submission_penalty(student_id, score, total_seconds_late)
        return round(score * self._penalty.share(total_seconds_late), 2)
