"""Many players' bankrolls under one plan of betting, summed up and drawn."""

from dataclasses import asdict, dataclass
from typing import Any

from markupsafe import Markup

from blackjack_course import engine
from blackjack_course.confidence import share_bounds
from blackjack_course.engine.simulator import compiling
from blackjack_course.game import Rules
from blackjack_course.widgets.shared.intervals import pooled_edge, total_margin
from blackjack_course.widgets.shared.jobs import Job, pieces
from blackjack_course.widgets.shared.plot import Axis, Level, Line, Mark, Points, percent_number, plot

SYSTEMS = {"flat": "Flat", "martingale": "Martingale", "count": "Count-led"}
PATHS, POINTS = 30, 250
# In rounds times seats: what the compiled simulator plays in a moment.
PIECE = 2_000_000
# In NumPy the players play all at once, so fewer of them would take hardly less time.
NUMPY_PLAYERS = 1000


@dataclass(frozen=True, kw_only=True)
class Plan:
    """Its fields are the simulator's options. Money is in minimum bets."""

    betting: str = "flat"
    strategy: str = "textbook"
    switch_to: str = ""
    bankroll: int = 100
    table_limit: int = 100
    rounds: int = 500 if compiling.BACKEND == "NumPy" else 1000
    players: int = 1000
    seats: int = 1
    slip_rate: float = 0.0

    def players_at_once(self) -> int:
        if compiling.BACKEND == "NumPy":
            return NUMPY_PLAYERS
        return max(PIECE // (self.rounds * self.seats), 2 * PATHS)

    def changes_text(self) -> str:
        """How this differs from the plan that the widget opens with, apart from the betting."""
        words = {
            "strategy": f"plays {self.strategy}",
            "switch_to": f"then {self.switch_to}",
            "bankroll": f"bankroll {self.bankroll:,}",
            "table_limit": f"limit {self.table_limit:,}",
            "rounds": f"{self.rounds:,} rounds",
            "players": f"{self.players:,} players",
            "seats": f"{self.seats} seats",
            "slip_rate": f"{percent_number(self.slip_rate)} slips",
        }
        return ", ".join(text for name, text in words.items() if getattr(self, name) != getattr(Plan, name))


@dataclass(frozen=True, kw_only=True)
class Summary:
    """Intervals and margins are for 95%. A path is its rounds and its bankrolls, and stops at ruin."""

    plan: Plan
    ruin: float
    ruin_interval: tuple[float, float]
    ahead: float
    mean_result: float
    mean_margin: float
    edge: float
    edge_margin: float
    known_loser: bool  # the bets ignore the cards, and the exact edge is the house's
    paths: list[tuple[list[int], list[float]]]

    @property
    def verdict(self) -> str:
        if self.edge > self.edge_margin:
            return "The house has the advantage" + (
                ", even though some players end ahead." if self.ahead else "."
            )
        # A lucky run of the Martingale must not look like evidence that it might work.
        if self.known_loser:
            return "The house keeps its edge, though this run is too noisy to show it."
        if self.edge >= -self.edge_margin:
            return "We cannot tell yet: the edge's interval includes zero. Add players or rounds."
        return "These players have the advantage" + (", and still some are ruined." if self.ruin else ".")


def round_choices(seats: int) -> tuple[int, ...]:
    """In NumPy, more rounds than these would be a long wait that Stop cannot cut short."""
    if compiling.BACKEND != "NumPy":
        return (20, 100, 1000, 10_000)
    return (20, 100, 500, 1000) if seats == 1 else (20, 100)


def simulate_plan(plan: Plan, rules: Rules, *, seed: int) -> Job[Summary]:
    options: dict[str, Any] = asdict(plan) | {"switch_to": plan.switch_to or None}
    runs, results = [], []
    for players, own_seed in pieces(plan.players, plan.players_at_once(), seed):
        options["players"] = players
        run = engine.simulate_bankrolls(rules=rules, seed=own_seed, **options)
        runs.append(run)
        # In whole cents, so that rounding in a sum of 6 to 5 payouts moves nobody across a line.
        results += (run.final - plan.bankroll).round(2).tolist()
        yield len(results), plan.players
    ignores_cards = plan.betting != "count" or rules.penetration is None
    strategies = {plan.strategy, plan.switch_to or plan.strategy}
    last = len(runs[0].path_rounds) - 1
    kept = [*range(0, last, max(1, last // POINTS)), last]
    rounds, paths = runs[0].path_rounds[kept].tolist(), runs[0].paths[:PATHS, kept].round(2).tolist()
    ruin = sum(round(run.ruin * len(run.final)) for run in runs) / plan.players
    edge, edge_margin = pooled_edge([(run.wagered, run.house_edge, run.standard_error) for run in runs])
    return Summary(
        plan=plan,
        ruin=ruin,
        ruin_interval=share_bounds(ruin, plan.players),
        ahead=sum(result > 0 for result in results) / plan.players,
        mean_result=sum(results) / plan.players,
        mean_margin=total_margin(results) / plan.players,
        edge=edge,
        edge_margin=edge_margin,
        known_loser=ignores_cards and all(engine.house_edge(name, rules) > 0 for name in strategies),
        paths=[_until_ruin(rounds, path) for path in paths],
    )


def _until_ruin(rounds: list[int], money: list[float]) -> tuple[list[int], list[float]]:
    end = next((point + 1 for point, left in enumerate(money) if left < 1), len(money))
    return rounds[:end], money[:end]


def draw(summary: Summary) -> Markup:
    plan = summary.plan
    ruined = [path for path in summary.paths if path[1][-1] < 1]
    playing = [path for path in summary.paths if path[1][-1] >= 1]
    marks: list[Mark] = [Line(x, y, series=4, faint=True) for x, y in ruined]
    marks += [Line(x, y, "" if index else "one player", faint=True) for index, (x, y) in enumerate(playing)]
    if ruined:
        marks.append(Points([x[-1] for x, _ in ruined], [y[-1] for _, y in ruined], "ruined", 4))
    marks.append(Level(plan.bankroll, "starting bankroll"))
    return plot(
        f"{SYSTEMS[plan.betting]} bets: the first {len(summary.paths)} of {plan.players:,} players",
        Axis("Rounds played", low=0, high=plan.rounds),
        Axis("Bankroll (minimum bets)", low=0),
        marks,
        summary=f"{len(ruined)} of these are ruined.",
        height=270,
    )
