"""A wheel of `blackjack_course` alone, made from the installed package with no network and no build tool."""

import hashlib
import io
import zipfile
from collections.abc import Container, Mapping
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path
from tempfile import TemporaryDirectory

from wheel.wheelfile import WheelFile

import blackjack_course
from blackjack_course.errors import InputError
from blackjack_grader.model.lesson_files import files_under

PROJECT = "blackjack-teach"
PACKAGE = blackjack_course.__name__


@dataclass(frozen=True)
class Wheel:
    """`edition` is a digest of all that it holds."""

    filename: str
    edition: str
    data: bytes


def requirements() -> list[str]:
    lines = (Path(blackjack_course.__file__).parent / "requirements.txt").read_text("utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]


def oldest_python() -> str:
    return str(_project().metadata["Requires-Python"])


def _project() -> metadata.Distribution:
    try:
        return metadata.distribution(PROJECT)
    except metadata.PackageNotFoundError as error:
        raise InputError("The course is not installed. In its checkout, run: pip install -e .") from error


def package_files() -> dict[str, bytes]:
    folder = Path(blackjack_course.__file__).parent
    # An instructor's wheel brings every lesson with it, chosen or not.
    paths = (path for path in files_under(folder) if not path.is_relative_to(folder / "lessons"))
    return {path.relative_to(folder.parent).as_posix(): path.read_bytes() for path in paths}


def build(package: Mapping[str, bytes], lessons: Mapping[str, bytes]) -> Wheel:
    files = {**package, **{f"{PACKAGE}/lessons/{name}": data for name, data in lessons.items()}}
    needs = [f"Requires-Python: {oldest_python()}", *(f"Requires-Dist: {line}" for line in requirements())]
    script = _project().entry_points["blackjack"]
    # pip skips a wheel of the version that it has already, so other content must be another version.
    edition = hashlib.sha256(
        reproducible_zip(files, zipfile.ZIP_STORED) + _lines(*needs, script.value)
    ).hexdigest()[:8]
    # The letter keeps a digest of digits from being read as a number, and losing its leading zeros.
    version = f"{_project().version.partition('+')[0]}+h{edition}"
    info = f"{PACKAGE}-{version}.dist-info"
    files[f"{info}/METADATA"] = _lines(
        "Metadata-Version: 2.1",
        "Name: blackjack-course",
        f"Version: {version}",
        "Summary: What a student of the blackjack course installs",
        "Classifier: Private :: Do Not Upload",
        *needs,
    )
    files[f"{info}/entry_points.txt"] = _lines("[console_scripts]", f"{script.name} = {script.value}")
    return Wheel(f"{PACKAGE}-{version}-py3-none-any.whl", edition, as_wheel(f"{PACKAGE}-{version}", files))


def as_wheel(
    name_and_version: str, files: Mapping[str, bytes], compression: int = zipfile.ZIP_STORED
) -> bytes:
    """A wheel for any system, of files that include the METADATA."""
    info = f"{name_and_version}.dist-info"
    tags = _lines("Wheel-Version: 1.0", f"Generator: {PROJECT}", "Root-Is-Purelib: true", "Tag: py3-none-any")
    files = {**files, f"{info}/WHEEL": tags}
    with TemporaryDirectory() as folder:
        path = Path(folder, f"{name_and_version}-py3-none-any.whl")
        with WheelFile(path, "w", zipfile.ZIP_STORED) as wheel:
            for name in sorted(files):
                wheel.writestr(name, files[name])
        # WheelFile adds the RECORD, and stamps the hour on everything.
        with zipfile.ZipFile(path) as wheel:
            files[f"{info}/RECORD"] = wheel.read(f"{info}/RECORD")
    return reproducible_zip(files, compression)


def reproducible_zip(
    files: Mapping[str, bytes], compression: int, comment: bytes = b"", *, executable: Container[str] = ()
) -> bytes:
    """With no date, owner or system of its own, so that the same files give the same bytes."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.comment = comment
        for name in sorted(files):
            entry = zipfile.ZipInfo(name, date_time=(2020, 1, 1, 0, 0, 0))
            entry.create_system, entry.external_attr = 3, (0o100755 if name in executable else 0o100644) << 16
            archive.writestr(entry, files[name], compression)
    return buffer.getvalue()


def check_zip_target(out: Path, signature: bytes, kind: str, example: str) -> None:
    """Only an earlier zip of the same `kind` may be replaced. It ends with its comment, the `signature`."""
    if out.suffix.lower() != ".zip" or out.is_dir():
        raise InputError(f"{out} is not the name of a zip file. Name one, such as: --out {example}")
    if out.exists() and out.stat().st_size and not out.read_bytes().endswith(signature):
        raise InputError(f"{out} exists and is not {kind}, so it was left alone. Choose another name.")


def _lines(*lines: str) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode()
