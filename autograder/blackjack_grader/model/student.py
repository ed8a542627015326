"""A student, as rosters and downloads describe them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

DETAILS = ("first_name", "last_name", "email", "number", "login", "canvas_id", "section")


@dataclass(frozen=True)
class Student:
    """`number` is the institution's id. `listed` means on a roster; `made_up` that the id is our invention.

    `aliases` are what downloads have called the student: `moodle:PARTICIPANT`, `brightspace:USER` and `file:NAME`.
    `was:NUMBER` is a number that an earlier roster gave them.
    """

    id: str
    first_name: str = ""
    last_name: str = ""
    email: str = ""
    number: str = ""
    login: str = ""
    canvas_id: str = ""
    section: str = ""
    listed: bool = False
    made_up: bool = False
    aliases: tuple[str, ...] = ()

    @classmethod
    def from_dict(cls, stored: Mapping[str, Any]) -> "Student":
        return replace(cls(**stored), aliases=tuple(stored.get("aliases", ())))

    def known_as(self, kind: str) -> set[str]:
        """The aliases of one kind."""
        return {alias.partition(":")[2] for alias in self.aliases if alias.startswith(f"{kind}:")}

    @property
    def name(self) -> str:
        return f"{self.first_name} {self.last_name}".strip()

    @property
    def sortable_name(self) -> str:
        return ", ".join(filter(None, (self.last_name, self.first_name)))

    @property
    def sort_key(self) -> tuple[str, str]:
        """For a class list: by last name, whatever its capitals."""
        return (self.sortable_name or self.id).casefold(), self.id

    @property
    def label(self) -> str:
        return self.id if self.name in self.id else f"{self.name} ({self.id})"

    def filled_from(self, other: "Student") -> "Student":
        """With the other's details where this one has none."""
        details = {field: getattr(self, field) or getattr(other, field) for field in DETAILS}
        if self.name:
            details |= {"first_name": self.first_name, "last_name": self.last_name}
        aliases = tuple(sorted({*self.aliases, *other.aliases}))
        return replace(self, **details, listed=self.listed or other.listed, aliases=aliases)
