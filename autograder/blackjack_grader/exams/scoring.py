"""Where each student stands in an exam, and what waits for a person. Nothing that is in doubt gets a score."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from blackjack_grader.exams.exam import Paper
from blackjack_grader.exams.sheets import AnswerSheets
from blackjack_grader.gradebook.marks import Mark, Marks
from blackjack_grader.grading.status import EXCUSED, StudentStatus
from blackjack_grader.model.groups import Groups
from blackjack_grader.model.results import ExerciseResult, Result
from blackjack_grader.model.student import Student
from blackjack_grader.roster.roster import Roster


@dataclass(frozen=True)
class Doubt:
    """`decisions` are what may be given to `settle`, each with its meaning. `question` is 0 for a whole sheet."""

    sheets: tuple[str, ...]
    why: str
    decisions: Mapping[str, str]
    question: int = 0

    @property
    def where(self) -> str:
        return f"{self.sheets[0]}.{self.question}" if self.question else ", ".join(self.sheets)


@dataclass(frozen=True)
class MarkedPaper:
    """A student's answers, with nothing left in doubt. An empty answer is a row left blank."""

    sheet: str
    paper: Paper
    answers: tuple[str, ...]

    def is_right(self, place: int) -> bool:
        return self.answers[place] == self.paper.key[place]


@dataclass(frozen=True)
class ExamResults:
    """`marked_papers` are those of the students who are graded, by id."""

    pile: AnswerSheets
    statuses: list[StudentStatus]
    marked_papers: dict[str, MarkedPaper]
    doubts: list[Doubt]

    def owner(self, sheet: str) -> Student | None:
        id = self.pile.owner(sheet)
        return next((one.student for one in self.statuses if one.student.id == id), None)


def standing(roster: Roster, pile: AnswerSheets) -> ExamResults:
    name, groups = pile.exam.name, Groups.load(roster.course)
    held: dict[str | None, list[str]] = defaultdict(list)
    for id in pile.sheets:
        if pile.counts.get(id, True):
            held[pile.owner(id)].append(id)
    doubts = [doubt for id in held.pop(None, []) for doubt in _without_owner(pile, id)]
    # Somebody who sat the exam keeps their score, even if a later roster leaves them out.
    students = {id: Student(id) for id in held if id} | roster.students
    statuses, marked_papers = [], {}
    for student in sorted(students.values(), key=lambda one: one.sort_key):
        sheets = held.get(student.id, [])
        # Beside a sheet with answers, an unused one leaves nothing to choose.
        sheets = [id for id in sheets if pile.sheets[id].problem or not _is_blank(pile, id)] or sheets
        if groups.is_excused(name, student.id):
            statuses.append(StudentStatus(student, "excused", notes=(EXCUSED,)))
        elif not sheets:
            statuses.append(StudentStatus(student, "missing", notes=("No answer sheet of theirs was read.",)))
        elif found := _of_student(pile, sheets):
            doubts += found
            listed = "; ".join(f"{doubt.where}: {doubt.why}" for doubt in found[:3])
            note = f"{listed}{'; and more' * (len(found) > 3)}. See: blackjack-teach settle {name}"
            statuses.append(StudentStatus(student, "unsettled", notes=(note,)))
        else:
            paper = pile.exam.paper(pile.sheets[sheets[0]].paper)
            marked_papers[student.id] = MarkedPaper(
                sheets[0], paper, tuple(one.letter for one in pile.readings(sheets[0]))
            )
            statuses.append(_graded(student, marked_papers[student.id], pile.voided, sheets))
    return ExamResults(pile, statuses, marked_papers, doubts)


def _without_owner(pile: AnswerSheets, id: str) -> list[Doubt]:
    if pile.sheets[id].problem:
        return _of_sheet(pile, id)
    if _is_blank(pile, id):
        return []
    label = pile.exam.paper(pile.sheets[id].paper).label
    decisions = {f"{id}=STUDENT": "it is this student's", f"{id}=ignore": "it is nobody's"}
    return [Doubt((id,), f"nobody has said whose {label} is", decisions), *_of_sheet(pile, id)]


def _of_student(pile: AnswerSheets, sheets: Sequence[str]) -> list[Doubt]:
    found = [doubt for id in sheets for doubt in _of_sheet(pile, id)]
    # Two readings of one paper that agree in every answer leave nothing to choose.
    if len({(pile.sheets[id].paper, *pile.readings(id)) for id in sheets}) > 1:
        decisions = {f"{id}=ignore": "this one does not count" for id in sheets}
        decisions[f"{sheets[-1]}=STUDENT"] = "it is another student's"
        return [Doubt(tuple(sheets), f"one student has {len(sheets)} sheets", decisions), *found]
    return found


def _of_sheet(pile: AnswerSheets, id: str) -> list[Doubt]:
    sheet = pile.sheets[id]
    if sheet.problem:
        decisions = {
            f"{id}=ignore": "it is no answer sheet, or you have scanned it again or typed its answers"
        }
        return [Doubt((id,), sheet.problem, decisions)]
    if _is_blank(pile, id) and id not in pile.counts:
        decisions = {f"{id}=ignore": "the student did not use it", f"{id}=count": "they answered nothing"}
        return [Doubt((id,), "no box is marked", decisions)]
    return [
        Doubt(
            (id,),
            reading.doubt,
            {f"{id}.{number}=LETTER": "they chose this", f"{id}.{number}=none": "they gave no single answer"},
            number,
        )
        for number, reading in enumerate(pile.readings(id), start=1)
        if reading.doubt and number not in pile.voided
    ]


def _is_blank(pile: AnswerSheets, id: str) -> bool:
    return not any(one.letter or one.doubt for one in pile.readings(id))


def _graded(
    student: Student, marked: MarkedPaper, voided: Sequence[int], sheets: Sequence[str]
) -> StudentStatus:
    parts = {}
    for place, (answer, right) in enumerate(zip(marked.answers, marked.paper.key, strict=True)):
        if place + 1 in voided:
            part = ExerciseResult(1, 1, "This question was voided, so everybody has its point.", "passed")
        elif answer == right:
            part = ExerciseResult(1, 1, f"You chose {answer}, which is right.", "passed")
        elif answer:
            part = ExerciseResult(0, 1, f"You chose {answer}. The right answer is {right}.", "wrong")
        else:
            part = ExerciseResult(0, 1, f"You gave no answer. The right answer is {right}.", "untried")
        parts[str(place + 1)] = part
    marks = Marks({number: Mark(1, part.score, None, 0, False) for number, part in parts.items()}, {}, 0, 0)
    notes = (f"Sheet {marked.sheet}.",)
    cautions = ("A second sheet was read, with the same answers.",) * (len(sheets) > 1)
    result = Result(student.id, "graded", len(parts), parts, notes)
    return StudentStatus(student, "graded", result, marks, notes=notes, cautions=cautions)
