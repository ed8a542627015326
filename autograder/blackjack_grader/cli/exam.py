"""`exam`."""

import secrets
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from blackjack_course.errors import InputError

if TYPE_CHECKING:
    from blackjack_grader.exams.exam import Exam
    from blackjack_grader.exams.printing.papers import Style
    from blackjack_grader.roster.roster import Roster

QUESTIONS, SPARES = 20, 3
SHOWS = "Some questions show model answers to the homework, so give it to students only after that is due."


class Form(StrEnum):
    pdf = "pdf"
    qti = "qti"
    moodle = "moodle"


class Size(StrEnum):
    a4 = "a4"
    letter = "letter"


def exam(
    name: Annotated[str, typer.Argument(help="Such as midterm.")],
    lessons: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[LESSON]...", help="What it covers. Without them, a stored exam is printed again."
        ),
    ] = None,
    questions: Annotated[
        int | None, typer.Option(min=1, max=100, metavar="N", help=f"On each paper; {QUESTIONS} if unset.")
    ] = None,
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder to write into.")] = Path("papers"),
    form: Annotated[
        Form, typer.Option("--format", case_sensitive=False, help="Papers to print, or a quiz for an LMS.")
    ] = Form.pdf,
    practice: Annotated[
        bool, typer.Option("--practice", help="Write one paper with worked answers, to hand out.")
    ] = False,
    paper: Annotated[Size, typer.Option(case_sensitive=False, help="The size of the pages.")] = Size.a4,
    large_print: Annotated[bool, typer.Option("--large-print", help="Set the text in 18 points.")] = False,
    only: Annotated[
        list[str] | None, typer.Option(metavar="STUDENT", help="Print only this paper; may be repeated.")
    ] = None,
    spares: Annotated[
        int | None,
        typer.Option(min=0, max=2000, metavar="N", help=f"Papers with no name; {SPARES} if unset."),
    ] = None,
    versions: Annotated[
        int, typer.Option(min=1, max=200, metavar="N", help="Of each question, in a quiz.")
    ] = 20,
    seed: Annotated[
        str | None,
        typer.Option(metavar="TEXT", help="The same text draws the same questions. Keep it secret."),
    ] = None,
) -> None:
    """Make an exam with a different paper for each student, a quiz, or a practice paper."""
    from blackjack_course.files.saving import save
    from blackjack_grader.exams.exam import find_exam
    from blackjack_grader.exams.extra import need_extra
    from blackjack_grader.exams.making import check_name, make_exam
    from blackjack_grader.exams.questions import draw_pools
    from blackjack_grader.model.course import Course
    from blackjack_grader.roster.roster import open_roster

    course = Course.open()
    check_name(course, name)
    stored = find_exam(course, name)
    if not (lessons or stored):
        raise InputError(f"Name the lessons that it covers: blackjack-teach exam {name} 01 02 03")
    if practice and form != Form.pdf:
        raise InputError("--practice writes a PDF. For a quiz to practise on, leave --practice out.")
    if out.exists() and not out.is_dir():
        raise InputError(f"--out takes a folder, and {out} is a file.")
    if not practice and any(out.resolve().is_relative_to(one) for one in (course.release, course.source)):
        raise InputError(
            f"What lies in {out} can reach students, and this holds the key. Name another folder."
        )
    named = {course.lesson(one).name for one in lessons or ()}
    covered = [one for one in course.lessons if one.name in (named or (stored.lessons if stored else ()))]
    count = questions or (stored.count if stored else QUESTIONS)
    drawn_by = seed or secrets.token_hex()

    # Each use has a seed of its own, so that what is handed out gives no paper away.
    if form != Form.pdf:
        from blackjack_grader.exams.quizzes import write_moodle, write_qti

        write = write_qti if form == Form.qti else write_moodle
        path = write(name, draw_pools(course, covered, count, versions, f"quiz {drawn_by}"), out)
        print(
            f"{path} is a quiz of {count} questions, each with a pool of versions. It holds the key.",
            SHOWS,
            sep="\n",
        )
        return
    need_extra()
    from blackjack_grader.exams.printing.papers import Style, practice_pdf

    style = Style(paper.value, large_print)
    if practice:
        drawn = [pool[0] for pool in draw_pools(course, covered, count, 1, f"practice {drawn_by}")]
        path = save(out / "practice.pdf", practice_pdf(name, drawn, style))
        print(f"{path} has {count} questions, and then their worked answers.", SHOWS, sep="\n")
        return
    if stored:
        _check_same(stored, named, count, spares)
        print(f"{stored.name} was made before. These are the same papers, with the same key.")
    with open_roster(course) as roster:
        made = stored or make_exam(
            roster, name, covered, count, SPARES if spares is None else spares, drawn_by
        )
        _print_papers(roster, made, style, only or [], out)


def _check_same(stored: "Exam", lessons: set[str], count: int, spares: int | None) -> None:
    has_spares = sum(paper.is_spare for paper in stored.papers)
    if (
        lessons not in (set(), set(stored.lessons))
        or count != stored.count
        or spares not in (None, has_spares)
    ):
        raise InputError(
            f"{stored.name} exists, with {stored.count} questions on {', '.join(stored.lessons)} and {has_spares} "
            f"spares, and its key must not change. Choose another name, or, if nobody will sit it, delete "
            f"{stored.folder}."
        )


def _print_papers(roster: "Roster", made: "Exam", style: "Style", only: list[str], out: Path) -> None:
    from blackjack_course.files.saving import save
    from blackjack_grader.exams.exam import key_csv
    from blackjack_grader.exams.making import find_paper, with_students
    from blackjack_grader.exams.printing.answer_sheet import printed_name
    from blackjack_grader.exams.printing.papers import papers_pdf
    from blackjack_grader.model.exams import load_owners
    from blackjack_grader.model.names import short_list

    papers, owners = with_students(roster, made), load_owners(made.folder)
    wanted = {find_paper(roster, made, owners, text).number for text in only}
    chosen = [(paper, student) for paper, student in papers if paper.number in wanted or not only]
    path = save(out / "papers.pdf", papers_pdf(made, chosen, style))
    key = save(out / "key.csv", key_csv(made.papers))
    students = [student for _, student in chosen if student]
    own = sum(question.is_own for paper, _ in chosen for question in paper.questions)
    print(
        f"{path}: print it two-sided. Named papers: {len(students)}. Spares: {len(chosen) - len(students)}."
    )
    print(f"Questions on a student's own code: {own} of {made.count * len(students)}. The key is in {key}.")
    if late := [one.label for one in roster.students.values() if one.id not in owners.values()]:
        print(f"These have no paper of their own, so give each a spare: {short_list(late)}.")
    if unnamed := [one.label for one in students if one.name and printed_name(one) != one.name]:
        print(f"The font cannot show these names, so their papers have an id instead: {short_list(unnamed)}.")
    print(f"Afterwards, scan the answer sheets, and run: blackjack-teach grade {made.name} scans.pdf")


COMMANDS = {"exam": exam}
