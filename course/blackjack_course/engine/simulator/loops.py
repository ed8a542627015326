"""All the compiled code. It shares one file because Numba's cache watches only a function's own file.

`table` is a record of `table.TABLE`. Numba copies the constants imported below into the machine code, so
after changing one of them, save this file too.
"""

from typing import Any

import numpy as np

from blackjack_course.engine.simulator.compiling import compiled, step
from blackjack_course.engine.simulator.hands import ACE
from blackjack_course.engine.simulator.table import (
    DOUBLE,
    FIRST_CHART,
    HIT,
    LATER_CHART,
    MAX_COUNT,
    NATURAL,
    OTHER_SEATS,
    SPLIT,
    STAND,
    SURRENDER,
    TIE,
)

U64 = np.uint64


@step
def advance(a: Any, b: Any, c: Any, counter: Any) -> tuple[Any, Any, Any, Any, Any]:
    """One step of SFC64, bit for bit as in NumPy: 64 random bits, then the generator's next state."""
    bits = a + b + counter
    return bits, b ^ (b >> U64(11)), c + (c << U64(3)), (c << U64(24) | c >> U64(40)) + bits, counter + U64(1)


@step
def scale(bits: Any, bound: int) -> Any:
    """A number below `bound`, which is under 1024. No chance is off by more than 2 ** -54."""
    return (bits >> U64(10)) * U64(bound) >> U64(54)


@step
def random_bits(table: Any) -> Any:
    state = table.random
    bits, state[0], state[1], state[2], state[3] = advance(state[0], state[1], state[2], state[3])
    return bits


@step
def shuffle(table: Any) -> None:
    """Put every card back. Each draw picks at random, so the order of the cards does not matter."""
    table.start = table.dealt = table.count = table.ran_out = 0
    table.end = table.shoe_size


@step
def draw(table: Any) -> Any:
    if table.dealt == table.end:
        # Go on with the discards, as casinos do; and with a new shoe if every card is on the table.
        table.end = table.start if table.start else table.shoe_size
        table.dealt = table.start = 0
        table.ran_out = 1
    shoe, front = table.shoe, U64(table.dealt)
    picked = front + scale(random_bits(table), table.end - table.dealt)
    card = shoe[picked]
    shoe[picked] = shoe[front]
    shoe[front] = card
    table.dealt += 1
    table.count += table.hi_lo[card]
    return card


@step
def slip(table: Any, meant: int, legal: int) -> Any:
    """Any legal play but the one that was meant, each as likely as the next."""
    while True:
        play = 1 << np.int64(scale(random_bits(table), 5))
        if play & legal and play != meant:
            return play


@step
def play_seat(table: Any, hand: Any, upcard: Any, chart: int, spare: float) -> bool:
    """Play a seat out, leaving its hands in `totals` and `stakes`. True if one of them still stands.

    Stakes are in half bets. `spare` is how many more bets the seat can afford.
    """
    paired = table.paired[hand]
    slip_rate = 0.0 if chart == OTHER_SEATS else table.slip_rate
    opening_plays = legal = table.first_plays
    held, done, stake, standing = 1, 0, 2, False
    while True:
        play = STAND
        if table.total[hand] < 21 and not (held > 1 and paired == ACE):
            if spare < 1:
                legal &= ~DOUBLE
            elif table.paired[hand] and held < table.max_hands:
                legal |= SPLIT
            play = table.plays[U64(chart), U64(legal >> 2), hand, upcard]
            if slip_rate and (random_bits(table) >> U64(11)) * 2.0**-53 < slip_rate:
                play = slip(table, play, legal)
        legal = HIT | STAND
        if play == SPLIT:
            held, spare, hand = held + 1, spare - 1, paired
            opening_plays = legal = table.split_plays
        if play & (HIT | DOUBLE | SPLIT):
            hand = table.after[hand, draw(table)]
            if play != DOUBLE:
                continue
            stake, spare = 4, spare - 1
        table.totals[done] = table.total[hand]
        table.stakes[done] = 1 if play == SURRENDER else stake
        standing |= table.total[hand] <= 21 and play != SURRENDER
        done += 1
        if done == held:
            table.hands = held
            return standing
        hand, legal, stake = table.after[paired, draw(table)], opening_plays, 2


@step
def finish_round(table: Any, chart: int, spare: float) -> int:
    """Play on from the cards in `opening`, tally the scores, and return the outcome for the last seat."""
    seats, opening = table.seats, table.opening
    upcard = opening[seats]
    dealer = table.after[upcard, opening[2 * seats + 1]]
    hand, standing, natural = upcard, False, True
    for seat in range(seats):
        hand = table.after[opening[seat], opening[seats + 1 + seat]]
        natural = table.total[hand] == 21 or table.total[dealer] == 21
        if not natural:
            ours = seat == seats - 1
            standing |= play_seat(table, hand, upcard, chart if ours else OTHER_SEATS, spare if ours else 8.0)
    while standing and table.dealer_hits[dealer]:
        dealer = table.after[dealer, draw(table)]
    score = np.int64(table.total[dealer])
    table.dealer_scores[U64(score)] += 1
    if natural:
        table.player_scores[table.total[hand]] += 1
        if table.total[hand] < 21:
            return TIE - 2
        return TIE if table.total[table.after[upcard, opening[2 * seats + 1]]] == 21 else NATURAL
    outcome, to_beat = TIE, score * (score <= 21)
    for index in range(table.hands):
        total, stake = table.totals[index], table.stakes[index]
        table.player_scores[U64(total)] += 1
        lost = (total > 21) | (stake == 1) | (total < to_beat)
        outcome += stake * ((total > to_beat) * (1 - lost) - lost)
    return outcome


