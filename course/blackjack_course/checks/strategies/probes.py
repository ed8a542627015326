"""Probes for lesson 06. Tables travel as lists of rows."""

import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import chdir
from pathlib import Path
from typing import Any

from blackjack_course import toolbox
from blackjack_course.checks.authoring.chance import seeded
from blackjack_course.checks.authoring.stand_ins import patch_globals, stands_on
from blackjack_course.checks.running.calls import replaced
from blackjack_course.checks.running.figures import drawn

COUNTS = ["wins", "losses", "ties", "naturals"]
COLUMNS = ["strategy", "decks", "rounds", *COUNTS, "house_edge"]
CSV_NAME = "results_of_the_check.csv"
Rows = list[list[Any]]


def simulation(answer: Callable[..., Any], lowest: int, decks: int, rounds: int) -> dict[str, Any]:
    """The answer's counts for a player who stands on `lowest`, and what play_one did meanwhile."""
    deal, play, choose = toolbox._deal, toolbox._play, stands_on(lowest)
    results: Counter[float] = Counter()
    shoes: set[int] = set()
    hands: set[tuple[int, int]] = set()

    def noted_deal(size: int, chance: Callable[[], float]) -> Iterator[str]:
        shoes.add(size)
        return deal(size, chance)

    def noted_play(player: toolbox.Strategy, cards: Iterator[str]) -> float:
        result = play(player, cards)
        results[result] += 1
        return result

    def strategy(total: int, upcard: int) -> str:
        hands.add((total, upcard))
        return choose(total, upcard)

    with seeded(rounds), replaced(toolbox, "_deal", noted_deal), replaced(toolbox, "_play", noted_play):
        counts = answer(strategy, decks, rounds)
    return {"counts": counts, "results": results, "shoes": shoes, "hands": len(hands)}


def twice(answer: Callable[..., Any], counts: dict[str, int]) -> list[Any]:
    """Other cases report a crash of the first call, and it must not cost a penalty as well."""
    try:
        first = answer(counts)
    except NotImplementedError:
        raise
    except Exception:
        return [None, None]
    return [first, answer(counts)]


def tabulated(answer: Callable[..., Any], rows: Rows) -> dict[str, Any]:
    """The answer's table, when simulate and house_edge report the figures of `rows`."""
    import pandas as pd

    strategies = {row[0]: stands_on(17) for row in rows}
    names = {strategy: name for name, strategy in strategies.items()}
    counts_for = {(row[0], row[1]): dict(zip(COUNTS, row[3:7], strict=True)) for row in rows}
    edges = {tuple(row[3:7]): row[7] for row in rows}
    calls = []

    def simulate(strategy: Any, decks: int, rounds: int) -> dict[str, int]:
        if strategy not in names:
            raise TypeError(
                f"simulate was given {strategy!r:.40}, which is not one of the strategy functions"
            )
        if (names[strategy], decks) not in counts_for:
            raise ValueError(f"simulate was given {decks!r:.40} decks, which is not one of the deck counts")
        calls.append(rounds)
        return dict(counts_for[names[strategy], decks])

    def house_edge(counts: Any) -> float:
        return edges[tuple(counts[key] for key in COUNTS)]

    with patch_globals(answer, simulate=simulate, house_edge=house_edge):
        table = answer(dict(strategies), list(dict.fromkeys(row[1] for row in rows)), rows[0][2])
    if isinstance(table, pd.DataFrame):
        return _contents(table) | {"calls": calls}
    kind = {"kind": type(table).__name__}
    if isinstance(table, list) and all(isinstance(row, dict) for row in table):
        return kind | _contents(pd.DataFrame(table)) | {"calls": calls}
    return kind


def _contents(table: Any) -> dict[str, Any]:
    return {"columns": list(table.columns), "rows": table.to_dict("split")["data"]}


def _table(rows: Rows) -> Any:
    import pandas as pd

    return pd.DataFrame(rows, columns=COLUMNS)


def saved(answer: Callable[..., Any], rows: Rows, times: int) -> dict[str, str]:
    """The text of each file, by its name, after the answer has saved the table this many times."""
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        table = _table(rows)
        for _ in range(times):
            answer(table, str(Path(folder, CSV_NAME)))
        return {
            path.name: path.read_text("utf-8-sig", "replace") for path in Path().iterdir() if path.is_file()
        }


def charted(answer: Callable[..., Any], rows: Rows, path: str) -> dict[str, Any]:
    table = _table(rows)
    drawing = _drawn_and_saved(answer, table, path)
    return drawing | {"intact": table.equals(_table(rows))}


def _drawn_and_saved(answer: Callable[..., Any], table: Any, path: str) -> dict[str, Any]:
    """What the answer drew, and how many plots each picture held when it was saved. No file is written."""
    from matplotlib.figure import Figure

    pictures, when_saved = {}, {}

    def savefig(figure: Figure, fname: Any, **options: Any) -> None:
        when_saved[str(fname)] = figure, _words_on(figure)
        pictures[str(fname)] = sum(bool(axes.patches) for axes in figure.axes)

    with replaced(Figure, "savefig", savefig), replaced(Figure, "tight_layout", lambda figure, **pads: None):
        figures = drawn(answer, table, path)
    early = [name for name, (figure, words) in when_saved.items() if _words_on(figure) > words]
    return {"figures": figures, "pictures": pictures, "labelled later": early}


def _words_on(figure: Any) -> int:
    """How many titles, labels and legends it has."""
    parts = [
        (axes.get_title(), axes.get_xlabel(), axes.get_ylabel(), axes.get_legend()) for axes in figure.axes
    ]
    return sum(bool(part) for some in parts for part in some) + bool(figure.get_suptitle())


def asks_a_strategy(answer: Callable[..., Any], hits: list[list[int]], upcard: int) -> Any:
    """The answer, for a strategy that hits on just these totals and upcards."""
    return answer(lambda total, up: "Hit" if [total, up] in hits else "Stand", upcard)


def rows_of(answer: Callable[..., Any], *args: Any) -> Any:
    """The rows of the DataFrame that the answer returns, or the name of whatever else it returns."""
    table = answer(*args)
    return table.to_dict("records") if hasattr(table, "to_dict") else f"a {type(table).__name__}"


def grid_of(answer: Callable[..., Any], rows: list[dict[str, Any]]) -> Any:
    """The cells of the DataFrame that the answer makes of these rows, by row and then by column."""
    import pandas as pd

    grid = answer(pd.DataFrame(rows))
    return grid.to_dict("index") if isinstance(grid, pd.DataFrame) else grid


def bars_saved(answer: Callable[..., Any], path: str) -> dict[str, Any]:
    import pandas as pd

    return _drawn_and_saved(answer, pd.DataFrame({"tea": [2, 3], "coffee": [4, 5]}), path)
