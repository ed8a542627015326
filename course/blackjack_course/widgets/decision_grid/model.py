"""A strategy function's answer in every cell of the chart, and what its mistakes cost."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from blackjack_course.game import UPCARDS, Chart, named_chart
from blackjack_course.game.chart import CHOICES, TOTAL_ROWS, pair_rules
from blackjack_course.game.named import NAMES
from blackjack_course.widgets.shared.jobs import Job
from blackjack_course.widgets.shared.strategy import HARD, SOFT, StudentStrategy
from blackjack_course.widgets.shared.student import Notice, StudentCodeError
from blackjack_course.widgets.shared.wording import upcard_name

# Each mistake's own price takes one more exact calculation. Past this many, they are priced when chosen.
MOST_PRICED_AT_ONCE = 12


class Place(NamedTuple):
    total: int
    upcard: int
    soft: bool


@dataclass(frozen=True)
class Cell:
    place: Place
    intended: str
    play: str | None = None
    notice: Notice | None = None

    @property
    def differs(self) -> bool:
        return self.play not in (None, self.intended)

    @property
    def name(self) -> str:
        total, upcard, soft = self.place
        return f"{'soft ' * soft}{total} against {upcard_name(upcard)}"


def _intended_chart(intended: Any) -> Chart:
    if isinstance(intended, str) and intended in NAMES:
        return named_chart(intended)
    from blackjack_course.engine import as_chart

    # A function cannot split, so it is measured against a chart that does not.
    return Chart(as_chart(intended).codes[: len(TOTAL_ROWS)] + pair_rules(False))


def _row(place: Place) -> str:
    return f"{'soft' if place.soft else 'hard'} {place.total}"


def _play(chart: Chart, place: Place) -> str:
    return "Stand" if place.total == 21 else CHOICES[chart.code(_row(place), place.upcard)][0]


class Grid:
    """`edges` is None until `price` has run, and then holds the function's house edge and the intended one."""

    def __init__(self, strategy: Any, intended: Any) -> None:
        self.intended_name = intended if isinstance(intended, str) else "the intended strategy"
        self._intended = _intended_chart(intended)
        self.student = StudentStrategy(strategy)
        self.shows_soft = self.student.takes_soft or any(
            _play(self._intended, Place(total, upcard, True))
            != _play(self._intended, Place(total, upcard, False))
            for total in SOFT
            for upcard in UPCARDS
        )
        places = [Place(total, upcard, False) for total in HARD for upcard in UPCARDS]
        places += [Place(total, upcard, True) for total in SOFT for upcard in UPCARDS if self.shows_soft]
        self._stuck: Notice | None = None
        self.cells = {place: self._ask(place) for place in places}
        self.mistakes = [cell for cell in self.cells.values() if cell.differs]
        self.unanswered = [cell for cell in self.cells.values() if cell.play is None]
        self.changeable = None if self.unanswered else self._changeable()
        self.chosen: Cell | None = None
        self.edges: tuple[float, float] | None = None
        self.prices: dict[Place, float] = {}

    def _ask(self, place: Place) -> Cell:
        cell = Cell(place, _play(self._intended, place))
        if self._stuck:
            return replace(cell, notice=self._stuck)
        try:
            return replace(cell, play=self.student.play(*place))
        except StudentCodeError as error:
            # One wait for an endless loop is enough.
            self._stuck = error.notice if self.student.stuck else None
            return replace(cell, notice=error.notice)

    def _changeable(self) -> Notice | None:
        """A function that does not always give one answer has no chart, and so no exact cost."""
        try:
            self.student.require_one_answer(list(self.cells))
        except StudentCodeError as error:
            return error.notice
        return None

    def choose(self, index: str) -> None:
        self.chosen = list(self.cells.values())[int(index)]
        if self.edges and self.chosen.differs:
            self._price_one(self.chosen)

    def price(
        self,
    ) -> Job[None]:
        self.edges = self._edge(self.mistakes), self._edge([])
        cells = self.mistakes if len(self.mistakes) <= MOST_PRICED_AT_ONCE else []
        for done, cell in enumerate(cells, 1):
            self._price_one(cell)
            yield done, len(cells)
        if self.chosen and self.chosen.differs:
            self._price_one(self.chosen)

    def by_cost(self) -> list[tuple[Cell, float]]:
        priced = [(self.cells[place], price) for place, price in self.prices.items()]
        return sorted(priced, key=lambda pair: -pair[1])

    def _price_one(self, cell: Cell) -> None:
        if self.edges and cell.place not in self.prices:
            self.prices[cell.place] = self._edge([cell]) - self.edges[1]

    def _edge(self, mistakes: list[Cell]) -> float:
        """The exact house edge of the intended strategy, with these mistakes made."""
        from blackjack_course.engine import house_edge

        plays = {cell.place: cell.play for cell in mistakes}

        def strategy(total: int, upcard: int, soft: bool) -> str:
            # A function that sees only the total makes its mistake on soft hands too.
            play = plays.get(Place(total, upcard, soft and self.shows_soft))
            return play or self._intended.code(_row(Place(total, upcard, soft)), upcard)

        return house_edge(Chart.from_function(strategy))
