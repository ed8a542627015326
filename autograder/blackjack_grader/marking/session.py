"""A marker at work: which answer is open, and what each action does. The page only shows this."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from blackjack_course.errors import InputError
from blackjack_grader.marking.questions import Question, authors_of, questions_of
from blackjack_grader.marking.store import (
    Answer,
    ConflictError,
    ManualGrade,
    MarkStore,
    read_comment,
    read_mark,
)
from blackjack_grader.marking.work import WrittenAnswer, read_written_answer
from blackjack_grader.model import rubric
from blackjack_grader.model.course import Course
from blackjack_grader.model.lesson import Lesson
from blackjack_grader.model.rubric import Items
from blackjack_grader.roster.roster import open_roster

FILTERS = ("unmarked", "flagged", "all")
MOST_COMMENTS = 30


class MarkingSession:
    """Every change is saved before its method returns. One that is not raises InputError."""

    def __init__(self, course: Course, lesson: Lesson) -> None:
        self._course, self.lesson = course, lesson
        self.filter, self.shows_names = "unmarked", False
        self._open_id, self._question_name = "", ""
        self.comments: list[str] = []
        self._history: list[str] = []
        self._undo_stack: list[tuple[Answer, ManualGrade]] = []
        self._load()
        self._open_next()

    @property
    def answer(self) -> Answer | None:
        """None when the filter has nothing left."""
        return self.answers.get(self._open_id)

    @property
    def number(self) -> int:
        return list(self.answers).index(self._open_id) + 1

    @property
    def names(self) -> list[str]:
        """Everybody whom the open answer counts for."""
        return self._names[self._open_id]

    @property
    def items(self) -> Items:
        """The rubric in the cell's points, with the open answer's ticks."""
        items = rubric.carry_over(self._opened.given.items, self.question.rubric.items)[0]
        return rubric.scaled(items, self.question.points)

    @property
    def can_undo(self) -> bool:
        return bool(self._undo_stack)

    def has_old_rubric(self, answer: Answer) -> bool:
        """Has the rubric gained an item since this answer was marked?"""
        return (
            bool(answer.given.items)
            and not rubric.carry_over(answer.given.items, self.question.rubric.items)[1]
        )

    def count(self, filter: str) -> int:
        return sum(map(self._passes(filter), self.answers.values()))

    def toggle(self, place: int) -> None:
        if place < len(self.items):
            self._tick(rubric.met_places(self.items) ^ {place})

    def tick_all(self) -> None:
        self._tick(set(range(len(self.items))), otherwise=self.question.points)

    def tick_none(self) -> None:
        self._tick(set())

    def set_mark(self, text: str) -> None:
        """A number in place of the ticks. No text takes the mark away."""
        mark = read_mark(text, self.question.points) if text.strip() else None
        given = self._opened.given
        self._save(
            replace(given, mark=mark, items=given.items if mark == given.mark else (), resubmitted=False)
        )

    def set_comment(self, text: str) -> None:
        self._save(replace(self._opened.given, comment=read_comment(text)))

    def toggle_comment(self, place: int) -> None:
        """An earlier comment is one paragraph of this answer's."""
        if place < len(self.comments):
            line, lines = self.comments[place], paragraphs(self._opened.given.comment)
            kept = [other for other in lines if other != line] if line in lines else [*lines, line]
            self.set_comment("\n\n".join(kept))

    def toggle_flag(self) -> None:
        self._save(replace(self._opened.given, flagged=not self._opened.given.flagged))

    def toggle_names(self) -> None:
        self.shows_names = not self.shows_names

    def confirm(self) -> None:
        """Moves on. A mark that was waiting for another look has now had it."""
        if (answer := self.answer) and self.has_old_rubric(answer):
            self._tick(rubric.met_places(self.items))
        elif answer and answer.given.resubmitted:
            self._save(replace(answer.given, resubmitted=False))
        self.skip()

    def skip(self) -> None:
        left = self._open_id
        self._read()
        self._open_next()
        if left and left != self._open_id:
            self._history.append(left)

    def back(self) -> None:
        if self._history:
            self._read()
            self._open(self._history.pop())

    def undo(self) -> None:
        """Takes back the last change, and opens the answer that it was made to."""
        if not self._undo_stack:
            return
        before, after = self._undo_stack[-1]
        self._open(before.id)
        try:
            self._store.save((replace(before, given=after), before.given))
        except ConflictError:
            self._undo_stack = [change for change in self._undo_stack if change[0].id != before.id]
            raise
        else:
            self._undo_stack.pop()
        finally:
            self._read()

    def set_filter(self, name: str) -> None:
        self.filter = name
        self._read()
        if not (self.answer and self._passes(name)(self.answer)):
            self.skip()

    def choose_question(self, name: str) -> None:
        self._question_name, self._open_id, self.comments = name, "", []
        self._load()
        self._open_next()

    def follow_source(self) -> None:
        """Takes in an edited rubric."""
        if self._source_time != self.lesson.path.stat().st_mtime_ns:
            self.lesson = Lesson(self.lesson.path, self._course.config)
            self._load()

    @property
    def _opened(self) -> Answer:
        return self.answers[self._open_id]

    def _passes(self, filter: str) -> Callable[[Answer], bool]:
        tests: dict[str, Callable[[Answer], bool]] = {
            "unmarked": lambda one: one.is_unmarked,
            "flagged": lambda one: one.given.flagged or one.given.resubmitted or self.has_old_rubric(one),
            "all": lambda one: True,
        }
        return tests[filter]

    def _load(self) -> None:
        changed = self.lesson.path.stat().st_mtime_ns
        self.questions = questions_of(self.lesson)
        named = (one for one in self.questions if one.name == self._question_name)
        question = next(named, self.questions[0])
        with open_roster(self._course) as roster:
            authors = authors_of(roster, self.lesson)
            self._store = MarkStore(self._course, roster.book, self.lesson, question.name)
        self.question: Question = question
        self.caution = authors.caution(self.lesson)
        labels = {author.id: [one.label for one in members] for author, members in authors.members.items()}
        self._names = {one.id: labels[one.student] for one in self._store.answers() if one.student in labels}
        self._history, self._undo_stack = [], []
        self._read()
        self._open(self._open_id)
        self._source_time = changed

    def _read(self) -> None:
        """Other markers may be at work too."""
        self.answers = {one.id: one for one in self._store.answers() if one.id in self._names}
        used = Counter(line for one in self.answers.values() for line in paragraphs(one.given.comment))
        # A comment keeps its place, and so its key.
        known = dict.fromkeys([*self.comments, *(line for line, _ in used.most_common())])
        self.comments = list(known)[: max(MOST_COMMENTS, len(self.comments))]

    def _open_next(self) -> None:
        """To the next answer that the filter lets through, and round to the first after the last."""
        wanted = [one.id for one in filter(self._passes(self.filter), self.answers.values())]
        self._open(next((id for id in wanted if id > self._open_id), wanted[0] if wanted else ""))

    def _open(self, id: str) -> None:
        self._open_id, self.written, self.unreadable = id, WrittenAnswer(), ""
        if self.answer:
            try:
                self.written = self._written_now()
            except InputError as error:
                self.unreadable = str(error)

    def _written_now(self) -> WrittenAnswer:
        return read_written_answer(self._course, self.lesson, self._opened.student, self.question.name)

    def _tick(self, places: set[int], otherwise: float = 0.0) -> None:
        """`otherwise` is the mark where there is no rubric."""
        items = rubric.ticked(self.question.rubric.items, places)
        mark = rubric.score(items, self.question.points) if items else otherwise
        self._save(replace(self._opened.given, mark=mark, items=items, resubmitted=False))

    def _save(self, given: ManualGrade) -> None:
        seen, given = self._opened, replace(given, signature="")
        if given == replace(seen.given, signature=""):
            return
        # The student's id may have changed, and the work with it.
        self._read()
        if self.answer and (self.unreadable or self._written_now().digest != self.written.digest):
            self._open(seen.id)
            raise ConflictError(
                self.unreadable or "This work has just been graded again. Read it, and try again."
            )
        self._store.save((seen, given))
        self._undo_stack.append((seen, given))
        self.answers[seen.id] = replace(self._opened, given=given)
        self.comments += [line for line in paragraphs(given.comment) if line not in self.comments]


def paragraphs(comment: str) -> list[str]:
    return list(dict.fromkeys(filter(None, map(str.strip, comment.split("\n\n")))))
