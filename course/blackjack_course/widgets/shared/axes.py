"""Chooses an axis's range and ticks, and places values along it."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass


def plain_number(value: float) -> str:
    return f"{value:z,.10g}".replace("-", "−")


def percent_number(fraction: float) -> str:
    return plain_number(round(100 * fraction, 8)) + "%"


@dataclass(frozen=True)
class Axis:
    """`label` names the quantity and its unit. With `categories`, the values 0, 1, 2… stand for them."""

    label: str
    format: Callable[[float], str] = plain_number
    low: float | None = None
    high: float | None = None
    log: bool = False
    categories: Sequence[str] = ()


@dataclass(frozen=True)
class Scale:
    low: float
    high: float
    start: float
    end: float
    log: bool
    ticks: Sequence[tuple[float, str]]

    def __call__(self, value: float) -> float:
        """Where `value` falls on the page. Values beyond the range stop at its edge."""
        value = min(max(value, self.low), self.high)
        if self.log:
            share = math.log(value / self.low) / math.log(self.high / self.low)
        else:
            share = (value - self.low) / (self.high - self.low)
        return round(self.start + share * (self.end - self.start), 1)


def fit(axis: Axis, values: Iterable[float], start: float, end: float, most_ticks: int = 7) -> Scale:
    """A scale from `start` to `end` on the page that takes in `values` and ends on round numbers."""
    if axis.categories:
        return Scale(-0.5, len(axis.categories) - 0.5, start, end, False, list(enumerate(axis.categories)))
    usable = [value for value in values if math.isfinite(value) and (value > 0 or not axis.log)] or [1.0]
    low = min(usable) if axis.low is None else axis.low
    high = max(usable) if axis.high is None else axis.high
    if axis.log:
        first = math.floor(math.log10(low))
        last = max(math.ceil(math.log10(max(high, low))), first + 1)
        ticks = [10.0**power for power in range(first, last + 1)]
    else:
        ticks = _round_steps(low, high, most_ticks)
    low = ticks[0] if axis.low is None else axis.low
    high = ticks[-1] if axis.high is None or axis.high <= low else axis.high
    labelled = [(tick, axis.format(tick)) for tick in ticks if low <= tick <= high]
    return Scale(low, high, start, end, axis.log, labelled)


def _round_steps(low: float, high: float, most: int) -> list[float]:
    if high - low <= 1e-9 * max(abs(low), 1):
        high = low + (abs(low) / 10 if abs(low) > 1e-6 else 1)
    rough = (high - low) / most
    power = math.floor(math.log10(rough))
    step = next(size * 10.0**power for size in (1, 2, 5, 10) if size * 10.0**power >= rough * (1 - 1e-9))
    first, last = math.floor(low / step + 1e-9), math.ceil(high / step - 1e-9)
    return [round(count * step, 1 - power) for count in range(first, last + 1)]
