"""`blackjack compare`: strategies by numbers of decks, as a table, a CSV file and charts."""

import os
import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from blackjack_course import engine
from blackjack_course.cli import flags, output
from blackjack_course.errors import InputError
from blackjack_course.files.csv_writing import as_text
from blackjack_course.files.saving import save

if TYPE_CHECKING:
    import pandas as pd

MAX_STRATEGIES = 24


def compare(
    strategy: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME_OR_FILE",
            help="Give this once for each strategy; basic, aggressive and conservative if not given.",
        ),
    ] = None,
    split: flags.Split = False,
    decks: Annotated[
        str, typer.Option(metavar="N,N", help="The numbers of decks to try.", rich_help_panel="Rules")
    ] = "1,2,4,6,8",
    hit_soft_17: flags.HitSoft17 = False,
    payout: flags.Payout = "3:2",
    no_double_after_split: flags.NoDoubleAfterSplit = False,
    max_hands: flags.MaxHands = 4,
    surrender: flags.Surrender = False,
    penetration: flags.Penetration = None,
    rounds: Annotated[
        str, typer.Option(metavar="N", help="Rounds for each strategy and number of decks.")
    ] = "20,000,000",
    seed: flags.Seed = None,
    threads: flags.Threads = None,
    out: Annotated[Path, typer.Option(metavar="DIR", help="Folder for the CSV and charts.")] = output.RESULTS,
    as_json: flags.Json = False,
) -> None:
    """Strategies over several numbers of decks, simulated beside exact.

    It takes up to 24 strategies, and writes charts and a CSV file. The JSON has `results`, which holds the
    rows of that file, `seed` and `files`.
    """
    from blackjack_course.engine.comparison import STRATEGIES
    from blackjack_course.engine.simulator import options

    rules = flags.rules_from(1, hit_soft_17, payout, no_double_after_split, max_hands, surrender, penetration)
    counts = [flags.parse_count(count, "--decks") for count in re.findall(r"[^,;\s]+", decks)]
    each = options.whole(flags.parse_count(rounds, "--rounds"), "rounds", 1, options.MAX_ROUNDS)
    seed = options.chosen_seed(seed)
    # Names may share one flag, with commas; but a comma may be part of a file's name.
    names = [
        name
        for text in strategy or STRATEGIES
        for name in ([text] if os.path.exists(text) else text.split(","))
    ]
    if len(names) > MAX_STRATEGIES:
        raise InputError(f"{len(names)} strategies do not fit in a chart: give at most {MAX_STRATEGIES}.")
    output.check_folder(out, "--out")
    with output.progress_bar() as progress:
        table = engine.compare(
            names, counts, rules, rounds=each, seed=seed, split=split, threads=threads, progress=progress
        )
    setting = "with the usual splits, " * split + output.describe(rules, decks=False)
    saved = _save(table, out, setting)
    if as_json:
        output.print_json({"results": table.to_dict("records"), "seed": seed, "files": list(map(str, saved))})
        return
    print(f"{output.counted(each, 'round')} each, seed {seed}; {setting}.")
    rows = [
        [
            row.strategy,
            row.decks,
            *(f"{count / each:.1%}" for count in (row.wins, row.losses, row.ties)),
            output.with_interval(row.house_edge, row.standard_error),
            f"{row.exact_house_edge:.3%}",
        ]
        for row in table.itertuples()
    ]
    output.print_table(["Strategy", "Decks", "Wins", "Losses", "Ties", "House edge (95%)", "Exact"], rows)
    if penetration:
        print("The exact figures are for a shuffle before every round.")
    output.list_saved(saved)


def _save(table: "pd.DataFrame", folder: Path, note: str) -> list[Path]:
    from blackjack_course import plots

    # A label is a file's name, and a spreadsheet must not run it as a formula.
    text = table.assign(strategy=table["strategy"].map(as_text)).to_csv(index=False, lineterminator="\n")
    saved = [save(folder / "simulation_results_detailed.csv", text)]
    for name in table["strategy"].unique():
        figure = plots.strategy_results(table, name, note=note)
        saved.append(output.save_figure(figure, folder / f"{name}_strategy_results.png"))
    for draw in (plots.house_edge_comparison, plots.outcome_shares):
        saved.append(output.save_figure(draw(table, note=note), folder / f"{draw.__name__}.png"))
    return saved
