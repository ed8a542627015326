"""Generate, Autograde and Generate Feedback, as nbgrader's commands and as Formgrader's buttons.

nbgrader's converters delete their last output before they start, and need a notebook of the right name.
These do the work of `release` and `grade`, which replace a file only when the new one is ready.
"""

from collections.abc import Iterator
from contextlib import ExitStack, chdir
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from nbgrader import converters
from nbgrader.converters import BaseConverter, NbGraderException
from traitlets.config import Config

from blackjack_course.errors import InputError
from blackjack_course.files.saving import save
from blackjack_grader.gradebook.cells import register_cells
from blackjack_grader.gradebook.marks import LessonMarks
from blackjack_grader.gradebook.opening import open_gradebook
from blackjack_grader.grading import autograded, batch
from blackjack_grader.grading.scoring import fork_server_for
from blackjack_grader.grading.sharing import authors, shared_result
from blackjack_grader.model.course import RECEIPTS, Course, folders_in
from blackjack_grader.model.lesson import Lesson
from blackjack_grader.model.names import formgrader_safe
from blackjack_grader.model.results import Result
from blackjack_grader.reports.feedback import feedback_page
from blackjack_grader.sandbox.fork_server import ForkServer, GraderFault, describe_gaps


class _Converter(BaseConverter):
    """Keeps nbgrader's way to choose lessons and students, its `--force`, its hooks and its permissions."""

    def start(self) -> None:
        self.course = Course(self.config)
        lessons = [one for one in self.course.lessons if fnmatchcase(one.name, self.coursedir.assignment_id)]
        jobs = [(lesson, student) for lesson in lessons for student in self.students(lesson)]
        if not jobs:
            wanted = self._format_source(self.coursedir.assignment_id, self.coursedir.student_id)
            self.log.error("No notebooks were matched by '%s'", wanted)
            raise NbGraderException(f"No notebooks were matched by '{wanted}'")
        self._fork_servers: dict[Lesson, ForkServer] = {}
        with chdir(self.course.root), ExitStack() as self._cleanup:
            faults = [fault for job in jobs if (fault := self._attempt(*job))]
        if faults:
            raise NbGraderException("\n".join(faults))

    def students(self, lesson: Lesson) -> list[str]:
        folders = sorted(folders_in(self.course.root / self._input_directory))
        chosen = self.coursedir.student_id
        return [
            name
            for name in folders
            if (name == chosen or fnmatchcase(name, chosen))
            and Path(self._format_source(lesson.name, name)).is_dir()
        ]

    def is_done(self, lesson: Lesson, student: str) -> bool:
        return False

    def convert(self, lesson: Lesson, student: str) -> None:
        raise NotImplementedError

    def _attempt(self, lesson: Lesson, student: str) -> str:
        """What went wrong, or ""."""
        if student in self.coursedir.student_id_exclude.split(","):
            return ""
        place = Path(self._format_dest(lesson.name, student))
        if not self.force and self.is_done(lesson, student):
            self.log.info("Skipping existing assignment: %s", place)
            return ""
        self.notebooks = [
            str(path) for path in Path(self._format_source(lesson.name, student)).glob("*.ipynb")
        ]
        try:
            self.run_pre_convert_hook()
            with self.course.lock():
                self.convert(lesson, student)
        except (InputError, GraderFault, OSError) as error:
            self.log.error("%s", error)
            return str(error)
        self.set_permissions(lesson.name, student)
        self.run_post_convert_hook()
        return ""

    def register(self, lesson: Lesson) -> None:
        """Formgrader shows the log alone, so this is where it must be said that marks were scaled."""
        with open_gradebook(self.course) as book:
            register_cells(book, lesson.name, lesson.notebook, lesson.master, self.log.warning)

    def regrade(self, lesson: Lesson, student: str) -> None:
        if formgrader_safe(student) != student:
            raise GraderFault(f"The id {student!r} is not safe in Formgrader. Use blackjack-teach grade.")
        if not self.course.submitted(lesson, student).is_dir():
            raise GraderFault(f"{lesson.name} by {student} must be graded again, but is not in submitted/.")
        if lesson not in self._fork_servers:
            self._fork_servers[lesson] = self._cleanup.enter_context(
                fork_server_for(lesson, self.course.root)
            )
        fork_server = self._fork_servers[lesson]
        result, before = batch.grade_student(self.course, lesson, student, fork_server, feedback_page)
        if fork_server.gaps:
            self.log.warning(describe_gaps(fork_server.gaps))
        if result.status != "graded":
            raise GraderFault(f"{lesson.name} by {student} was not graded. {' '.join(result.notes)}")
        for note in result.notes:
            self.log.warning("%s: %s", student, note)
        if before not in (None, result.score):
            self.log.warning("The score of %s moved from %g to %g.", student, before, result.score)

    def write_pages(self, lesson: Lesson, student: str) -> None:
        """The student's page, and those of their group. Work that was graded for other points is graded again."""
        course = self.course
        with open_gradebook(course) as book:
            shared = authors(course, lesson, LessonMarks(book, lesson, course.config).groups)
        author = shared.get(student, student)
        notebook = autograded.read(course.autograded(lesson, author))
        if notebook and _points(notebook) != _points(lesson.master):
            self.regrade(lesson, author)
            notebook = autograded.read(course.autograded(lesson, author))
        with open_gradebook(course) as book:
            gradebook = LessonMarks(book, lesson, course.config)
            marks = gradebook.settle(author)
            gradebook.commit()
        if marks is None or notebook is None:
            raise GraderFault(f"There is no graded submission of {lesson.name} by {author}. Grade it first.")
        result = Result(author, "graded", lesson.max_score)
        members = [shared_result(result, member) for member in shared if shared[member] == author]
        for one in (result, *members):
            save(course.feedback(lesson, one.student), feedback_page(lesson, one, notebook, marks))


