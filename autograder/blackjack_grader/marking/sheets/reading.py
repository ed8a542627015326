"""Takes a filled workbook's marks into the gradebook, but over nobody else's."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from blackjack_course.errors import InputError
from blackjack_grader.marking.questions import Question, authors_of, questions_of
from blackjack_grader.marking.sheets.consistency import mismatched_rows
from blackjack_grader.marking.sheets.layout import Reference, digest
from blackjack_grader.marking.sheets.rows import Row, read_rows
from blackjack_grader.marking.store import Answer, ManualGrade, MarkStore
from blackjack_grader.marking.work import read_written_answer
from blackjack_grader.model import rubric
from blackjack_grader.model.lesson import Lesson
from blackjack_grader.model.names import short_list
from blackjack_grader.roster.roster import Roster


def read_workbook(roster: Roster, lesson: Lesson, path: Path) -> list[str]:
    """Returns what to tell the instructor."""
    every_row = read_rows(path)
    rows = {row.reference.answer: row for row in every_row if row.is_filled}
    if not rows:
        raise InputError(f"{path} has no marks in it. Is it the copy that the marker saved?")
    questions, authors = questions_of(lesson), authors_of(roster, lesson)
    counted = {author.id for author in authors.members}
    ungraded = {student.id for student in authors.ungraded}
    filled, saved, same, unmarked = len(rows), 0, 0, 0
    refused, replaced, notes = list[str](), list[str](), list[str]()
    if mixed := [row for one in questions for row in _mismatched_rows(roster, lesson, one, every_row)]:
        raise InputError(
            f"Nothing was saved from {path}. In {short_list([row.place for row in mixed], 5)}, the No., Answer and "
            "Reference are not those of one answer. If only some columns were sorted, undo that sort, "
            "or sort the same columns back by No."
        )
    for question in questions:
        store, changes = MarkStore(roster.course, roster.book, lesson, question.name), []
        for answer in store.answers():
            if not (row := rows.pop(Reference.short(answer), None)):
                continue
            given = _given(row, question, answer)
            if answer.student in ungraded:
                reason = f"the work has changed since, and waits for blackjack-teach grade {lesson.name}"
            elif answer.student not in counted:
                reason = "this work no longer counts: the student is excused, or in a group"
            elif _says_the_same(row, given, answer):
                same += 1
                continue
            else:
                written = read_written_answer(roster.course, lesson, answer.student, question.name)
                reason = _conflict(row, answer, Reference.of(answer, written))
            who = f"{row.place}, {roster.students[answer.student].label}"
            if reason:
                mark = "" if given.mark is None else f" (the workbook gives {given.mark:g})"
                refused.append(f"  {who}: {reason}{mark}.")
            else:
                changes.append((answer, given))
                notes += _notes(row, question, given)
                if difference := _difference(answer, given):
                    replaced.append(f"  {who}: {difference}.")
        store.save(*changes)
        saved += len(changes)
        unmarked += sum(one.is_unmarked and one.student in counted for one in store.answers())
    if len(rows) == filled:
        raise InputError(f"{path} has no answer of {lesson.name} in this course. Is it for another lesson?")
    refused += [
        f"  {row.place}: this answer is not in the gradebook of {lesson.name}." for row in rows.values()
    ]
    summary = f"Saved {saved} of the {filled} filled rows of {path}" + (
        f"; {same} were in already." if same else "."
    )
    return [
        summary,
        *dict.fromkeys(notes),
        *_listed("Changed", replaced),
        *_listed("Not saved, and left as they are", refused),
        f"Still unmarked in {lesson.name}: {unmarked}.",
    ]


def _listed(heading: str, lines: Sequence[str]) -> list[str]:
    return [f"{heading} ({len(lines)}):", *lines] if lines else []


def _mismatched_rows(roster: Roster, lesson: Lesson, question: Question, rows: Sequence[Row]) -> list[Row]:
    stored = MarkStore(roster.course, roster.book, lesson, question.name).answers()
    answers = {Reference.short(answer): answer for answer in stored}
    rows = [row for row in rows if row.reference.answer in answers]
    texts = {}
    for row in rows:
        # Work that is missing or has changed is dealt with row by row, later.
        with suppress(InputError):
            answer = answers[row.reference.answer]
            written = read_written_answer(roster.course, lesson, answer.student, question.name)
            if Reference.of(answer, written).work == row.reference.work:
                texts[row.reference.answer] = written.text
    return mismatched_rows(rows, texts)


def _difference(answer: Answer, given: ManualGrade) -> str:
    """What the workbook replaces. Empty for an answer that had no mark and no comment."""
    before, parts = answer.given, []
    if before.mark is not None and before.mark != given.mark:
        now = "is taken away" if given.mark is None else f"becomes {given.mark:g}"
        parts.append(f"the mark {before.mark:g} {now}")
    elif before.mark is not None and before.items != given.items:
        parts.append(f"other items are ticked, for the same mark of {before.mark:g}")
    if before.comment and before.comment != given.comment:
        parts.append("the comment is replaced" if given.comment else "the comment is taken away")
    return ", and ".join(parts)


def _given(row: Row, question: Question, answer: Answer) -> ManualGrade:
    """By today's rubric and points, as if the marks had been in the gradebook when those changed."""
    mark, items = row.mark, row.items
    if items:
        carried, is_whole = rubric.carry_over(items, question.rubric.items)
        items = carried if carried and is_whole else items
        mark = rubric.score(items, question.points)
    elif mark:
        mark = round(mark * question.points / row.out_of, 6)
    given = ManualGrade(mark, items, row.comment, row.flagged or answer.given.flagged)
    return replace(given, signature=_signature(row, given))


def _signature(row: Row, given: ManualGrade) -> str:
    """Of the ticks, where there are any, since an edited rubric moves the mark."""
    what = sorted(item.met for item in given.items) or given.mark
    return digest(repr((row.reference.marker, what, given.comment)), 32)


def _says_the_same(row: Row, given: ManualGrade, answer: Answer) -> bool:
    """A flag that the instructor has seen to is not raised again."""
    now = answer.given
    if (now.mark, now.items, now.comment) != (given.mark, given.items, given.comment):
        return False
    return not now.resubmitted and (now.mark is not None or now.flagged == given.flagged)


def _conflict(row: Row, answer: Answer, now: Reference) -> str:
    """A marker may correct what they gave, as long as nobody else has touched it."""
    if row.reference.work != now.work:
        return "the answer has changed since the workbook was written"
    if answer.given.signature == _signature(row, answer.given):
        return ""
    if answer.given.mark is not None:
        return f"someone else has marked it since, with {answer.given.mark:g}"
    if row.reference.comment != now.comment:
        return "someone else has commented on it since"
    return ""


def _notes(row: Row, question: Question, given: ManualGrade) -> list[str]:
    notes = []
    if row.out_of != question.points:
        notes.append(f"The workbook is out of {row.out_of:g}: its marks were scaled to {question.points:g}.")
    if given.items and not rubric.carry_over(given.items, question.rubric.items)[1]:
        notes.append("The rubric has a new item since. The marking page lists these answers as flagged.")
    elif row.items not in (given.items, rubric.scaled(given.items, row.out_of)):
        notes.append("The rubric has changed since: the ticks were added up by the new one.")
    if row.flagged:
        notes.append("The marker has flagged some answers. The marking page lists them.")
    return notes
