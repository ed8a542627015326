"""What lecture 02 and its lab plan say."""

import itertools

from blackjack_course.game import RANKS, hand_total
from support.lectures import LectureProse

prose = LectureProse("02-hands")


@prose.claims
def test_the_votes_have_the_answers_that_the_slides_give():
    assert prose.votes()[0].startswith("['Bridge', 'Park']\n")
    words = ["we", "like", "loops"]
    assert prose.names["count_long"](words) == 0
    prose.says("A. {}\n- B. 0\n- C. 0, then 1, then 2\n- D. 1", sum(len(word) > 3 for word in words))
    early, baskets = prose.asked("def to_pay")["to_pay"], ([15, 10, "coupon"], [15, "coupon", 10])
    prose.says("B. {} and {}", *map(early, baskets))
    prose.says("A. {} and {}", *map(prose.names["to_pay"], baskets))
    prose.given("takes 5 off a bill of 20", "C. 25 and 25")
    for letter, degrees in zip("ABCD", ([9, 4, 2], [7, 7, 7], [-3, 5, -8], [-3, -5, -8]), strict=True):
        assert (prose.names["warmest"](degrees) != max(degrees)) == (letter == "D")
        prose.says(f"{letter}. `{degrees}`")


@prose.claims
def test_soft_and_hard():
    busting = prose.names["busting_ranks"]
    assert hand_total(["K", "8"]) == hand_total(["A", "7"]) and not busting(["A", "7"])
    prose.says("{} ranks bust the hard hand", len(busting(["K", "8"])))
    prose.says("count {}", hand_total(["A"]))
    prose.given("index 0")


def test_a_total_falls_once_at_most():
    def falls(cards):
        totals = [hand_total(cards[:size]) for size in range(1, len(cards) + 1)]
        return sum(later < earlier for earlier, later in itertools.pairwise(totals))

    assert falls(["A", "7", "6"]) == 1
    assert max(map(falls, itertools.product(("A", *RANKS[:9:2]), repeat=5))) == 1


@prose.claims
def test_the_lab_plan():
    prose.says("A, A, 9 and A, 5, A, K")
    prose.says("They total {} and {}", hand_total(["A", "A", "9"]), hand_total(["A", "5", "A", "K"]))
    prose.says("add {} once", hand_total(["A"]) - 1)
    prose.given("the hand 10, A, A", "`[4, 7, 2]`, but returns 2", "returns 4", "With 2, the", "With 4, the")
