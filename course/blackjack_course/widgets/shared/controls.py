"""Controls that several widgets need."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

import ipywidgets

from blackjack_course.game import Rules
from blackjack_course.widgets.shared.view import controls


def dropdown(
    description: str, options: Iterable[Any], value: Any, label: Callable[[Any], str] = str
) -> ipywidgets.Dropdown:
    labelled = [(label(option), option) for option in options]
    return ipywidgets.Dropdown(description=description, options=labelled, value=value)


def steps(
    description: str, options: Iterable[Any], value: Any, label: Callable[[Any], str] = str
) -> ipywidgets.SelectionSlider:
    """A slider that reports only where it is let go, since every stop costs a simulation."""
    labelled = [(label(option), option) for option in options]
    return ipywidgets.SelectionSlider(
        description=description, options=labelled, value=value, continuous_update=False
    )


def checkbox(description: str, value: bool) -> ipywidgets.Checkbox:
    return ipywidgets.Checkbox(value, description=description, indent=False)


def odds(payout: float) -> str:
    """A payout as a table prints it."""
    return {1.5: "3 to 2", 1.2: "6 to 5"}.get(payout, f"{payout:g} to 1")


class RuleControls:
    """A control for each rule that the exact engine knows."""

    def __init__(self, rules: Rules) -> None:
        self._start = rules
        self.inputs = {
            "decks": dropdown("Decks", sorted({1, 2, 4, 6, 8, rules.decks}), rules.decks),
            "payout": dropdown(
                "A natural pays", sorted({1.0, 1.2, 1.5, 2.0, rules.payout}), rules.payout, odds
            ),
            "max_hands": dropdown("Most hands", range(1, 5), rules.max_hands),
            "hit_soft_17": checkbox("Dealer hits soft 17", rules.hit_soft_17),
            "double_after_split": checkbox("Double after a split", rules.double_after_split),
            "surrender": checkbox("Surrender", rules.surrender),
        }
        self.box = controls(*self.inputs.values())

    @property
    def rules(self) -> Rules:
        return replace(self._start, **{name: control.value for name, control in self.inputs.items()})
