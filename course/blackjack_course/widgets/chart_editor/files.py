"""Saves and loads the editor's chart. A file that is already there is replaced only on a second request."""

import os
from itertools import count
from pathlib import Path

from blackjack_course.errors import InputError
from blackjack_course.game import Chart, read_chart, write_chart
from blackjack_course.widgets.shared.student import Notice


def chart_path(name: str) -> Path:
    """What was typed, or pasted with its quotation marks. A name with no ending is a CSV file."""
    name = os.path.expanduser(name.strip().strip("\"'"))
    if os.path.basename(name) in ("", ".", "..") or "\0" in name:
        raise InputError("The file has no name: type one, such as my_chart.csv.")
    return Path(name if os.path.splitext(name)[1] else f"{name}.csv")


class ChartFiles:
    """`existing_file` is the file that the last save would have replaced, while that question is open."""

    def __init__(self) -> None:
        self.existing_file: Path | None = None
        self._last: tuple[str, Path, Chart] | None = None

    def save(self, chart: Chart, name: str) -> None:
        self.existing_file = self._last = None
        path = chart_path(name)
        if path.suffix.lower() not in (".csv", ".xlsx"):
            raise InputError(f"A chart cannot be saved as {path.name}: end its name with .csv or .xlsx.")
        if os.path.lexists(path):
            self.existing_file = path
        else:
            self._write(chart, path)

    def replace(self, chart: Chart) -> None:
        self._write(chart, self._file_to_replace())

    def keep_both(self, chart: Chart) -> Path:
        """Save under the first numbered name that is free, and return that."""
        taken = self._file_to_replace()
        names = (taken.with_stem(f"{taken.stem}-{number}") for number in count(2))
        path = next(name for name in names if not os.path.lexists(name))
        self._write(chart, path)
        return path

    def cancel(self) -> None:
        self.existing_file = None

    def load(self, name: str) -> Chart:
        self.existing_file = self._last = None
        path = chart_path(name)
        chart = read_chart(path)
        self._last = "Loaded", path, chart
        return chart

    def notice(self, current: Chart) -> Notice | None:
        if self.existing_file:
            return Notice("info", f"{self.existing_file} already exists, so nothing is saved yet.")
        if not self._last:
            return None
        verb, path, chart = self._last
        if chart != current:
            return Notice("info", f"Your chart now differs from {path}.", hint="Save it to keep it.")
        hints = {
            "Saved": "It holds the chart, but not the rules.",
            "Loaded": "Undo brings back any earlier chart.",
        }
        return Notice("passed", f"{verb} {path}.", hint=hints[verb])

    def _file_to_replace(self) -> Path:
        if not self.existing_file:
            raise InputError("No file is waiting to be replaced: press Save first.")
        return self.existing_file

    def _write(self, chart: Chart, path: Path) -> None:
        write_chart(chart, path)
        self.existing_file, self._last = None, ("Saved", path, chart)
