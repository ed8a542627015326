"""A chart being edited: each change, its effect on the exact edge, and the way back."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

from blackjack_course import engine
from blackjack_course.game import ROWS, UPCARDS, Chart, Rules, named_chart
from blackjack_course.game.chart import PAIR_CODES, PAIR_ROWS, TOTAL_CODES
from blackjack_course.widgets.shared.wording import upcard_name

MEANINGS = {
    "H": "Hit",
    "S": "Stand",
    "Dh": "Double, else hit",
    "Ds": "Double, else stand",
    "P": "Split",
    "-": "Play the total",
    "Rh": "Surrender, else hit",
    "Rs": "Surrender, else stand",
    "Rp": "Surrender, else split",
    "Ph": "Split if doubles follow",
}
# A key that stands for several codes goes through them in turn.
KEYS = {"h": ("H",), "s": ("S",), "d": ("Dh", "Ds"), "p": ("P",), "-": ("-",), "r": ("Rh", "Rs", "Rp")}
NEXT = "next"
PLACES = {f"{row} against {upcard_name(upcard)}": (row, upcard) for row in ROWS for upcard in UPCARDS}


@dataclass(frozen=True)
class Version:
    chart: Chart
    rules: Rules

    @cached_property
    def edge(self) -> float:
        return engine.house_edge(self.chart, self.rules)

    @property
    def textbook(self) -> "Version":
        return _textbook(self.rules)


@lru_cache(maxsize=16)
def _textbook(rules: Rules) -> Version:
    return Version(engine.textbook(rules), rules)


class Editor:
    """`now` is on show. `change` is what the last step did to the edge, and `message` tells that step."""

    def __init__(self, rules: Rules) -> None:
        self.ready = False  # until `open`, so that the widget can appear before the engine starts
        self.now = Version(named_chart("basic"), rules)
        self.brush = NEXT
        self.change: float | None = None
        self.message = "Click a cell, or move with the arrow keys and type H, S, D or P."
        self.earlier: list[Chart] = []

    def open(self, chart: Chart) -> None:
        self.now, self.ready = Version(chart, self.now.rules), True

    def palette(self) -> list[str]:
        """The codes that matter under these rules, and any others that the chart holds."""
        used = {code for codes in self.now.chart.codes for code in codes}
        idle = {"Ph"} if self.now.rules.surrender else {"Ph", "Rh", "Rs", "Rp"}
        return [code for code in MEANINGS if code in used or code not in idle or code == self.brush]

    def differences(self) -> set[tuple[str, int]]:
        return set(self.now.chart.differences(self.now.textbook.chart))

    def choose_brush(self, code: str) -> None:
        self.brush = code

    def click(self, place: str) -> None:
        if self.brush != NEXT:
            self._step(place, (self.brush,))
        elif PLACES[place][0] in PAIR_ROWS:
            self._step(place, ("P", "-"))
        else:
            self._step(place, TOTAL_CODES if self.now.rules.surrender else ("H", "S", "Dh", "Ds"))

    def type_key(self, key: str, place: str) -> None:
        self._step(place, KEYS[key])

    def replace_chart(self, chart: Chart, message: str) -> None:
        if chart != self.now.chart:
            self.earlier.append(self.now.chart)
        self._move_to(Version(chart, self.now.rules), message)

    def start_from(self, name: str) -> None:
        self.replace_chart(engine.as_chart(name, self.now.rules), f"This is the {name} chart.")

    def undo(self) -> None:
        self._move_to(Version(self.earlier.pop(), self.now.rules), "The last edit is undone.")

    def set_rules(self, rules: Rules) -> None:
        same = self.now.chart == _textbook(rules).chart
        news = "is the textbook for them" if same else "stays as it was"
        self._move_to(Version(self.now.chart, rules), f"The rules have changed. Your chart {news}.")

    def _step(self, place: str, codes: tuple[str, ...]) -> None:
        """Give the cell the next of `codes` that its row may hold."""
        row, upcard = PLACES[place]
        allowed = [code for code in codes if code in (PAIR_CODES if row in PAIR_ROWS else TOTAL_CODES)]
        if not allowed:
            self.message = f"“{MEANINGS[codes[0]]}” is only for the rows of pairs."
            return
        old = self.now.chart.code(row, upcard)
        new = allowed[(allowed.index(old) + 1) % len(allowed)] if old in allowed else allowed[0]
        name = place[0].upper() + place[1:]
        if new == old:
            self.message = f"{name} already says “{MEANINGS[old]}”."
            return
        chart = self.now.chart.with_code(row, upcard, new)
        self.replace_chart(chart, f"{name}: {MEANINGS[old]} → {MEANINGS[new]}.")

    def _move_to(self, version: Version, message: str) -> None:
        self.change = version.edge - self.now.edge
        self.now, self.message = version, message
