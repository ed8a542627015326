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
    """`now` is on show. `change` is what the last step did to the edge, and `message` tells that step.

    Clicks or keys on one cell, one after another, are one step: the plays on the way were not chosen.
    """

    def __init__(self, rules: Rules) -> None:
        self.ready = False  # until `open`
        self.now = Version(named_chart("basic"), rules)
        self.brush = NEXT
        self.change: float | None = None
        self.message = "Click a cell to change its play."
        self.earlier: list[Chart] = []
        # The cell that is being edited, and the chart before the first of those edits.
        self._editing: tuple[str, Version] | None = None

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
        self._move_to(Version(self.now.chart, rules), "The rules have changed.")
        same = self.now.chart == self.now.textbook.chart
        self.message += " Your chart is the textbook for them." if same else " Your chart stays as it was."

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
        before = self._editing[1] if self._editing and self._editing[0] == place else self.now
        first = before.chart.code(row, upcard)
        step = f"back to {MEANINGS[new]}" if new == first else f"{MEANINGS[first]} → {MEANINGS[new]}"
        self.replace_chart(self.now.chart.with_code(row, upcard, new), f"{name}: {step}.")
        self.change, self._editing = self.now.edge - before.edge, (place, before)

    def _move_to(self, version: Version, message: str) -> None:
        # The edge comes last: if its calculation is interrupted, the chart and the rules are still those chosen.
        before, self.now = self.now, version
        self.message, self.change, self._editing = message, None, None
        self.change = version.edge - before.edge
