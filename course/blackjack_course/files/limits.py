"""How large a table may be, and how one is refused."""

from pathlib import Path

from blackjack_course.errors import InputError

MAX_BYTES = 20_000_000
MAX_UNPACKED_BYTES = 50_000_000
MAX_ROWS = 100_000
MAX_COLUMNS = 2_000
MAX_CELLS = 2_000_000
SAVE_AGAIN = "save it as CSV or as an Excel workbook (.xlsx)"


def too_large(path: Path, limit: str) -> InputError:
    return InputError(f"{path} is past the limit of {limit}: save only the table that is needed.")
