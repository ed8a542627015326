"""Which of a student's strategies can be compared, and why the others cannot."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from blackjack_course.engine.comparison import STRATEGIES
from blackjack_course.engine.strategies import Strategy
from blackjack_course.errors import InputError
from blackjack_course.game import Chart, named_chart
from blackjack_course.game.named import NAMES
from blackjack_course.widgets.shared.strategy import chart_of_strategy
from blackjack_course.widgets.shared.student import Notice, StudentCodeError, notice_for
from blackjack_course.widgets.shared.wording import upcard_name

MOST_STRATEGIES = 6  # a chart has this many colours and markers


@dataclass(frozen=True)
class Lineup:
    strategies: dict[str, Strategy]
    notices: list[Notice]


def labelled(strategies: object) -> dict[str, Any]:
    if strategies is None:
        return {name: name for name in STRATEGIES}
    if not isinstance(strategies, Mapping) or not strategies:
        raise InputError('Give the strategies as a dict of label to function, such as {"mine": my_strategy}.')
    if len(strategies) > MOST_STRATEGIES:
        raise InputError(
            f"{len(strategies)} strategies are too many for one chart: give {MOST_STRATEGIES} or fewer."
        )
    return {str(label).strip() or "unnamed": strategy for label, strategy in strategies.items()}


def line_up(given: Mapping[str, Any]) -> Lineup:
    """Every strategy that works, and a notice for each that does not. If none does, the course's own."""
    strategies: dict[str, Strategy] = {}
    notices = []
    for label, strategy in given.items():
        try:
            strategies[label] = chart = chart_of_strategy(strategy)
        except (StudentCodeError, InputError) as error:
            notice = notice_for(error)
            named = label in notice.headline.replace("(", " ").replace(".", " ").split()
            notices.append(notice if named else replace(notice, headline=f"{label}: {notice.headline}"))
            continue
        if label in NAMES and callable(strategy) and isinstance(chart, Chart):
            notices += _unlike_its_name(label, chart)
    if not strategies:
        strategies = {f"course's {name}": name for name in STRATEGIES}
        notices.append(Notice("info", "Until one of yours works, here are the course's own three."))
    return Lineup(strategies, notices)


def _unlike_its_name(name: str, chart: Chart) -> list[Notice]:
    """A mistake in the function would otherwise look like a finding about the strategy."""
    return [
        Notice(
            "info",
            f"Your {name} differs from the course's, first with {row} against {upcard_name(upcard)}.",
            hint="The figures here are for your function, as you wrote it.",
        )
        for row, upcard in chart.differences(named_chart(name))[:1]
    ]
