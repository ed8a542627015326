"""All the compiled code. It shares one file because Numba's cache watches only a function's own file.

`table` is a record of `table.TABLE`. Numba copies the constants imported below into the machine code, so
after changing one of them, save this file too. `javascript/loops.js` follows this file, and a test holds
the two to the same results.
"""

from typing import Any

import numpy as np

from blackjack_course.engine.simulator.automaton import (
    DEALER_SCORE,
    DOUBLED,
    OUTCOME,
    PLAYER_SCORE,
    Automata,
    Automaton,
)
from blackjack_course.engine.simulator.compiling import compiled, step
from blackjack_course.engine.simulator.hands import ACE
from blackjack_course.engine.simulator.table import (
    DOUBLE,
    FIRST_CHART,
    HIT,
    LATER_CHART,
    MAX_COUNT,
    MOST_AHEAD,
    NATURAL,
    OTHER_SEATS,
    SPLIT,
    STAND,
    SURRENDER,
    TIE,
)

U64 = np.uint64
ONE = U64(1)


@step
def sfc64(a: Any, b: Any, c: Any, counter: Any) -> tuple[Any, Any, Any, Any, Any]:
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
    bits, state[0], state[1], state[2], state[3] = sfc64(state[0], state[1], state[2], state[3])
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
def play_seat(table: Any, hand: Any, upcard: Any, chart: int, spare_bets: float) -> bool:
    """Play a seat out, leaving its hands in `totals` and `stakes`. True if one of them still stands.

    Stakes are in half bets. `spare_bets` is how many more bets the seat can afford.
    """
    paired = table.paired[hand]
    slip_rate = 0.0 if chart == OTHER_SEATS else table.slip_rate
    legal = table.first_plays
    held, done, stake, standing = 1, 0, 2, False
    while True:
        play = STAND
        if table.total[hand] < 21 and not (held > 1 and paired == ACE):
            if spare_bets < 1:
                legal &= ~DOUBLE
            elif table.paired[hand] and held < table.max_hands:
                legal |= SPLIT
            play = table.plays[U64(chart), U64(legal >> 2), hand, upcard]
            if slip_rate and (random_bits(table) >> U64(11)) * 2.0**-53 < slip_rate:
                play = slip(table, play, legal)
        legal = HIT | STAND
        if play == SPLIT:
            held, spare_bets, hand = held + 1, spare_bets - 1, paired
            legal = table.split_plays
        if play & (HIT | DOUBLE | SPLIT):
            hand = table.after[hand, draw(table)]
            if play != DOUBLE:
                continue
            stake, spare_bets = 4, spare_bets - 1
        table.totals[done] = table.total[hand]
        table.stakes[done] = 1 if play == SURRENDER else stake
        standing |= table.total[hand] <= 21 and play != SURRENDER
        done += 1
        if done == held:
            table.hands = held
            return standing
        hand, legal, stake = table.after[paired, draw(table)], table.split_plays, 2


@step
def finish_round(table: Any, chart: int, spare_bets: float) -> int:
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
            standing |= play_seat(
                table, hand, upcard, chart if ours else OTHER_SEATS, spare_bets if ours else 8.0
            )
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


@step
def true_count_at(table: Any, start: int, count: int) -> Any:
    """The true count's place in `TRUE_COUNTS`, when `start` cards are dealt and `count` is the running count."""
    return U64(int(MAX_COUNT + 52 * count / (table.end - start)))


@step
def pay(table: Any, true_count: Any, bet: float, outcome: Any, millionths: float) -> tuple[float, float]:
    """Tally a round, and return the player's new `millionths` and `progression`."""
    table.outcomes[true_count, outcome] += 1
    table.wagered[outcome] += bet
    table.wagered_squares[outcome] += bet * bet
    won = np.floor(bet * table.nets[outcome] * 1e6 + 0.5)
    return millionths + won, max(1.0, bet * table.next_bet[outcome])


@step
def play_round(table: Any, chart: int) -> None:
    """Bet on the round that begins at `start`, deal what is missing of its opening, play it and pay."""
    money = table.millionths / 1e6
    true_count = true_count_at(table, table.start, table.start_count)
    bet = min(table.bets[true_count] * table.progression, table.table_limit, np.floor(money))
    already_dealt = table.dealt - table.start
    for place in range(already_dealt):
        table.opening[place] = table.shoe[table.start + place]
    for place in range(already_dealt, 2 * table.seats + 2):
        table.opening[U64(place)] = draw(table)
    outcome = np.uint8(finish_round(table, chart, money / bet - 1))
    table.millionths, table.progression = pay(table, true_count, bet, outcome, table.millionths)


@step
def copy(source: Any, target: Any) -> None:
    """Numba is slow to compile `target[:] = source`."""
    for place in range(len(source)):
        target[place] = source[place]


