"""The simulator behind `simulate`, `edge_by_true_count` and `simulate_bankrolls`.

`SimulationOptions` fills in one record, the `table`. `blocks` cuts the run into blocks, and `tally` plays
each block on a copy of the table and adds up the results. `loops` plays a round in one of three ways:

- `play_round` is the general loop. It handles every option, with one Fisher-Yates swap for each card drawn.
- `play_ahead` gives the same cards and results for a player who is alone and never slips. It is over twice as
  fast, because it follows the chart's `automaton`, with one look-up for each card.
- `run_automaton` is for the plain case, in which that player also has one chart, flat bets and a full shoe.

Numba compiles `loops`. In a browser `javascript` takes its place, and anywhere else without Numba, `vectorized`.
"""
