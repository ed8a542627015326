"""Shares an exercise's points among its groups, and says what each has earned."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

from blackjack_course.checks import Group
from blackjack_course.checks.diagnosis.diagnosing import Diagnosis
from blackjack_course.checks.diagnosis.judging import Trial
from blackjack_course.checks.diagnosis.score import Part

WRONG_FORM = "The logic is right and the form is not, so this part earns half."
FORGIVEN = "The method is right but for a slip, so this part earns half."
ONE_EDIT = "One small change would make the whole answer right, so it earns half of the exercise's points."
CONSTANT = (
    "This answer nearly always gives the same result, so it earns nothing where that happens to be right."
)


def parts_of(
    groups: Sequence[Group], trials: Sequence[Trial], points: float, diagnosis: Diagnosis | None
) -> list[Part]:
    """`trials` has the run that decides each group. There is a `diagnosis` unless they all pass."""
    shares = _shares(groups, points)
    if not diagnosis:
        return [Part(group.name, share, share) for group, share in zip(groups, shares, strict=True)]
    parts, halved = [], 0
    has_lost = any(
        not trial.passed.issuperset(group.cases)
        for group, trial in zip(groups, trials, strict=True)
        if not group.penalty
    )
    passed = passed_shares(groups, trials, points)
    for group, trial, share, earned in zip(groups, trials, shares, passed, strict=True):
        if (
            group.penalty
            and has_lost
            and not any(miss.case in group.cases and not miss.error for miss in trial.misses)
        ):
            # A crash has cost its points elsewhere, and does not show what the penalty is for.
            parts.append(Part(group.name, 0, 0))
        elif not trial.passed.issuperset(group.cases):
            why = _why_half(group, trial, diagnosis)
            # A group rounds its half up or down, as the sum of the halves needs.
            before, halved = halved, halved + round(share * 100) * bool(why)
            half = (math.ceil(halved / 2) - math.ceil(before / 2)) / 100
            parts.append(Part(group.name, half, share, diagnosis.verdict(group.cases, trial), why))
        elif earned < share:
            parts.append(
                Part(group.name, 0, share, replace(diagnosis.verdict(), detail=CONSTANT, case="", trace=()))
            )
        else:
            parts.append(Part(group.name, share, share))
    if (missing := short_of_half(points, [part.score for part in parts])) and diagnosis.is_a_slip:
        more = _divided(missing, [part.max_score - part.score for part in parts])
        parts = [
            replace(part, score=round(part.score + extra, 2), why=ONE_EDIT) if extra else part
            for part, extra in zip(parts, more, strict=True)
        ]
    return _with_penalties(groups, parts)


def passed_shares(groups: Sequence[Group], trials: Sequence[Trial], points: float) -> list[float]:
    """What each group earns by passing: its whole share, or nothing."""
    return [
        share if trial.passed.issuperset(group.cases) and not trial.is_nearly_constant else 0
        for group, trial, share in zip(groups, trials, _shares(groups, points), strict=True)
    ]


def short_of_half(points: float, earned: Sequence[float]) -> float:
    """What an answer with one slip gets on top of what it has `earned`."""
    return max(0, round(math.ceil(points * 50) / 100 - sum(earned), 2))


def _shares(groups: Sequence[Group], points: float) -> list[float]:
    return _divided(points, [0 if group.penalty else group.weight for group in groups])


def _divided(points: float, weights: Sequence[float]) -> list[float]:
    """Rounding the running sum makes shares of whole cents that add up to the points."""
    sums = list(accumulate(weights, initial=0))
    ends = [round(points * weight / sums[-1], 2) for weight in sums]
    return [round(end - start, 2) for start, end in zip(ends, ends[1:], strict=False)]


def _why_half(group: Group, trial: Trial, diagnosis: Diagnosis) -> str:
    if trial.is_nearly_constant or group.penalty:
        return ""
    if trial.is_near(group.cases, only_form=True):
        return WRONG_FORM
    return (
        FORGIVEN if trial.is_near(group.cases) or (diagnosis.mistake and diagnosis.mistake.forgiven) else ""
    )


def _with_penalties(groups: Sequence[Group], parts: list[Part]) -> list[Part]:
    left = sum(part.score for part in parts)
    for index, group in enumerate(groups):
        if group.penalty and parts[index].verdict:
            cost = round(min(group.penalty, left), 2)
            parts[index], left = replace(parts[index], score=0 - cost), left - cost
    return parts
