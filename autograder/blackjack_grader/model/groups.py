"""Who works with whom on a lesson, and who is excused from it. nbgrader's gradebook has a column for neither."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from blackjack_grader.model import stored
from blackjack_grader.model.course import Course

FILE = "groups.json"


@dataclass
class Groups:
    """Students' ids, by the lesson's name. Nothing is stored until `save`.

    A group's order matters: the work that counts is that of the first member who handed any in.
    """

    path: Path
    groups: dict[str, list[list[str]]] = field(default_factory=dict)
    excused: dict[str, list[str]] = field(default_factory=dict)

    @classmethod
    def load(cls, course: Course) -> "Groups":
        path = course.root / stored.FOLDER / FILE

        def build(groups: dict[str, Any], excused: dict[str, Any]) -> Groups:
            return cls(
                path,
                {lesson: [stored.texts(group) for group in some] for lesson, some in groups.items()},
                {lesson: stored.texts(ids) for lesson, ids in excused.items()},
            )

        return stored.load(path, build) or cls(path)

    def save(self) -> None:
        if self.groups or self.excused:
            stored.save(self.path, {"groups": self.groups, "excused": self.excused})

    def of(self, lesson: str) -> list[list[str]]:
        return self.groups.get(lesson, [])

    def members(self, lesson: str, student: str) -> list[str]:
        """The student's group, which may be the student alone."""
        return next((group for group in self.of(lesson) if student in group), [student])

    def form(self, lesson: str, members: Sequence[str]) -> None:
        """They leave any group that they were in."""
        self.leave(lesson, members)
        if len(group := list(dict.fromkeys(members))) > 1:
            self.groups[lesson].append(group)

    def leave(self, lesson: str, students: Sequence[str]) -> None:
        rest = ([id for id in group if id not in students] for group in self.of(lesson))
        self.groups[lesson] = [group for group in rest if len(group) > 1]

    def is_excused(self, lesson: str, student: str) -> bool:
        return student in self.excused.get(lesson, [])

    def set_excused(self, lesson: str, student: str, excused: bool = True) -> None:
        others = [id for id in self.excused.get(lesson, []) if id != student]
        self.excused[lesson] = sorted([*others, student]) if excused else others

    def rename(self, old: str, new: str) -> None:
        """Two ids are one person. If they were in different groups, that of `new` stands."""
        for lesson in self.groups:
            group, stays_in = self.members(lesson, old), self.members(lesson, new)
            self.leave(lesson, [old])
            if len(stays_in) == 1 or new in group:
                self.form(lesson, [new if id == old else id for id in group])
        for lesson in self.excused:
            if self.is_excused(lesson, old):
                self.set_excused(lesson, old, False)
                self.set_excused(lesson, new)
