"""`blackjack dealer`: how the dealer's hand ends."""

from pathlib import Path
from typing import Annotated

import typer

from blackjack_course.cli import flags, output
from blackjack_course.errors import InputError
from blackjack_course.files.saving import save
from blackjack_course.game.rules import Rules


def dealer(
    decks: flags.Decks = 1,
    hit_soft_17: flags.HitSoft17 = False,
    trials: Annotated[str, typer.Option(metavar="N", help="Hands to simulate.")] = "1000",
    seed: flags.Seed = None,
    out: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR", help=f"Folder for the two charts: {output.RESULTS}, or none with --json."
        ),
    ] = None,
    xlsx: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="Also save the first 1,000 trials as a workbook with live formulas."
        ),
    ] = None,
    blank: Annotated[
        bool, typer.Option("--blank", help="Leave the workbook's formulas as an exercise.")
    ] = False,
    as_json: flags.Json = False,
) -> None:
    """The dealer's final total and number of cards, simulated beside exact.

    Each trial is dealt from a full shoe. The JSON has `exact`, `simulated`, `trials` and `seed`. The first two
    each hold the probabilities by `total` and by number of `cards`.
    """
    from blackjack_course.engine import dealer_odds
    from blackjack_course.engine.simulator import options
    from blackjack_course.engine.simulator.dealer_trials import MAX_TRIALS, dealer_trials

    rules, seed = Rules(decks=decks, hit_soft_17=hit_soft_17), options.chosen_seed(seed)
    count = options.whole(flags.parse_count(trials, "--trials"), "trials", 1, MAX_TRIALS)
    if blank and xlsx is None:
        raise InputError("--blank is for the workbook: add --xlsx FILE.")
    if xlsx and xlsx.suffix.lower() != ".xlsx":
        raise InputError(f"--xlsx is {str(xlsx)!r}: give a file name that ends in .xlsx.")
    folder = out or (None if as_json else output.RESULTS)
    if folder:
        output.make_folder(folder, "--out")
    saved = [_save_workbook(xlsx, rules, seed, blank)] if xlsx else []

    odds = dealer_odds(rules)
    exact = {"total": odds.total, "cards": odds.cards}
    with output.progress_bar() as progress:
        tallies = dealer_trials(rules, count, seed, progress)
    simulated = {
        name: {outcome: tally[outcome] / count for outcome in exact[name]}
        for name, tally in zip(exact, tallies, strict=True)
    }
    note = f"{output.counted(decks, 'deck')}, {output.describe_dealer(rules)}"
    if folder:
        from blackjack_course import plots

        charts = (
            ("total", plots.dealer_totals, "dealer_final_total.png"),
            ("cards", plots.dealer_cards, "dealer_number_of_cards.png"),
        )
        for name, draw, file in charts:
            figure = draw(simulated[name], exact[name], trials=count, note=note)
            saved.append(output.save_figure(figure, folder / file))

    if as_json:
        output.print_json({"exact": exact, "simulated": simulated, "trials": count, "seed": seed})
        return
    print(f"{note}; {output.counted(count, 'trial')}, seed {seed}.")
    for name, heading in (("total", "Final total"), ("cards", "Number of cards")):
        rows = [[key, f"{simulated[name][key]:.1%}", f"{chance:.1%}"] for key, chance in exact[name].items()]
        output.print_table([heading, "Simulated", "Exact"], rows)
    busts = sum(share for total, share in simulated["total"].items() if total > 21)
    print(f"The dealer busts: {busts:.1%} simulated, {odds.bust:.1%} exact.")
    output.list_saved(saved)


def _save_workbook(path: Path, rules: Rules, seed: int, blank: bool) -> Path:
    from blackjack_course.workbook import dealer_workbook

    output.make_folder(path.parent, "--xlsx")
    return save(path, dealer_workbook(rules, seed, blank=blank))
