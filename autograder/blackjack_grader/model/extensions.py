"""What the gradebook cannot hold of extensions. It has one length for each, and none without a due date."""

from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from blackjack_grader.model import stored
from blackjack_grader.model.course import Course

FILE = "extensions.json"


@dataclass(frozen=True)
class Extension:
    """`granted` is the instructor's, in seconds. `until` is the student's deadline in the LMS, as an ISO time.

    `written` is the length that the gradebook was last given. If it has another, somebody has changed it there.
    """

    granted: float = 0
    until: str = ""
    written: float = 0


@dataclass
class Extensions:
    """By the lesson's name and the student's id. Nothing is stored until `save`."""

    path: Path
    lessons: dict[str, dict[str, Extension]] = field(default_factory=dict)

    @classmethod
    def load(cls, course: Course) -> "Extensions":
        path = course.root / stored.FOLDER / FILE

        def build(lessons: dict[str, dict[str, Any]]) -> Extensions:
            return cls(
                path,
                {name: {id: Extension(**one) for id, one in some.items()} for name, some in lessons.items()},
            )

        return stored.load(path, build) or cls(path)

    def save(self) -> None:
        lessons = {
            name: {id: asdict(one) for id, one in sorted(some.items()) if one != Extension()}
            for name, some in sorted(self.lessons.items())
        }
        if any(lessons.values()) or self.path.exists():
            stored.save(self.path, {"lessons": {name: some for name, some in lessons.items() if some}})

    def of(self, lesson: str) -> dict[str, Extension]:
        return self.lessons.setdefault(lesson, {})

    def note_until(self, lesson: str, student: str, until: str) -> None:
        """The latest that any worksheet gives counts, so an old worksheet takes nothing away."""
        before = self.of(lesson).get(student, Extension())
        self.of(lesson)[student] = replace(before, until=max(before.until, until))

    def rename(self, old: str, new: str) -> None:
        """Two ids are one person, who has the longer of each."""
        for some in self.lessons.values():
            if one := some.pop(old, None):
                other = some.get(new, one)
                some[new] = Extension(
                    max(one.granted, other.granted),
                    max(one.until, other.until),
                    max(one.written, other.written),
                )