@step
def deal_ahead(table: Any, automaton: Automaton, most: int) -> Any:
    """Deal up to `most` rounds through the automaton, note how each began and ended, and return how many.

    It stops early in a round that splits, or that empties the shoe. The cards are those that `draw` would
    give. The end of a round is no branch here, since a wrong guess costs the processor as much as a round.
    """
    moves, first_ending = automaton.moves, U64(automaton.first_ending)
    first_split = first_ending + U64(len(automaton.settled))
    a, b, c, counter = table.random[0], table.random[1], table.random[2], table.random[3]
    shoe, dealt, end, count = table.shoe, U64(table.start), U64(table.end), table.start_count
    state = ended = U64(0)
    table.starts[0], table.start_counts[0] = dealt, count
    while np.int64(ended) < most and state < first_split and dealt < end:
        # A round takes four cards or more, so no round too many can begin before `stop`.
        stop = U64(min(table.cut, np.int64(dealt) + 4 * (most - np.int64(ended)) - 3))
        while True:
            bits, a, b, c, counter = sfc64(a, b, c, counter)
            picked = dealt + scale(bits, end - dealt)
            card = shoe[picked]
            shoe[picked], shoe[dealt] = shoe[dealt], card
            dealt, count, state = dealt + ONE, count + table.hi_lo[card], U64(moves[card, state])
            table.endings[ended] = state
            table.starts[ended + ONE], table.start_counts[ended + ONE] = dealt, count
            ended += U64(state >= first_ending)
            if dealt >= stop or state >= first_split:
                break
        if np.int64(dealt) >= table.cut and first_ending <= state < first_split:
            dealt, count = U64(0), 0
            table.starts[ended] = table.start_counts[ended] = 0
    table.random[0], table.random[1], table.random[2], table.random[3] = a, b, c, counter
    settled = np.int64(ended) - (state >= first_split)
    table.dealt, table.count = dealt, count
    table.start, table.start_count = table.starts[settled], table.start_counts[settled]
    return settled


@step
def tally_ahead(table: Any, automaton: Automaton, rounds: int) -> int:
    """Tally the rounds dealt ahead, for a player who needs no money."""
    for index in range(rounds):
        true_count = true_count_at(table, table.starts[index], table.start_counts[index])
        ending = table.endings[index] - U64(automaton.first_ending)
        table.outcomes[true_count, automaton.settled[ending, OUTCOME]] += 1
        table.player_scores[automaton.settled[ending, PLAYER_SCORE]] += 1
        table.dealer_scores[automaton.settled[ending, DEALER_SCORE]] += 1
    return rounds


@step
def pay_ahead(table: Any, automaton: Automaton, rounds: int) -> Any:
    """Bet on the rounds dealt ahead, up to the first that the player cannot pay for. Return how many."""
    millionths, progression, paid = table.millionths, table.progression, U64(0)
    while paid < U64(rounds):
        table.bankrolls[paid] = millionths
        true_count = true_count_at(table, table.starts[paid], table.start_counts[paid])
        bet = min(table.bets[true_count] * progression, table.table_limit)
        ending = table.endings[paid] - U64(automaton.first_ending)
        if millionths <= 2e6 * bet:
            # Short of money: only a round without a double is still the same.
            if millionths < 1e6 or automaton.settled[ending, DOUBLED]:
                break
            bet = min(bet, np.floor(millionths / 1e6))
        millionths, progression = pay(table, true_count, bet, automaton.settled[ending, OUTCOME], millionths)
        paid += ONE
    table.millionths, table.progression = millionths, progression
    return np.int64(paid)


@step
def play_ahead(table: Any, automaton: Automaton, most: int) -> int:
    """Play up to `most` rounds just as `play_round` would, but faster, and return how many.

    The cards do not depend on the money until it runs short. So they are dealt first, and taken back then.
    """
    copy(table.shoe, table.saved_shoe)
    copy(table.random, table.saved_random)
    dealt = deal_ahead(table, automaton, most)
    flat = table.bankroll == np.inf
    paid = tally_ahead(table, automaton, dealt) if flat else pay_ahead(table, automaton, dealt)
    if paid < dealt or table.dealt == table.end or table.millionths < 1e6:
        copy(table.saved_shoe, table.shoe)
        copy(table.saved_random, table.random)
        table.start, table.start_count = table.starts[0], table.start_counts[0]
        deal_ahead(table, automaton, paid)
    return paid


@compiled
def play_bankrolls(
    table: Any,
    automata: Automata,
    rounds: int,
    finals: np.ndarray,
    paths: np.ndarray,
    path_rounds: np.ndarray,
) -> None:
    """Each player in turn starts a new shoe, and plays until `rounds` are over or the money is gone.

    `finals` takes everyone's last bankroll, and `paths` those of the first players after `path_rounds` rounds.
    A player who is alone and never slips plays most rounds through `automata`, which has one for each chart.
    """
    alone = table.seats == 1 and not table.slip_rate
    for player in range(len(finals)):
        shuffle(table)
        table.millionths, table.progression = np.floor(table.bankroll * 1e6 + 0.5), 1.0
        played, point, points = 0, 0, len(path_rounds) if player < len(paths) else 0
        while played < rounds and table.millionths >= 1e6:
            if table.dealt >= table.cut or table.ran_out:
                shuffle(table)
            table.start, table.start_count = table.dealt, table.count
            chart, until = LATER_CHART, rounds
            if played < table.switch_after:
                chart, until = FIRST_CHART, min(rounds, int(table.switch_after))
            ahead = 0
            if alone:
                # The last round is left for `play_round`. A poor player's rounds may well be taken back.
                most = int(min(MOST_AHEAD, until - played - 1, table.millionths / 1e6))
                ahead = play_ahead(table, automata[chart], most)
            table.bankrolls[U64(ahead)] = table.millionths
            while point < points and path_rounds[point] <= played + ahead:
                paths[player, point] = table.bankrolls[path_rounds[point] - played] / 1e6
                point += 1
            if table.millionths >= 1e6:
                play_round(table, chart)
            played += ahead + 1
        finals[player] = table.millionths / 1e6
        for rest in range(point, points):
            paths[player, rest] = finals[player]


def play_rounds(table: Any, automata: Automata, rounds: int) -> None:
    """Flat bets from an endless bankroll."""
    play_bankrolls(table, automata, rounds, np.zeros(1), np.zeros((0, 0)), np.zeros(0, np.int64))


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
        bits, a, b, c, counter = sfc64(a, b, c, counter)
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
