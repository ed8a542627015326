"""Shares the unmarked answers out among markers."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from blackjack_course.errors import InputError
from blackjack_grader.marking.questions import authors_of, questions_of
from blackjack_grader.marking.sheets.writing import Task, write_workbook
from blackjack_grader.marking.store import MarkStore
from blackjack_grader.model.lesson import Lesson
from blackjack_grader.model.names import folder_name
from blackjack_grader.roster.roster import Roster

NO_SECTION = "no section"


def share_out(
    roster: Roster, lesson: Lesson, folder: Path, markers: str | None, *, by_section: bool
) -> list[str]:
    """Writes a workbook for each marker, and returns what to tell the instructor."""
    questions, authors = questions_of(lesson), authors_of(roster, lesson)
    sections = {author.id: author.section or NO_SECTION for author in authors.members}
    if by_section and set(sections.values()) == {NO_SECTION}:
        raise InputError(
            "No student has a section. Import a roster with a `section` column, or use --markers."
        )
    tasks = []
    for question in questions:
        answers = MarkStore(roster.course, roster.book, lesson, question.name).answers()
        counted = enumerate((one for one in answers if one.student in sections), start=1)
        tasks += [Task(question, number, answer) for number, answer in counted if answer.is_unmarked]
    batches = [[task] for task in tasks]
    if by_section:
        by_name = defaultdict(list)
        for task in tasks:
            by_name[sections[task.answer.student]].append(task)
        batches = list(by_name.values())
    if markers is None:
        names = _file_names([sections[batch[0].answer.student] for batch in batches])
        shares = dict(zip(names, batches, strict=True))
    else:
        shares = distribute(batches, _file_names(markers.split(",")))

    paths = {name: folder / f"{name}.xlsx" for name in sorted(shares) if shares[name]}
    if taken := [path for path in paths.values() if path.exists()]:
        raise InputError(
            f"{taken[0]} is there already, and may hold marks. Name another folder for --sheets."
        )
    lines = []
    for name, path in paths.items():
        write_workbook(roster.course, lesson, name, shares[name], path)
        its_sections = sorted({sections[task.answer.student] for task in shares[name]})
        count, which = len(shares[name]), f" ({', '.join(its_sections)})" if by_section else ""
        lines.append(f"{path}: {count} answer{'s' * (count != 1)}{which}")
    if not paths:
        lines.append(f"No answer of {lesson.name} is unmarked, so no workbook was written.")
    else:
        lines += [f"Nothing was left for {name}." for name in shares if name not in paths]
        lines.append(
            "Send each with the .html page beside it, which has the charts. Both hold the model answer."
        )
        lines.append(f"To take one back: blackjack-teach mark {lesson.name} --read FILE")
    notes = [*(question.rubric.scaling for question in questions), authors.caution(lesson)]
    return [*lines, *filter(None, notes)]


def distribute(batches: Sequence[list[Task]], markers: Sequence[str]) -> dict[str, list[Task]]:
    """The largest batch first, each to the marker who has least."""
    shares: dict[str, list[Task]] = {marker: [] for marker in markers}
    for batch in sorted(batches, key=len, reverse=True):
        min(shares.values(), key=len).extend(batch)
    return shares


def _file_names(names: Sequence[str]) -> list[str]:
    if not all(name.strip() for name in names):
        raise InputError("A marker has no name. Write them as in: --markers Ann,Bo")
    safe = [folder_name(name) for name in names]
    folded = [name.casefold() for name in safe]
    if twice := [name for name in safe if folded.count(name.casefold()) > 1]:
        raise InputError(f"Two workbooks would be called {twice[0]}. Give --markers names that differ.")
    return safe
