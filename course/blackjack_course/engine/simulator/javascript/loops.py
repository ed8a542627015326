"""The functions of the compiled `loops`, with the same arguments, played by `loops.js`."""

from importlib.resources import files
from math import prod
from typing import Any

import numpy as np
from pyodide.code import run_js
from pyodide.ffi import to_js

from blackjack_course.engine.simulator import table as table_module
from blackjack_course.engine.simulator.automaton import Automata
from blackjack_course.engine.simulator.hands import ACE, AFTER
from blackjack_course.engine.simulator.table import TABLE, TALLIES

_ARRAY_TYPES = {
    "uint8": "Uint8Array",
    "int8": "Int8Array",
    "int32": "Int32Array",
    "uint64": "BigUint64Array",
    "float64": "Float64Array",
}


def _narrowed(dtype: np.dtype) -> Any:
    """JavaScript is slow with 64-bit integers, and a block's counts fit in 32 bits."""
    return np.int32 if dtype == np.int64 else dtype


def _load_loops(table: np.dtype) -> Any:
    constants = {name: value for name, value in vars(table_module).items() if isinstance(value, int)}
    constants |= {"ACE": ACE, "HANDS": AFTER.shape[0], "WIDTH": AFTER.shape[1]}
    layout = [
        (name, _ARRAY_TYPES[field.base.name], offset, prod(field.shape))
        for name, (field, offset, *_) in (table.fields or {}).items()
    ]
    make_loops = run_js((files(__package__) / "loops.js").read_text("utf-8"))
    return make_loops(to_js(list(constants.items())), table.itemsize, to_js(layout))


_TABLE = np.dtype(
    [(name, _narrowed(TABLE[name].base), TABLE[name].shape) for name in TABLE.names or ()], align=True
)
_LOOPS = _load_loops(_TABLE)


def play_bankrolls(
    table: Any,
    automata: Automata,
    rounds: int,
    finals: np.ndarray,
    paths: np.ndarray,
    path_rounds: np.ndarray,
) -> None:
    _call(_LOOPS.playBankrolls, table, [rounds, path_rounds], results=[finals, paths])


def play_rounds(table: Any, automata: Automata, rounds: int) -> None:
    play_bankrolls(table, automata, rounds, np.zeros(1), np.zeros((0, 0)), np.zeros(0, np.int64))


def play_openings(table: Any, openings: np.ndarray, repeats: np.ndarray) -> None:
    _call(_LOOPS.playOpenings, table, [openings, repeats], results=[])


def run_automaton(table: Any, moves: np.ndarray, first_ending: int, rounds: int, visits: np.ndarray) -> None:
    _call(_LOOPS.runAutomaton, table, [moves, first_ending, rounds], results=[visits])


def _call(loop: Any, table: Any, arguments: list[Any], results: list[np.ndarray]) -> None:
    """JavaScript works on copies, so the tallies, the generator's state and `results` are copied back."""
    narrow = np.array([table]).astype(_TABLE)
    _LOOPS.table.assign(narrow.view(np.uint8))
    copies = [_to_javascript(result) for result in results]
    loop(*map(_to_javascript, arguments), *copies)
    _LOOPS.table.assign_to(narrow.view(np.uint8))
    for name in ("random", *TALLIES):
        table[name] = narrow[name][0]
    for result, copy in zip(results, copies, strict=True):
        result[...] = np.reshape(copy.to_memoryview(), result.shape)


def _to_javascript(value: int | np.ndarray) -> Any:
    return value if isinstance(value, int) else to_js(value.astype(_narrowed(value.dtype)).ravel())
