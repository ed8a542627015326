"""The pages of a PDF, of a picture, or of all such files in a folder, one at a time and in grey."""

import hashlib
import warnings
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import pypdfium2 as pdfium
from PIL import Image, ImageOps, ImageSequence

from blackjack_course.errors import InputError
from blackjack_grader.model.names import printable

LONGEST_SIDE = 1900
MOST_PAGES = 20_000
_NOT_SCANS = ("thumbs.db", "desktop.ini")


@dataclass(frozen=True)
class Page:
    """It has no `image` if the file cannot be opened. `is_bilevel` if the scanner kept only black and white."""

    source: str
    digest: str
    image: Image.Image | None
    is_bilevel: bool = False


def pages_in(path: Path) -> Iterator[Page]:
    """In a folder, a file that cannot be opened is one more page for a person to look at."""
    if not path.is_dir():
        yield from _pages_of(path, path.name)
        return
    files = [
        file for file in sorted(path.rglob("*")) if file.is_file() and file.name.lower() not in _NOT_SCANS
    ]
    files = [file for file in files if not any(part.startswith(".") for part in file.relative_to(path).parts)]
    _check_count(path, len(files))
    for file in files:
        name = file.relative_to(path).as_posix()
        try:
            yield from _pages_of(file, name)
        except InputError:
            with file.open("rb") as content:
                yield Page(printable(name), hashlib.file_digest(content, "sha256").hexdigest()[:20], None)


def _check_count(path: Path, count: int) -> None:
    if count > MOST_PAGES:
        raise InputError(f"{path} has more than {MOST_PAGES:,} pages. Give them in parts.")


def _pages_of(path: Path, name: str) -> Iterator[Page]:
    try:
        images = _rendered(path) if path.suffix.lower() == ".pdf" else _opened(path)
        for number, (image, is_bilevel) in enumerate(images, start=1):
            source = f"{name}, page {number}" if number > 1 or path.suffix.lower() == ".pdf" else name
            yield Page(printable(source), hashlib.sha256(image.tobytes()).hexdigest()[:20], image, is_bilevel)
    except InputError:
        raise
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise InputError(f"{path} has too many pixels. Scan at 300 dpi or less.") from None
    except (pdfium.PdfiumError, OSError, ValueError, SyntaxError):
        raise InputError(f"{path} cannot be opened: it is damaged, has a password, or is no scan.") from None


def _rendered(path: Path) -> Iterator[tuple[Image.Image, bool]]:
    with closing(pdfium.PdfDocument(path)) as document:
        count = len(document)
    _check_count(path, count)
    # PDFium keeps every picture that it has read until the document is closed.
    for first in range(0, count, 20):
        with closing(pdfium.PdfDocument(path)) as document:
            for index in range(first, min(first + 20, count)):
                with closing(document[index]) as page:
                    pictures = page.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE])
                    is_bilevel = {one.get_metadata().bits_per_pixel for one in pictures} == {1}
                    bitmap = page.render(LONGEST_SIDE / max(page.get_size()), grayscale=True)
                    yield bitmap.to_pil().convert("L"), is_bilevel


def _opened(path: Path) -> Iterator[tuple[Image.Image, bool]]:
    with warnings.catch_warnings(action="error", category=Image.DecompressionBombWarning):
        file = Image.open(path)
    with file:
        # The further pictures in a phone's JPEG are previews of the first.
        for frame in ImageSequence.Iterator(file) if file.format == "TIFF" else [file]:
            frame.draft("L", (LONGEST_SIDE, LONGEST_SIDE))
            image = _grey(ImageOps.exif_transpose(frame))
            is_bilevel = image.getcolors(2) is not None
            image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
            yield image, is_bilevel


def _grey(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):
        return image.convert("I").point(lambda value: value * (1 / 257)).convert("L")
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return image.convert("L")
