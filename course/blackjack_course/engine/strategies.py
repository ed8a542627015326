"""Every way of giving a strategy, turned into a chart and its exact edge."""

import os
from collections.abc import Callable
from difflib import get_close_matches

from blackjack_course.errors import InputError
from blackjack_course.game.chart import TOTAL_ROWS, Chart, pair_rules
from blackjack_course.game.chart_file import read_chart
from blackjack_course.game.named import NAMES, named_chart
from blackjack_course.game.rules import DEFAULT_RULES, Rules, check_rules

Strategy = str | os.PathLike[str] | Chart | Callable[..., object]

_ALL_NAMES = (*NAMES, "textbook", "optimal")


def as_chart(strategy: Strategy, rules: Rules = DEFAULT_RULES, *, split: bool = False) -> Chart:
    """The chart of a name, a chart file or a function.

    `split` adds the usual pair rules to a strategy that has none of its own.
    """
    check_rules(rules)
    chart = _chart(strategy, rules)
    totals, pairs = chart.codes[: len(TOTAL_ROWS)], chart.codes[len(TOTAL_ROWS) :]
    return Chart(totals + pair_rules(True)) if split and pairs == pair_rules(False) else chart


def strategy_name(strategy: object) -> str | None:
    """The named strategy that this is, however it is capitalised, or None."""
    name = strategy.strip().lower() if isinstance(strategy, str) else None
    return name if name in _ALL_NAMES else None


def _chart(strategy: Strategy, rules: Rules) -> Chart:
    if isinstance(strategy, Chart):
        return strategy
    name = strategy_name(strategy)
    if name == "optimal":
        raise InputError(
            "optimal looks at the very cards held, so it has an exact edge but no chart to play or "
            "simulate: use textbook."
        )
    if name == "textbook":
        from blackjack_course.engine.exact.textbook import textbook

        return textbook(rules)
    if name:
        return named_chart(name)
    if isinstance(strategy, str) and not os.path.exists(strategy) and not os.path.splitext(strategy)[1]:
        close = get_close_matches(strategy.lower()[:40], _ALL_NAMES, n=1)
        fix = f"did you mean {close[0]}?" if close else f"give {', '.join(_ALL_NAMES)} or a chart file."
        raise InputError(f"No strategy or file is called {strategy!r:.60}: {fix}")
    if isinstance(strategy, str | os.PathLike):
        return read_chart(strategy)
    if callable(strategy):
        return Chart.from_function(strategy)
    raise InputError(
        f"A {type(strategy).__name__} is not a strategy: give a name, a Chart, a chart file or a function."
    )


def house_edge(strategy: Strategy, rules: Rules = DEFAULT_RULES, *, split: bool = False) -> float:
    """The player's exact mean loss per round, in initial bets.

    The round is dealt from a full shoe, whatever `rules.penetration` says: simulate to see a cut card's effect.
    """
    # Imported here, so that reading a chart does not wait for NumPy.
    from blackjack_course.engine.exact.edge import edge_from_shoe
    from blackjack_course.engine.exact.hands import full_shoe

    check_rules(rules)
    chart = None if strategy_name(strategy) == "optimal" else as_chart(strategy, rules, split=split)
    return edge_from_shoe(chart, rules, full_shoe(rules.decks))
