"""Exact figures and fast simulation. A name loads its module, and NumPy or Numba, when first used."""
# ruff: noqa: F401

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from blackjack_course.engine.bankrolls import Bankrolls, simulate_bankrolls
    from blackjack_course.engine.comparison import compare
    from blackjack_course.engine.counting import CountEdge, edge_by_true_count
    from blackjack_course.engine.exact.dealer import DealerOdds, dealer_odds
    from blackjack_course.engine.exact.plays import play_values
    from blackjack_course.engine.exact.textbook import textbook
    from blackjack_course.engine.simulation import Simulation, simulate
    from blackjack_course.engine.strategies import as_chart, house_edge

_MODULES = {
    "Bankrolls": "bankrolls",
    "CountEdge": "counting",
    "DealerOdds": "exact.dealer",
    "Simulation": "simulation",
    "as_chart": "strategies",
    "compare": "comparison",
    "dealer_odds": "exact.dealer",
    "edge_by_true_count": "counting",
    "house_edge": "strategies",
    "play_values": "exact.plays",
    "simulate": "simulation",
    "simulate_bankrolls": "bankrolls",
    "textbook": "exact.textbook",
}
__all__ = list(_MODULES)

if not TYPE_CHECKING:  # A type checker that saw this would accept any misspelt name.

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