def _points(notebook: Any) -> dict[str, float]:
    labels: Iterator[Any] = (cell["metadata"].get("nbgrader", {}) for cell in notebook["cells"])
    return {label["grade_id"]: label["points"] for label in labels if "points" in label}


class GenerateAssignment(_Converter, converters.GenerateAssignment):
    def students(self, lesson: Lesson) -> list[str]:
        return ["."]

    def is_done(self, lesson: Lesson, student: str) -> bool:
        return (self.course.release / lesson.name).exists()

    def convert(self, lesson: Lesson, student: str) -> None:
        # Every command loads the configuration, and few need this.
        from blackjack_grader.publish import release

        release.release(self.course, [lesson], self.log.warning)
        for line in release.contents(self.course, lesson):
            self.log.info("%s", line)
        for line in release.cautions(self.course, lesson):
            self.log.warning("%s", line)


class Autograde(_Converter, converters.Autograde):
    def is_done(self, lesson: Lesson, student: str) -> bool:
        graded = self.course.autograded(lesson, student)
        folders = (self.course.submitted(lesson, student), graded.parent)
        new, old = (self.coursedir.get_existing_timestamp(str(folder)) for folder in folders)
        return graded.exists() and not (new and old and new > old)

    def convert(self, lesson: Lesson, student: str) -> None:
        with open_gradebook(self.course) as book:
            if not self.create_student and student not in {one.id for one in book.students}:
                raise InputError(f"No student with ID {student!r} exists in the database.")
        self.register(lesson)
        self.regrade(lesson, student)
        self.write_pages(lesson, student)


class GenerateFeedback(_Converter, converters.GenerateFeedback):
    """A page is always written again, since grading leaves one that lacks the marks given since."""

    def convert(self, lesson: Lesson, student: str) -> None:
        self.register(lesson)
        self.write_pages(lesson, student)
        for name in RECEIPTS:
            if (receipt := self.course.autograded(lesson, student).with_name(name)).is_file():
                save(self.course.feedback(lesson, student).with_name(name), receipt.read_bytes())


def install(c: Config) -> None:
    """nbgrader has no setting for its converters, so the choice is made as one is created.

    It goes by the configuration, since one Formgrader may also serve courses that are not ours.
    """
    ours: list[type] = [GenerateAssignment]
    if "autograde_preprocessors" not in c.Autograde:
        ours.append(Autograde)
    if "exporter_class" not in c.GenerateFeedback:
        ours.append(GenerateFeedback)
    c.Blackjack.converters = ours
    BaseConverter.__new__ = staticmethod(_new_converter)


def _new_converter(cls: type, *args: Any, **options: Any) -> Any:
    config = options.get("config") or getattr(options.get("parent"), "config", {})
    ours = config.get("Blackjack", {}).get("converters", ())
    chosen = next((one for one in ours if issubclass(one, cls)), cls)
    return super(BaseConverter, chosen).__new__(chosen, *args, **options)
