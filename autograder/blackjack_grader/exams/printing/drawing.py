"""Fonts, text and QR codes, for every kind of page."""

import re
import unicodedata
from functools import cache
from pathlib import Path
from xml.sax.saxutils import escape

import matplotlib
import numpy as np
import zxingcpp
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

PLAIN, BOLD, MONO = "DejaVuSans", "DejaVuSans-Bold", "DejaVuSansMono"
# Characters of code in a sentence. This many fit on a line of large print.
LONGEST_UNBROKEN = 40
# Matplotlib brings these fonts to every system, and they have the suits and most alphabets.
for _name in (PLAIN, BOLD, MONO):
    pdfmetrics.registerFont(TTFont(_name, Path(matplotlib.get_data_path(), "fonts", "ttf", f"{_name}.ttf")))


@cache
def _can_print(char: str, font: str) -> bool:
    # ReportLab would set a right-to-left script backwards.
    is_left_to_right = unicodedata.bidirectional(char) not in ("R", "AL")
    return char == "\n" or (is_left_to_right and ord(char) in pdfmetrics.getFont(font).face.charToGlyph)


def escape_missing_glyphs(text: str, font: str = PLAIN) -> str:
    """A character that the font lacks is spelled as Python spells it, so that two of them can be told apart."""
    return "".join(char if _can_print(char, font) else ascii(char)[1:-1] for char in text)


def markup(text: str) -> str:
    """For a Paragraph. What stands between backticks is set as code, with every space kept."""
    parts = re.split(r"`([^`]+)`", text)
    for at, part in enumerate(parts):
        if at % 2:
            unbroken = " " if len(part) <= LONGEST_UNBROKEN else r"(?<![^ \n]) "
            code = re.sub(unbroken, "&nbsp;", escape(escape_missing_glyphs(part, MONO)))
            parts[at] = f'<font name="{MONO}">{code}</font>'
        else:
            parts[at] = escape(escape_missing_glyphs(part))
    return "".join(parts).replace("\n", "<br/>")


def draw_line(canvas: Canvas, x: float, y: float, text: str, font: str, size: float, room: float) -> None:
    """One line, made smaller if it would not fit."""
    text = escape_missing_glyphs(text, font)
    canvas.setFont(font, min(size, size * room / max(1, pdfmetrics.stringWidth(text, font, size))))
    canvas.drawString(x, y, text)


def draw_code(canvas: Canvas, x: float, y: float, size: float, text: str) -> None:
    """A QR code with its top left corner here. It is one path, so that no seams show between its squares."""
    code = zxingcpp.create_barcode(text, zxingcpp.BarcodeFormat.QRCode, ec_level="Q")
    modules = np.asarray(code.to_image(add_quiet_zones=False))
    canvas.saveState()
    canvas.transform(size / len(modules), 0, 0, -size / len(modules), x, y)
    canvas.addLiteral(
        " ".join(f"{column} {row} 1 1 re" for row, column in np.argwhere(modules == 0).tolist()) + " f"
    )
    canvas.restoreState()
