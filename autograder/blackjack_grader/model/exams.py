"""Which exams a course has, and whose each paper and sheet is. That is kept apart, since a student's id can change."""

from pathlib import Path

from blackjack_grader.model import stored
from blackjack_grader.model.course import Course

EXAM_FILE, FILE = "exam.json", "owners.json"


def exams_folder(course: Course) -> Path:
    return course.root / stored.FOLDER / "exams"


def exam_names(course: Course) -> list[str]:
    return sorted(path.parent.name for path in exams_folder(course).glob(f"[!.]*/{EXAM_FILE}"))


def exam_called(course: Course, name: str) -> str | None:
    """Its name as it is stored, since capitals do not count."""
    return next((one for one in exam_names(course) if one.casefold() == name.casefold()), None)


def load_owners(folder: Path) -> dict[str, str]:
    def build(owners: dict[str, object]) -> dict[str, str]:
        return {what: stored.text(id) for what, id in owners.items()}

    return stored.load(folder / FILE, build) or {}


def save_owners(folder: Path, owners: dict[str, str]) -> None:
    stored.save(folder / FILE, {"owners": owners})


def rename_owner(course: Course, old: str, new: str) -> None:
    for path in exams_folder(course).glob(f"*/{FILE}"):
        owners = load_owners(path.parent)
        save_owners(path.parent, {what: new if id == old else id for what, id in owners.items()})
