"""What a hidden test hands back."""

from collections.abc import Sequence
from dataclasses import dataclass

from blackjack_course.checks.diagnosis.verdict import Verdict


@dataclass(frozen=True)
class Part:
    """A group's share of a score. There is a `verdict` if the group failed, and `why` it still earns some."""

    name: str
    score: float
    max_score: float
    verdict: Verdict | None = None
    why: str = ""


class Score(float):
    """Points earned. To nbgrader it is the plain float that means partial credit; we also read the rest."""

    out_of: float
    verdict: Verdict
    parts: Sequence[Part]

    def __new__(cls, earned: float, out_of: float, verdict: Verdict, parts: Sequence[Part] = ()) -> "Score":
        score = super().__new__(cls, earned)
        score.out_of, score.verdict = out_of, verdict
        lost = None if verdict.status == "passed" else verdict
        score.parts = parts or [Part("the whole exercise", earned, out_of, lost)]
        return score
