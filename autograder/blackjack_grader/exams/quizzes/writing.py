"""Writes pools of questions as a QTI 1.2 package, in the form that Canvas exports, and as Moodle XML."""

import hashlib
import io
import zipfile
from collections.abc import Sequence
from pathlib import Path

from blackjack_course.checks.notebook.markup import with_code
from blackjack_course.files.saving import save
from blackjack_course.files.templates import Templates
from blackjack_grader.exams.questions import Question

Pools = Sequence[Sequence[Question]]


def write_qti(name: str, pools: Pools, folder: Path) -> Path:
    """A quiz that picks one version from each pool."""
    # Canvas replaces whatever it has imported before under the same identifier.
    quiz = f"quiz_{_digest(repr((name, pools)))}"
    pictures = {_picture_name(each): each.picture_png for pool in pools for each in pool if each.picture}
    files: dict[str, str | bytes] = {
        "imsmanifest.xml": _render("qti_manifest.xml", quiz=quiz, pictures=pictures),
        f"{quiz}.xml": _render("qti.xml", quiz=quiz, name=name, pools=pools),
    }
    with zipfile.ZipFile(package := io.BytesIO(), "w") as archive:
        for path, content in (files | pictures).items():
            archive.writestr(zipfile.ZipInfo(path), content, zipfile.ZIP_DEFLATED)
    return save(folder / f"{name}-qti.zip", package.getvalue())


def write_moodle(name: str, pools: Pools, folder: Path) -> Path:
    """A category for each pool. The format has no quizzes, so the instructor adds a random question from each."""
    return save(folder / f"{name}-moodle.xml", _render("moodle.xml", name=name, pools=pools))


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def _picture_name(question: Question) -> str:
    return f"chart_{_digest(question.picture)}.png"


_render = Templates(
    Path(__file__).with_name("templates"),
    filters={"with_code": with_code, "picture_name": _picture_name},
    strict=True,
).render
