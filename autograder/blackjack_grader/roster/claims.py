"""Finds the descriptions that contradict themselves, such as a file with one student's name and another's id."""

import re
from collections import defaultdict
from collections.abc import Iterable

from blackjack_grader.model.names import spellings, words
from blackjack_grader.model.student import Student

_ID_IN_A_NAME = re.compile(r"[^\s_]+@[^\s_]+|[^\W_]*\d[^\W_]*")
LONGEST_NAME, SHORTEST_PART = 6, 3


class IdentityIndex:
    """The students to whom each id and each name points."""

    def __init__(self, students: Iterable[Student]) -> None:
        self._by_id: dict[str, set[str]] = defaultdict(set)
        self._by_name: dict[str, set[str]] = defaultdict(set)
        self._by_word: dict[str, set[str]] = defaultdict(set)
        for student in students:
            own = [] if student.made_up or student.id == student.canvas_id else [student.id]
            for key in (*_ids(student), *map(_plain, (*own, *student.known_as("was")))):
                self._by_id[key].add(student.id)
            for key in spellings(student.name):
                self._by_name[key].add(student.id)
            for word in words(student.name):
                self._by_word[word].add(student.id)

    def rivals(self, person: Student, holder: str = "") -> set[str]:
        """All whose work it may be, with the student who holds it now. Empty if the description agrees with itself."""
        ids, names, parts = _ids(person), spellings(person.name), list[str]()
        for label in person.known_as("file"):
            found = [part for part in _ID_IN_A_NAME.findall(label) if len(part) >= SHORTEST_PART]
            ids |= {key for part in (label, *found) for key in (_plain(part), f"canvas:{part}")}
            parts = words(label)
            names |= {
                "".join(parts[at : at + n + 1]) for at in range(len(parts)) for n in range(LONGEST_NAME)
            }
        by_id = {id for key in ids for id in self._by_id.get(key, ())}
        by_name = {id for key in names for id in self._by_name.get(key, ())}
        if not by_name:
            # People often write only half of their name.
            bearers = (self._by_word.get(word, set()) for word in parts if len(word) >= SHORTEST_PART)
            by_name = {id for some in bearers if len(some) == 1 for id in some}
        disagree = by_id.isdisjoint(by_name) if by_name else len(by_id) > 1 and holder not in by_id
        return (by_id | by_name | {holder}) - {""} if by_id and disagree else set()

    def contests(self, student: Student) -> bool:
        """Is it only the name of a file, which must not be joined to anybody?"""
        return student.made_up and not student.name and bool(self.rivals(student))


def _ids(student: Student) -> set[str]:
    """A system's ids are compared only with that system's."""
    systems = {alias for alias in student.aliases if alias.partition(":")[0] not in ("file", "was")}
    canvas = {f"canvas:{student.canvas_id}"} if student.canvas_id else set()
    return (
        {_plain(text) for text in (student.number, student.login, student.email) if text} | systems | canvas
    )


def _plain(text: str) -> str:
    return text.casefold().lstrip("0")
