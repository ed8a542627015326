"""Finds the codes on a page, and from their corners lays the sheet straight."""

from collections.abc import Iterator, Mapping

import numpy as np
import zxingcpp
from PIL import Image, ImageFilter, ImageOps

from blackjack_grader.exams import layout

# Pixels to a point, in a sheet that has been laid straight.
SCALE = 2
Corners = list[tuple[float, float]]


def find_codes(image: Image.Image) -> dict[str, Corners]:
    """The corners of each code, clockwise from its own top left, by its text."""
    found: dict[str, Corners] = {}
    only_qr = zxingcpp.BarcodeFormats(zxingcpp.BarcodeFormat.QRCode)
    for version in _versions(image):
        scale = image.width / version.width
        for code in zxingcpp.read_barcodes(version, formats=only_qr, try_invert=False):
            at = code.position
            points = (at.top_left, at.top_right, at.bottom_right, at.bottom_left)
            found.setdefault(code.text, [(point.x * scale, point.y * scale) for point in points])
        if len(found) >= 3 or list(found) == [layout.OTHER_PAGE]:
            break
    return found


def _versions(image: Image.Image) -> Iterator[Image.Image]:
    """As it is, and then with the remedies for a blurred, a grainy and a small scan."""
    yield image
    image = ImageOps.autocontrast(image)
    yield image.filter(ImageFilter.UnsharpMask(3, 200, 0))
    yield image.filter(ImageFilter.GaussianBlur(1))
    yield ImageOps.scale(image, 2).filter(ImageFilter.UnsharpMask(4, 200, 0))


def straighten(image: Image.Image, codes: Mapping[int, Corners]) -> Image.Image:
    """`codes` go by the corner of the sheet. Three show the perspective of a photograph; two do not."""
    equations, wanted = [], []
    for corner, seen in codes.items():
        left, top = layout.CORNERS[corner]
        for (across, down), (u, v) in zip(((0, 0), (1, 0), (1, 1), (0, 1)), seen, strict=True):
            x, y = (left + across * layout.CODE_SIZE) * SCALE, (top + down * layout.CODE_SIZE) * SCALE
            equations += [(x, y, 1, 0, 0, 0, -u * x, -u * y), (0, 0, 0, x, y, 1, -v * x, -v * y)]
            wanted += [u, v]
    unknowns = 8 if len(codes) > 2 else 6
    solution = np.linalg.lstsq(np.array(equations, float)[:, :unknowns], np.array(wanted, float))[0]
    method = Image.Transform.PERSPECTIVE if unknowns == 8 else Image.Transform.AFFINE
    size = (layout.WIDTH * SCALE, layout.HEIGHT * SCALE)
    return image.transform(size, method, solution.tolist(), Image.Resampling.BILINEAR, fillcolor=255)
