"""The house edge of a chart, or of the best play."""

import numpy as np

from blackjack_course.engine.exact.chances import chances
from blackjack_course.engine.exact.hands import ACE, TEN, Shoe, player_hands, sequence_chances
from blackjack_course.engine.exact.positions import chart_plays, code_numbers, legal_bits
from blackjack_course.engine.exact.values import best_payback, best_plays, chosen, payback
from blackjack_course.game.chart import CHOICES, TOTAL_ROWS, Chart
from blackjack_course.game.rules import Rules


def edge_from_shoe(chart: Chart | None, rules: Rules, shoe: Shoe) -> float:
    """The edge for any shoe that no round can empty. Without a chart, that of the best play."""
    table = chances(shoe, rules.hit_soft_17, rules.max_hands if chart is None or _splits(chart) else 1)
    where, legal = table.where, legal_bits(table.where, rules)
    if chart is None:
        paid = best_payback(table, legal)
        plays = best_plays(paid[:, where.unsplit], legal[where.unsplit])
    else:
        plays = chart_plays(code_numbers(chart, rules), where, legal)
        paid = payback(table, plays)
    reach = table.reach[where.deals].sum(axis=1)
    natural = player_hands().state[where.deals] == -21
    paid_back = np.where(natural, (1 + rules.payout) * reach, chosen(paid, plays, where.deals).sum(axis=1))
    # Against the dealer's natural nothing comes back, unless the player has one too.
    two_naturals = 4 * sequence_chances(np.bincount([TEN, ACE] * 2)[None], shoe)[0]
    return float(1 - (where.deal_orderings * paid_back).sum() - two_naturals)


def _splits(chart: Chart) -> bool:
    return any("Split" in CHOICES[code] for codes in chart.codes[len(TOTAL_ROWS) :] for code in codes)
