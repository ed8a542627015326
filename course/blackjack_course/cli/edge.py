"""`blackjack edge`: what a strategy costs."""

from dataclasses import asdict
from functools import partial
from typing import Annotated, Any

import typer

from blackjack_course import engine
from blackjack_course.cli import flags, output
from blackjack_course.errors import InputError

# What a part of the command adds to the JSON, and its lines for people.
Report = tuple[dict[str, Any], list[str]]


def _option(panel: str, metavar: str, text: str) -> Any:
    return typer.Option(metavar=metavar, help=text, rich_help_panel=panel)


_table = partial(_option, "At the table (simulated: needs --rounds)")
_money = partial(_option, "Money, in minimum bets (--rounds is per player)")


def edge(
    strategy: Annotated[
        str,
        typer.Option(
            metavar="NAME_OR_FILE",
            help="advisor, basic, aggressive, conservative, mimic, textbook, optimal, or a chart file.",
        ),
    ],
    split: flags.Split = False,
    decks: flags.Decks = 6,
    hit_soft_17: flags.HitSoft17 = False,
    payout: flags.Payout = "3:2",
    no_double_after_split: flags.NoDoubleAfterSplit = False,
    max_hands: flags.MaxHands = 4,
    surrender: flags.Surrender = False,
    penetration: flags.Penetration = None,
    rounds: Annotated[
        str | None, typer.Option(metavar="N", help="Also simulate, such as 1e8 rounds.")
    ] = None,
    seed: flags.Seed = None,
    threads: flags.Threads = None,
    seats: Annotated[int | None, _table("N", "Players at the table, 1 to 7. You play last.")] = None,
    others: Annotated[
        str | None, _table("STRATEGY", "What the other seats play; yours if not given.")
    ] = None,
    slip_rate: Annotated[float | None, _table("CHANCE", "Chance of a wrong play at each decision.")] = None,
    switch_to: Annotated[str | None, _table("STRATEGY", "Change to this strategy in mid-game.")] = None,
    switch_after: Annotated[str | None, _table("N", "Rounds before the change; half if not given.")] = None,
    by_count: Annotated[
        bool, typer.Option("--by-count", help="Also simulate the edge at each Hi-Lo true count.")
    ] = False,
    betting: Annotated[str | None, _money("SYSTEM", "flat, martingale or count.")] = None,
    bankroll: Annotated[float | None, _money("N", "What each player starts with; 100 if not given.")] = None,
    table_limit: Annotated[float | None, _money("N", "The largest bet; 100 if not given.")] = None,
    players: Annotated[str | None, _money("N", "Players to simulate; 1000 if not given.")] = None,
    as_json: flags.Json = False,
) -> None:
    """A strategy's exact house edge, and with --rounds a simulated one.

    The exact edge is for flat bets from a full shoe. The flags for seats, slips, switching, counting and money
    need `--rounds`. With money, `--rounds` is for each player. Counting also needs `--penetration`.

    The JSON has the exact `house_edge`. A simulation adds `simulated`, with `house_edge`, `standard_error`,
    `rounds`, `seconds` and `seed`, and without a bankroll also `wins`, `losses` and `ties`. `--by-count` adds
    `true_counts`. A bankroll adds `bankrolls`, with `players`, `ruin`, `mean_final`, `median_final` and `wagered`.
    """
    rules = flags.rules_from(
        decks, hit_soft_17, payout, no_double_after_split, max_hands, surrender, penetration
    )
    table = _given(
        seats=seats, others=others, slip_rate=slip_rate, switch_to=switch_to, switch_after=switch_after
    )
    money = _given(betting=betting, bankroll=bankroll, table_limit=table_limit, players=players)
    if rounds is None and (asked := [*table, *money, *["by_count"] * by_count]):
        raise InputError(f"{_flag(asked[0])} has no exact figure: add --rounds, such as --rounds 1000.")
    if penetration is None and (by_count or str(betting).strip().lower() == "count"):
        raise InputError("Counting needs a shoe that is not shuffled every round: add --penetration 0.75.")
    if by_count and money:
        raise InputError(f"--by-count is for flat bets without a bankroll: drop it, or {_flag([*money][0])}.")

    exact = engine.house_edge(strategy, rules, split=split)
    result: dict[str, Any] = {"house_edge": exact}
    lines = [f"{strategy}{' with splits' * split}; {output.describe(rules)}."]
    lines.append(f"Exact house edge: {exact:.4%}, so the player {_per_100(exact)}.")
    if penetration or table or money:
        lines.append("That is for this strategy alone, at flat bets, with a shuffle before every round.")
    if penetration and rounds is None:
        lines.append("Add --rounds 1e8 to simulate the cut card.")
    if rounds is not None:
        from blackjack_course.engine.simulator.options import chosen_seed

        run = {"rounds": flags.parse_count(rounds, "--rounds"), "seed": chosen_seed(seed), **table, **money}
        run |= {"strategy": strategy, "rules": rules, "split": split, "threads": threads}
        with output.progress_bar() as progress:
            found, more = (_bankrolls if money else _rounds)({**run, "progress": progress})
            if by_count:
                counts = engine.edge_by_true_count(**run, progress=progress)
                found["true_counts"] = {count: asdict(figures) for count, figures in counts.items()}
        result |= found
        lines += more
    if as_json:
        output.print_json(result)
        return
    print("\n".join(lines))
    if by_count:
        _print_counts(result["true_counts"])