@compiled
def play_evenings(table: Any, rounds: int, finals: np.ndarray, paths: np.ndarray, marks: np.ndarray) -> None:
    """Each player in turn starts a new shoe, and plays until `rounds` are over or the money is gone.

    `finals` takes everyone's last bankroll, and `paths` those of the first players after `marks` rounds.
    """
    for player in range(len(finals)):
        shuffle(table)
        money, progression, mark = table.bankroll, 1.0, 0
        marked = len(marks) if player < len(paths) else 0
        for played in range(rounds):
            if mark < marked and marks[mark] == played:
                paths[player, mark] = money
                mark += 1
            if money < 1:
                break
            if table.dealt >= table.cut or table.ran_out:
                shuffle(table)
            true_count = U64(MAX_COUNT + 52 * table.count / (table.end - table.dealt))
            bet = min(table.bets[true_count] * progression, table.table_limit, np.floor(money))
            table.start = table.dealt
            for position in range(2 * table.seats + 2):
                table.opening[position] = draw(table)
            chart = FIRST_CHART if played < table.switch_after else LATER_CHART
            outcome = U64(finish_round(table, chart, money / bet - 1))
            table.outcomes[true_count, outcome] += 1
            table.wagered[outcome] += bet
            table.wagered_squares[outcome] += bet * bet
            # Sums of payouts such as 1.2 drift in binary, which must not cost a player their last bet.
            money = np.floor((money + bet * table.nets[outcome]) * 1e6 + 0.5) / 1e6
            if table.after_loss != 1 and outcome != TIE:
                progression = bet * table.after_loss if outcome < TIE else 1.0
        finals[player] = money
        for rest in range(mark, marked):
            paths[player, rest] = money


def play_rounds(table: Any, rounds: int) -> None:
    """Flat bets from an endless bankroll."""
    play_evenings(table, rounds, np.zeros(1), np.zeros((0, 0)), np.zeros(0, np.int64))


@compiled
def play_openings(table: Any, openings: np.ndarray, repeats: np.ndarray) -> None:
    """Play rounds from a full shoe whose first four cards are given, each opening `repeats` times."""
    shoe = table.shoe
    for index in range(len(openings)):
        if not repeats[index]:
            continue
        for front in range(4):
            card, found = openings[index, front], front
            while shoe[found] != card:
                found += 1
            shoe[found] = shoe[front]
            shoe[front] = table.opening[front] = card
        for _ in range(repeats[index]):
            shuffle(table)
            table.dealt = 4
            table.outcomes[MAX_COUNT, finish_round(table, np.int64(FIRST_CHART), 8.0)] += 1


@compiled
def run_automaton(table: Any, moves: np.ndarray, first_ending: int, rounds: int, visits: np.ndarray) -> None:
    """Deal `rounds` rounds, each from a full shoe, through `moves`, and count the visits to each state.

    Hits, stands and even the end of a round are all the same look-up, so the processor has no branch to
    guess. For that, the shoe must stay in place: a card is stamped with the round that it was dealt in, and
    another is picked if it is already out. Two lanes share the rounds, so that one works while the other
    waits for memory. Each takes 32 of the random bits; the shoe is in order, so no value's chance is off by
    more than 2 ** -32.
    """
    a, b, c, counter = table.random[0], table.random[1], table.random[2], table.random[3]
    shoe, size, stamps = table.shoe, U64(table.shoe_size), table.stamps
    state_0 = state_1 = np.uint16(0)
    left_0, left_1 = rounds - rounds // 2, rounds // 2
    while left_0 | left_1:
        bits, a, b, c, counter = advance(a, b, c, counter)
        picked = (bits >> U64(32)) * size >> U64(32)
        if left_0 and stamps[picked, 0] != left_0:
            stamps[picked, 0] = left_0
            state_0 = moves[shoe[picked], state_0]
            visits[state_0] += 1
            left_0 -= state_0 >= first_ending
        picked = (bits & U64(0xFFFFFFFF)) * size >> U64(32)
        if left_1 and stamps[picked, 1] != left_1:
            stamps[picked, 1] = left_1
            state_1 = moves[shoe[picked], state_1]
            visits[state_1] += 1
            left_1 -= state_1 >= first_ending
    table.random[0], table.random[1], table.random[2], table.random[3] = a, b, c, counter
