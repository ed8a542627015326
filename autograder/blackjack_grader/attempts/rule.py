"""The one rule. From all that was handed in, it says whose each attempt is, which counts, and when it came.

It writes nothing and remembers nothing, so the order in which commands were run cannot change its answer.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Literal

from blackjack_grader.attempts.best import Ranking
from blackjack_grader.attempts.lateness import Lateness
from blackjack_grader.attempts.ordering import AttemptOrder
from blackjack_grader.attempts.store import Attempt, is_same_upload
from blackjack_grader.attempts.terms import CountingRules
from blackjack_grader.attempts.worksheets import Report, Reports
from blackjack_grader.model.student import Student
from blackjack_grader.roster.claims import IdentityIndex

# In doubt is whose an attempt is, which is the last, whether the last is here, when it came, or which is the best.
Doubt = Literal["", "owner", "order", "absent", "time", "best"]


@dataclass(frozen=True)
class Verdict:
    """For one student. `attempts` are oldest first, with any that may be theirs.

    While there is a `doubt`, the attempt that is `counted` is only the one to look at, and earns no score.
    `unscored` are attempts that must be graded before the best is known. `rivals` may own one of the attempts.
    `contenders` are attempts whose written answers could make them better than the counted one.
    """

    attempts: Sequence[Attempt]
    clock: Lateness
    counted: Attempt | None = None
    doubt: Doubt = ""
    cautions: tuple[str, ...] = ()
    unscored: Sequence[Attempt] = ()
    rivals: Mapping[Attempt, set[str]] = field(default_factory=dict)
    contenders: Sequence[Attempt] = ()

    @property
    def handed_in(self) -> datetime | None:
        return self.clock.handed_in(self.counted) if self.counted else None

    def number(self, attempt: Attempt) -> int:
        return self.attempts.index(attempt) + 1


def decide(
    attempts: Sequence[Attempt],
    reports: Sequence[Report],
    students: Mapping[str, Student],
    terms: CountingRules,
) -> dict[str, Verdict]:
    """For each student who has handed anything in, or may have."""
    claims, reported = IdentityIndex(students.values()), Reports(reports)
    filed = defaultdict(list)
    for attempt in attempts:
        filed[attempt.student].append(attempt)
    theirs, rivals = defaultdict(list), dict[Attempt, set[str]]()
    for student, some in filed.items():
        for attempt in (reported.applied_to(one, some) for one in some):
            is_beyond_doubt = (
                attempt.confirmed or attempt.withdrawn or attempt.origin.group or len(attempt.people) != 1
            )
            if not is_beyond_doubt and (found := claims.rivals(attempt.people[0], student)):
                rivals[attempt] = found
            for id in rivals.get(attempt, [student]):
                theirs[id].append(attempt)
    return {id: _verdict(id, some, rivals, reported, terms) for id, some in theirs.items()}


def _verdict(
    student: str,
    attempts: list[Attempt],
    rivals: Mapping[Attempt, set[str]],
    reported: Reports,
    terms: CountingRules,
) -> Verdict:
    everything = AttemptOrder(attempts, terms.zone).oldest_first()
    disputed = {one: rivals[one] for one in everything if one in rivals}
    live = [
        one for one in everything if one.student == student and not _is_withdrawn_or_replaced(one, everything)
    ]
    own = [one for one in live if one not in disputed] or live
    clock = Lateness(AttemptOrder(own, terms.zone), terms.deadline(student), terms.grace_seconds)
    verdict = Verdict(everything, clock, rivals=disputed)
    chosen = [one for one in everything if one.chosen and one.student == student]
    if own:
        verdict = _choose(verdict, student, chosen, terms)
    if chosen:
        return verdict
    if disputed:
        return replace(verdict, doubt="owner")
    latest_here = max((one.origin.time for one in everything if reported.on(one)), default="")
    if latest_here and any(report.time > latest_here for one in own[-1:] for report in reported.on(one)):
        return replace(verdict, doubt="absent")
    return verdict


def _is_withdrawn_or_replaced(attempt: Attempt, everything: Sequence[Attempt]) -> bool:
    """Has the instructor taken it away, or put an edited copy in its place?"""
    return attempt.withdrawn or any(
        one.revision > attempt.revision and is_same_upload(one.origin, attempt.origin) and not one.withdrawn
        for one in everything
    )


def _choose(verdict: Verdict, student: str, chosen: Sequence[Attempt], terms: CountingRules) -> Verdict:
    clock, order = verdict.clock, verdict.clock.order
    has_choice = len({one.content for one in order.attempts}) > 1
    readable = [one for one in order.attempts if one.readable is not False]
    eligible, unscored = readable or list(order.attempts), []
    needs_time = bool(clock.deadline and terms.penalises(student))
    ranking = None
    if chosen:
        # An edited copy is chosen along with its original.
        eligible = [one for one in chosen if one in order.attempts] or list(chosen)
    elif terms.count == "on-time":
        eligible = [one for one in eligible if not clock.is_late(one)] or eligible
    elif terms.count == "best" and has_choice:
        unscored = [one for one in eligible if one.content not in terms.scores]
        if not unscored:
            ranking = Ranking(eligible, student, clock, terms)
            eligible = ranking.best()

    last = order.latest(eligible)
    counted = last[-1]
    differ = len({one.content for one in last}) > 1
    doubt: Doubt = ""
    if differ and not unscored and (chosen or terms.count != "best"):
        doubt = "order"
    elif clock.seconds_late(counted) is None and not unscored:
        may_be_late = terms.count == "on-time" and has_choice and not chosen and not clock.is_late(counted)
        doubt = "time" if needs_time or may_be_late else ""
    contenders = ranking.contenders(counted, terms.written_marks(counted)) if ranking else []
    if contenders and not doubt:
        doubt = "best"

    cautions = []
    others = [one for one in order.attempts if one.content != counted.content]
    later = [one for one in others if order.is_later(one, counted)]
    if chosen and (later or verdict.rivals):
        cautions.append("An attempt that you chose counts, and not the last")
    elif counted in readable and any(one not in readable for one in later):
        cautions.append("A later attempt holds no readable copy of the lesson, so an earlier one counts")
    elif not (chosen or doubt) and any(
        order.stated(counted, one) is None for one in others if one in eligible
    ):
        cautions.append(
            "An emailed file counts, and not the upload"
            if counted.emailed and any(one.origin.lms for one in others)
            else "No times say which attempt is the last, so that of the newest download counts"
        )
    if needs_time and counted.migrated and not doubt and not clock.has_evidence(counted):
        cautions.append("It has no time of handing in, so no late penalty was taken")
    said = tuple(f"{caution}." for caution in cautions)
    return replace(
        verdict, counted=counted, doubt=doubt, cautions=said, unscored=unscored, contenders=contenders
    )
