"""What lesson 01 says in words."""

from blackjack_course.engine import house_edge
from blackjack_course.game import RANKS, Chart, hand_total, named_chart
from blackjack_reference.advisor.hidden import advise


def test_the_lessons_table_is_the_advisor_strategy():
    assert Chart.from_function(advise).differences(named_chart("advisor")) == []
    assert advise(16, 9) == "Hit"


def test_sixteen_probably_busts_and_eleven_never_does():
    assert sum(hand_total(["10", "6", rank]) > 21 for rank in RANKS) > len(RANKS) / 2
    assert max(hand_total(["5", "6", rank]) for rank in RANKS) == 21


def test_the_right_table_loses_slowly_and_a_wrong_row_loses_faster():
    stands_on_16 = house_edge(lambda total, upcard: "Stand" if total == 16 else advise(total, upcard))
    hits_17 = house_edge(lambda total, upcard: "Hit" if total == 17 else advise(total, upcard))
    assert 0 < house_edge(advise) < stands_on_16 < hits_17 < 0.1
