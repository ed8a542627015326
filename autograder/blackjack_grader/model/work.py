"""A student's cells, laid on the lesson's template."""

from dataclasses import dataclass

from blackjack_grader.model.lesson import Slot


@dataclass(frozen=True)
class Placed:
    """A cell of the rebuilt notebook. It has no `slot` if the student added it. `own` means they wrote it."""

    source: str
    is_code: bool
    slot: Slot | None
    own: bool
    runs: bool = True


@dataclass(frozen=True)
class Work:
    cells: tuple[Placed, ...]
    notes: tuple[str, ...]

    @property
    def answered(self) -> int:
        return sum(cell.own and cell.slot is not None for cell in self.cells)