def _flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def _given(**options: Any) -> dict[str, Any]:
    return {
        name: flags.parse_count(value, _flag(name)) if name in ("switch_after", "players") else value
        for name, value in options.items()
        if value is not None
    }


def _per_100(house_edge: float) -> str:
    return f"{'loses' if house_edge >= 0 else 'wins'} ${abs(100 * house_edge):.2f} per $100 bet"


def _simulated(run: "engine.Simulation | engine.Bankrolls", rounds: int) -> Report:
    figures = {"house_edge": run.house_edge, "standard_error": run.standard_error, "rounds": rounds}
    return {"simulated": {**figures, "seconds": run.seconds, "seed": run.seed}}, [
        f"Simulated house edge: {output.with_interval(run.house_edge, run.standard_error)} (95% interval)",
        f"{output.counted(rounds, 'round')} in {run.seconds:.2f} s, seed {run.seed}.",
    ]


def _rounds(options: dict[str, Any]) -> Report:
    run = engine.simulate(**options)
    found, lines = _simulated(run, run.rounds)
    outcomes = {"wins": run.wins, "losses": run.losses, "ties": run.ties}
    found["simulated"] |= outcomes
    shares = ", ".join(f"{name} {count / run.rounds:.2%}" for name, count in outcomes.items())
    return found, [*lines, f"{shares.capitalize()}."]


def _bankrolls(options: dict[str, Any]) -> Report:
    import numpy as np

    run = engine.simulate_bankrolls(**options)
    found, lines = _simulated(run, run.rounds_played)
    mean, median = float(run.final.mean()), float(np.median(run.final))
    found["bankrolls"] = {
        "players": len(run.final),
        "ruin": run.ruin,
        "mean_final": mean,
        "median_final": median,
        "wagered": run.wagered,
    }
    return found, [
        *lines,
        f"Of {output.counted(len(run.final), 'player')} who began with {run.paths[0, 0]:,g} minimum bets, "
        f"{run.ruin:.1%} were ruined.",
        f"Final bankroll: mean {mean:,.1f}, median {median:,.1f}. Mean bet: {run.wagered / run.rounds_played:.2f}.",
    ]


def _print_counts(counts: dict[int, dict[str, Any]]) -> None:
    rounds = sum(figures["rounds"] for figures in counts.values())
    rows = [
        [
            f"{count:+}",
            f"{figures['rounds'] / rounds:.1%}",
            output.with_interval(figures["house_edge"], figures["standard_error"]),
        ]
        for count, figures in counts.items()
        if figures["rounds"] >= rounds / 1000
    ]
    output.print_table(["True count", "Share of rounds", "House edge, 95% interval"], rows)
    print("Counts rarer than one round in 1,000 are in --json only.")
