"""A student's cells, laid on the lesson's template."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from blackjack_grader.model.lesson import Slot


@dataclass(frozen=True)
class SavedOutput:
    """The output that a cell had in the student's file. Anybody can edit that, so it is shown and never scored."""

    text: str = ""
    pictures: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.text or self.pictures)


@dataclass(frozen=True)
class PlacedCell:
    """A cell of the rebuilt notebook. `own` means that the student wrote it.

    It has no `slot` if they added it, or if it was given in an earlier edition of the lesson.
    `attachments` are the pictures pasted into it, by name.
    """

    source: str
    is_code: bool
    slot: Slot | None
    own: bool
    runs: bool = True
    saved: SavedOutput = SavedOutput()
    attachments: Mapping[str, str] = field(default_factory=dict, compare=False)


@dataclass(frozen=True)
class Work:
    cells: tuple[PlacedCell, ...]
    notes: tuple[str, ...]
    # The text of the code cells as they were handed in, given cells included.
    code_handed_in: tuple[str, ...] = ()
    # The written answers that a person must read although their own cells are blank, by grade id.
    answered_nearby: frozenset[str] = frozenset()
    # The exercises that the lesson gained after this notebook was handed out.
    added_later: frozenset[str] = frozenset()

    @property
    def answered(self) -> int:
        """How many answers that carry points are the student's own."""
        return sum(cell.own and cell.slot is not None and not cell.slot.is_warm_up for cell in self.cells)

    @property
    def answered_ids(self) -> set[str]:
        """The grade ids of the cells that have an answer, in them or elsewhere."""
        own = {cell.slot.name for cell in self.cells if cell.slot and (cell.own or not cell.runs)}
        return own | self.answered_nearby
