"""Puts a site together, and replaces an earlier one."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from blackjack_course.errors import InputError
from blackjack_course.files.saving import remove_tree, save
from blackjack_grader.model.course import Course
from blackjack_grader.model.lesson import Lesson
from blackjack_grader.publish import student_package
from blackjack_grader.publish.site import jupyterlite, page
from blackjack_grader.publish.site.libraries import FROM_PYODIDE, carried_wheels
from blackjack_grader.publish.student_files import check_for_secrets, due_dates_file, released_files

# Names what we put in the folder. All else there, such as .git or a CNAME, is the instructor's own.
MANIFEST = ".blackjack-site"

_WIDGET_EXTENSIONS = ("@jupyter-widgets/jupyterlab-manager", "anywidget")
_CONFIG = {
    "appName": "Python through blackjack",
    "exposeAppInBrowser": True,  # for our scripts
}


def write_site(course: Course, lessons: Sequence[Lesson], out: Path, pyodide: Path | None = None) -> None:
    jupyterlite.check_installed()
    _check_target(course, out)
    if pyodide:
        jupyterlite.check_pyodide(pyodide, FROM_PYODIDE)
    released, package = released_files(course, lessons), student_package.package_files()
    check_for_secrets(released | package)
    ours = student_package.build(package | page.package_files(), {})
    files = released | due_dates_file(course, lessons)

    out.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".draft-", dir=out) as folder:
        draft = Path(folder)
        jupyterlite.build(
            draft,
            files,
            first=f"{lessons[0].name}/{lessons[0].path.name}",
            config=_CONFIG,
            packages=FROM_PYODIDE,
            wheels=carried_wheels() | {ours.filename: ours.data},
            extensions=_WIDGET_EXTENSIONS,
            startup=page.STARTUP,
            pyodide=pyodide,
        )
        page.add_scripts(
            draft, files, f"{jupyterlite.WHEELS}/{ours.filename}", jupyterlite.pyodide_url(pyodide)
        )
        # Without this, GitHub Pages leaves out files whose names start with an underscore.
        (draft / ".nojekyll").touch()
        _move_into_place(draft, out)


def _check_target(course: Course, out: Path) -> None:
    if out.exists() and not out.is_dir():
        raise InputError(f"{out} is a file. Name a folder, such as: --out site")
    place = out.resolve()
    inside = any(place.is_relative_to(folder.resolve()) for folder in (course.source, course.release))
    if inside or course.root.resolve().is_relative_to(place):
        raise InputError(
            f"A site in {out} would be mixed with the course's own files, answers included. "
            "Name a folder of its own, such as: --out site"
        )


def _move_into_place(draft: Path, out: Path) -> None:
    manifest, names = out / MANIFEST, {path.name for path in draft.iterdir()}
    earlier = set(manifest.read_text("utf-8").splitlines()) if manifest.exists() else set()
    present = {path.name for path in out.iterdir()} - {".nojekyll"}
    if in_the_way := sorted(present & names - earlier):
        raise InputError(
            f"{out / in_the_way[0]} is not from an earlier site, so nothing was changed. "
            "Move it, or name another folder."
        )
    # Both lists at first, so that the next build can clear up if this one is cut short.
    save(manifest, "\n".join(sorted(earlier | names)))
    for name in present & earlier:
        if (out / name).is_dir():
            remove_tree(out / name)
        else:
            (out / name).unlink()
    for name in names:
        (draft / name).replace(out / name)
    save(manifest, "\n".join(sorted(names)))
