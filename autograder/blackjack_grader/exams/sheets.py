"""The answer sheets that were read, and what a person decided about them. Scores are computed from these."""

from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from blackjack_grader.exams.exam import Exam
from blackjack_grader.model import stored
from blackjack_grader.model.exams import load_owners, save_owners

SHEETS_FILE = "sheets.json"
FORMAT = 1


@dataclass(frozen=True)
class Reading:
    """One question's row: a letter, no letter, or why a person must look."""

    letter: str = ""
    doubt: str = ""


@dataclass(frozen=True)
class Sheet:
    """A scanned page or a typed row. `source` says where it was, and `digest` knows it when it comes again.

    One with a `problem` could not be read. `paper` is 0 if even that is not known.
    """

    source: str
    digest: str
    paper: int = 0
    readings: tuple[Reading, ...] = ()
    problem: str = ""


def paper_key(number: int) -> str:
    return f"paper {number}"


@dataclass
class AnswerSheets:
    """Sheets go by ids such as `s7`, and questions by their numbers. Nothing is stored until `save`.

    `answers` are those that a person gave, by `s7.4`. `counts` is what a person said of a whole sheet.
    """

    exam: Exam
    owners: dict[str, str]
    sheets: dict[str, Sheet] = field(default_factory=dict)
    answers: dict[str, str] = field(default_factory=dict)
    counts: dict[str, bool] = field(default_factory=dict)
    voided: list[int] = field(default_factory=list)

    @classmethod
    def load(cls, exam: Exam) -> "AnswerSheets":
        owners = load_owners(exam.folder)

        def sheet(readings: list[list[str]], **rest: Any) -> Sheet:
            return Sheet(readings=tuple(Reading(*one) for one in readings), **rest)

        def build(sheets: dict[str, Any], **decisions: Any) -> AnswerSheets:
            return cls(exam, owners, {id: sheet(**one) for id, one in sheets.items()}, **decisions)

        return stored.load(exam.folder / SHEETS_FILE, build, FORMAT) or cls(exam, owners)

    def save(self) -> None:
        sheets = {
            id: asdict(sheet) | {"readings": [[one.letter, one.doubt] for one in sheet.readings]}
            for id, sheet in self.sheets.items()
        }
        decisions = {"answers": self.answers, "counts": self.counts, "voided": self.voided}
        save_owners(self.exam.folder, self.owners)
        stored.save(self.exam.folder / SHEETS_FILE, {"sheets": sheets, **decisions}, FORMAT)

    def add(self, sheet: Sheet) -> str:
        id = f"s{len(self.sheets) + 1}"
        self.sheets[id] = sheet
        return id

    def replace(self, id: str, sheet: Sheet) -> None:
        """What was decided about the old one does not hold for the new."""
        self.sheets[id] = sheet
        self.answers = {where: one for where, one in self.answers.items() if not where.startswith(f"{id}.")}
        self.counts.pop(id, None)
        self.owners.pop(id, None)

    def owner(self, id: str) -> str | None:
        return self.owners.get(id) or self.owners.get(paper_key(self.sheets[id].paper))

    def readings(self, id: str) -> list[Reading]:
        """With a person's answers in place of the machine's."""
        return [
            Reading(self.answers[where]) if (where := f"{id}.{number}") in self.answers else reading
            for number, reading in enumerate(self.sheets[id].readings, start=1)
        ]

    def picture(self, id: str) -> Path:
        """A typed row has none."""
        return self.exam.folder / "pictures" / f"{self.sheets[id].digest}.jpg"
