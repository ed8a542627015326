"""Makes a course folder from the lessons that were installed with this package."""

import importlib.util
from fnmatch import fnmatchcase
from importlib.resources import files
from pathlib import Path, PurePosixPath

from blackjack_course.editions.folder import file_digest, read_notebook, save_ledger
from blackjack_course.editions.notebook import as_bytes
from blackjack_course.editions.record import SOURCE_KEY, Edition, with_record
from blackjack_course.errors import InputError
from blackjack_course.files.saving import save
from blackjack_grader.model import SECRET_PACKAGE
from blackjack_grader.model.course import CONFIG_FILE, Course
from blackjack_grader.model.lesson_files import files_under
from blackjack_grader.publish.release import write_release

LECTURES = "lectures"


def reference_folder() -> Path:
    spec = importlib.util.find_spec(SECRET_PACKAGE)
    if spec is None or spec.origin is None:
        raise InputError(f"The package {SECRET_PACKAGE} is missing. Install the course again.")
    return Path(spec.origin).parent


def installed_source() -> Path:
    """Inside the reference package in a wheel; at the top of a checkout otherwise."""
    packaged = reference_folder() / "source"
    return packaged if packaged.is_dir() else reference_folder().parents[1] / "source"


def shipped_files() -> dict[str, bytes]:
    """The lessons and lectures, by their names in a course folder. Each notebook records its edition, for `upgrade`."""

    def content(path: Path) -> bytes:
        if path.suffix != ".ipynb":
            return path.read_bytes()
        notebook = read_notebook(path)
        return as_bytes(with_record(notebook, Edition.of(notebook), SOURCE_KEY))

    top = installed_source().parent
    entries = [*sorted(installed_source().glob("*/")), *sorted(top.glob(f"{LECTURES}/*"))]
    return {
        path.relative_to(top).as_posix(): content(path) for entry in entries for path in files_under(entry)
    }


def lesson_of(name: str) -> str:
    """`03-dealer`, for `source/03-dealer/dealer.ipynb`, `lectures/03-dealer.ipynb` or `lectures/03-dealer/a.png`."""
    return PurePosixPath(name.split("/")[1]).stem


def create(folder: Path, lessons: str = "*") -> Course:
    if folder.exists() and (
        not folder.is_dir() or any(not path.name.startswith(".") for path in folder.iterdir())
    ):
        raise InputError(f"{folder} already exists and is not an empty folder. Name a new one.")
    # It will hold the answers and the marks, so other accounts on this machine stay out.
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    left_out = {path.name for path in installed_source().iterdir() if not fnmatchcase(path.name, lessons)}
    shipped = {name: content for name, content in shipped_files().items() if lesson_of(name) not in left_out}
    for name, content in shipped.items():
        save(folder / name, content)
    save_ledger(folder, {name: file_digest(content) for name, content in shipped.items()})
    (folder / CONFIG_FILE).write_bytes((files(__package__) / "templates" / f"{CONFIG_FILE}.txt").read_bytes())
    course = Course.open(folder)
    course.submissions.mkdir()
    for each in course.lessons:
        write_release(course, each)
    return course
