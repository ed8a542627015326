"""Who sits at the table and how they play, checked and made ready for the compiled loops."""

import numpy as np

from blackjack_course.engine.simulator import options
from blackjack_course.engine.simulator.automaton import build_automaton
from blackjack_course.engine.simulator.blocks import Block, Progress
from blackjack_course.engine.simulator.table import new_table
from blackjack_course.engine.strategies import Strategy, as_chart
from blackjack_course.errors import InputError
from blackjack_course.game.rules import Rules


class SimulationOptions:
    """Every option that the simulator's functions share. `simulate` explains them."""

    def __init__(
        self,
        strategy: Strategy,
        rules: Rules,
        rounds: int,
        *,
        seed: int | None = None,
        split: bool = False,
        threads: int | None = None,
        seats: int = 1,
        others: Strategy | None = None,
        slip_rate: float = 0.0,
        switch_to: Strategy | None = None,
        switch_after: int | None = None,
        progress: Progress | None = None,
    ) -> None:
        self.rules, self.progress = rules, progress
        self.rounds = options.whole(rounds, "rounds", 1, options.MAX_ROUNDS)
        self.seed, self.threads = options.chosen_seed(seed), options.thread_count(threads)
        self.seats = options.whole(seats, "seats", 1, options.MAX_SEATS)
        slip_rate = options.number(slip_rate, "slip_rate", 0, 1)
        if switch_after is None:
            switch_after = self.rounds // 2
        elif switch_to is None:
            raise InputError(
                "switch_after (--switch-after) needs a strategy to change to: add switch_to (--switch-to)."
            )
        switch_after = options.whole(switch_after, "switch_after", 0, options.MAX_ROUNDS)
        first = as_chart(strategy, rules, split=split)
        later, other = (
            first if one is None else as_chart(one, rules, split=split) for one in (switch_to, others)
        )
        self.table = new_table(rules, (first, later, other), seats=self.seats, slip_rate=slip_rate)
        self.table["switch_after"] = switch_after
        self.automata = build_automaton(first, rules), build_automaton(later, rules)
        self.plain = self.seats == 1 and not slip_rate and later == first and rules.penetration is None

    def table_for(self, block: Block) -> np.ndarray:
        """A table of the block's own, since play changes it."""
        table = self.table.view(np.uint8).copy().view(self.table.dtype)
        table["random"] = block.random_state()
        return table
