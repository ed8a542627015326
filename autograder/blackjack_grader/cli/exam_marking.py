"""`settle` and `void`, and what `grade` and `report` do for an exam."""

import json
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from blackjack_course.errors import InputError

if TYPE_CHECKING:
    from blackjack_grader.exams.scoring import ExamResults
    from blackjack_grader.exams.sheets import AnswerSheets
    from blackjack_grader.roster.roster import Roster

ExamName = Annotated[str, typer.Argument(help="Such as midterm.")]
MOST_LISTED = 20


@contextmanager
def _open_pile(name: str) -> Iterator[tuple["Roster", "AnswerSheets"]]:
    from blackjack_grader.exams.exam import open_exam
    from blackjack_grader.exams.sheets import AnswerSheets
    from blackjack_grader.model.course import Course
    from blackjack_grader.roster.roster import open_roster

    course = Course.open()
    exam = open_exam(course, name)
    with open_roster(course) as roster:
        yield roster, AnswerSheets.load(exam)


def grade_exam(name: str, sheets: Path | None, as_json: bool) -> None:
    from blackjack_grader.exams.reading import take_in
    from blackjack_grader.model.results import Result

    with _open_pile(name) as (roster, pile):
        lines = take_in(roster, pile, sheets) if sheets else []
        if not pile.sheets:
            raise InputError(
                " ".join(
                    [*lines, f"No answer sheet of {name} has been read. Name the scans, or a typed sheet."]
                )
            )
        now, to_read = _refresh(roster, pile)
    if as_json:
        results = [
            one.result
            or Result(
                one.student.id,
                "missing" if one.status == "missing" else "unsettled",
                pile.exam.count,
                notes=one.notes,
            )
            for one in now.statuses
            if one.status != "excused"
        ]
        print(json.dumps([result.summary() for result in results], indent=1))
    else:
        width = max(len(one.student.label) for one in now.statuses)
        for one in now.statuses:
            score = one.status if one.score is None else f"{one.score:g} / {pile.exam.count}"
            notes = " ".join((*one.notes, *one.cautions)) if one.marks else ""
            print(f"{one.student.label:{width}}  {score:>9}  {notes}".rstrip())
    print(*lines, *to_read, sep="\n", file=sys.stderr if as_json else sys.stdout)


def report_exam(name: str) -> Path:
    from blackjack_grader.exams.pages import write_report
    from blackjack_grader.exams.scoring import standing

    with _open_pile(name) as (roster, pile):
        now = standing(roster, pile)
        if not now.marked_papers:
            raise InputError(
                f"Nobody has a score in {name} yet. First: blackjack-teach grade {name} scans.pdf"
            )
        return write_report(roster.course, now)


def settle(
    exam: ExamName,
    decisions: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[DECISION]...",
            help="Such as s7.4=B, s7.4=none, s7=STUDENT, s7=ignore or s7=count. Without any, what waits is listed.",
        ),
    ] = None,
) -> None:
    """Decide an exam's doubtful marks and sheets, and say whose a spare paper is."""
    from blackjack_grader.exams.settling import decide

    with _open_pile(exam) as (roster, pile):
        lines = [decide(roster, pile, decision) for decision in decisions or ()]
        pile.save()
        print(*lines, *_refresh(roster, pile)[1], sep="\n")


def void(
    exam: ExamName,
    question: Annotated[int, typer.Argument(help="Its number, which is the same on every paper.")],
    undo: Annotated[bool, typer.Option("--undo", help="Make the answers count again.")] = False,
) -> None:
    """Give everybody the point for one question of an exam."""
    with _open_pile(exam) as (roster, pile):
        if not 1 <= question <= pile.exam.count:
            raise InputError(f"The questions of {pile.exam.name} are numbered from 1 to {pile.exam.count}.")
        if undo and question not in pile.voided:
            raise InputError(f"Question {question} has not been voided.")
        pile.voided = sorted({*pile.voided} - {question} if undo else {*pile.voided, question})
        pile.save()
        title = pile.exam.papers[-1].questions[question - 1].title
        effect = "counts again" if undo else "is void: everybody has its point"
        print(f"Question {question} ({title}) {effect}. If you have exported the grades, export them again.")
        print(*_refresh(roster, pile)[1], sep="\n")


def _refresh(roster: "Roster", pile: "AnswerSheets") -> tuple["ExamResults", list[str]]:
    """Writes the feedback and the page of doubts again, and says what is left to do."""
    from blackjack_grader.cli.output import relative_to_cwd
    from blackjack_grader.exams.pages import write_doubts, write_feedback
    from blackjack_grader.exams.scoring import standing

    now = standing(roster, pile)
    write_feedback(roster.course, now)
    page = write_doubts(roster.course, now)
    tally = ", ".join(
        f"{count} {status}" for status, count in Counter(one.status for one in now.statuses).items()
    )
    if not now.doubts:
        return now, [f"{pile.exam.name}: {tally}. Nothing waits for a person."]
    lines = [f"{pile.exam.name}: {tally}. To be decided by a person: {len(now.doubts)}."]
    for doubt in now.doubts[:MOST_LISTED]:
        owner = now.owner(doubt.sheets[0])
        lines.append(
            f"  {doubt.where} ({owner.label if owner else pile.sheets[doubt.sheets[0]].source}): {doubt.why}."
        )
    lines.append(f"All are shown, with their pictures, in {relative_to_cwd(page)}")
    lines.append(
        f"Decide them with: blackjack-teach settle {pile.exam.name} {next(iter(now.doubts[0].decisions))} ..."
    )
    return now, lines


COMMANDS = {"settle": settle, "void": void}
