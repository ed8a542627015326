"""A student's submitted code, and the confined worker in which it runs."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from blackjack_course.checks.diagnosis.judging import Undefined
from blackjack_course.checks.running import plain
from blackjack_course.checks.running.calls import Call
from blackjack_course.checks.running.cases import Exercise
from blackjack_grader.exams.questions.kinds import QuestionKind
from blackjack_grader.exams.questions.listings import Listing, names_in
from blackjack_grader.exams.questions.traces import OwnCode
from blackjack_grader.grading.sharing import authors
from blackjack_grader.intake.finding import take_in
from blackjack_grader.intake.reading import Unreadable
from blackjack_grader.model.course import Course
from blackjack_grader.model.groups import Groups
from blackjack_grader.model.lesson import Lesson
from blackjack_grader.model.names import formgrader_safe
from blackjack_grader.model.work import PlacedCell
from blackjack_grader.sandbox import listings, wire
from blackjack_grader.sandbox.cells import Code
from blackjack_grader.sandbox.fork_server import ForkServer
from blackjack_grader.sandbox.listings import Run, Step
from blackjack_grader.sandbox.session import Session

# Steps limit a listing. This only ends a single step that never does, such as an enormous power.
SECONDS = 1.0
_NAME = "listing"


class UnusableCode(Exception):
    """The student's code ended its worker, or had to be stopped. It is not tried again."""


class Submission:
    """One student's notebooks. None of their cells runs, but only the listings that are printed on their paper."""

    def __init__(self, course: Course, folders: Mapping[str, str], session: Session) -> None:
        self._course, self._folders, self._session = course, folders, session
        self._cells: dict[str, Sequence[PlacedCell]] = {}
        self._stopped: set[str] = set()

    def code_for(self, kind: QuestionKind) -> OwnCode | None:
        """As for grading, a name means what it meant where the exercise's test stands."""
        exercise, cells = kind.template.exercise, self._cells_of(kind.lesson)
        tests = (
            at
            for at, cell in enumerate(cells)
            if cell.slot in kind.lesson.tests and cell.slot.exercise == exercise
        )
        sources = [(cell.source if _counts(cell) else "", cell.own) for cell in cells]
        names = names_in(sources) | names_in(sources[: next(tests, len(cells))])
        is_written = exercise in names and names[exercise][0].own and not names[exercise][0].module
        return OwnCode(names, self._run) if is_written else None

    def _cells_of(self, lesson: Lesson) -> Sequence[PlacedCell]:
        if lesson.name in self._folders and lesson.name not in self._cells:
            folder = self._course.submitted(lesson, self._folders[lesson.name])
            try:
                self._cells[lesson.name] = take_in(folder, lesson).cells
            except Unreadable:
                self._cells[lesson.name] = ()
        return self._cells.get(lesson.name, ())

    def _run(self, listing: Listing) -> Run:
        if listing.definitions in self._stopped:
            raise UnusableCode
        call = Call(
            f"{listings.__name__}:probe", plain.encode((listing.hidden, listing.definitions, listing.script))
        )
        try:
            batch = self._session.run("", _NAME, [call], Exercise(_NAME, seconds=SECONDS))
            return _read_run(plain.decode(batch.outcomes[0].value), len(listing.lines))
        except (Undefined, wire.MalformedMessage, IndexError, TypeError, ValueError) as error:
            self._stopped.add(listing.definitions)
            raise UnusableCode from error


def _counts(cell: PlacedCell) -> bool:
    """An answer that was left blank defines nothing, or it would be explained as if it were right."""
    return cell.is_code and cell.runs and (cell.own or not cell.slot or cell.slot.role != "answer")


def _read_run(reply: Any, lines: int) -> Run:
    """Like all that a worker says, it is untrusted."""
    printed, error, steps = reply
    read = []
    for line, changes in steps[: listings.MOST_FOLLOWED + 1]:
        if type(line) is not int or not 1 <= line <= lines:
            raise wire.MalformedMessage("not a line")
        pairs = list(wire.mapping(changes).items())[:20]
        read.append(
            Step(line, {wire.text(name, 60): wire.text(text, listings.LONGEST_VALUE) for name, text in pairs})
        )
    return Run(wire.text(printed), wire.text(error, 60), read)


class Submissions:
    """Gives each student a worker of their own, which starts only if their code is run."""

    def __init__(self, course: Course, lessons: Sequence[Lesson], fork_server: ForkServer) -> None:
        self._course, self._fork_server = course, fork_server
        self._folders: dict[str, dict[str, str]] = {}
        groups = Groups.load(course)
        for lesson in lessons:
            folders = {
                name: each for each in course.submitters(lesson) for name in (formgrader_safe(each), each)
            }
            shared = {member: folders[author] for member, author in authors(course, lesson, groups).items()}
            for student, folder in (folders | shared).items():
                self._folders.setdefault(student, {})[lesson.name] = folder

    @contextmanager
    def of(self, student: str) -> Iterator[Submission]:
        """A group's work is the own code of each member."""
        with Session(self._fork_server, [Code(f"{_NAME} = None")]) as session:
            yield Submission(self._course, self._folders.get(student, {}), session)


@contextmanager
def submissions(course: Course, lessons: Sequence[Lesson]) -> Iterator[Submissions]:
    with ForkServer(["numpy", "blackjack_course.checks", listings.__name__], [course.root]) as fork_server:
        yield Submissions(course, lessons, fork_server)
