"""What lecture 01 and its lab plan say."""

from blackjack_course.engine import play_values
from support.lectures import LectureProse

prose = LectureProse("01-advisor")


@prose.claims
def test_16_hits_against_a_9_and_stands_against_a_6():
    for upcard, words in (
        (9, "Against a 9, hitting loses {} and standing loses {}"),
        (6, "Against a 6, hitting loses {} and standing loses only {}"),
    ):
        gain = play_values(["10", "6"], upcard)
        assert (gain["Hit"] > gain["Stand"]) == (upcard == 9)
        prose.says(words, -100 * gain["Hit"], -100 * gain["Stand"])
    prose.given("16 against a 9", "shows a 9", "each 100 that")


def test_the_votes_have_the_answers_that_the_slides_give():
    assert prose.votes() == ["bronze", "Summer\nFalse", "0 0 0 4", "True\nFalse"]


@prose.claims
def test_only_the_order_on_the_boundary_shows_the_bug():
    delivery = prose.names["delivery"]
    (wrong,) = (order for order in range(100) if delivery(order) != (0 if order >= 30 else 4))
    prose.says("orders of {} or more", wrong)
    prose.says("D. {}, the number in the rule", wrong)
    prose.says("C. {}, the first number", min(order for order in range(100) if not delivery(order)))
    prose.given("A. 50, a typical", "B. 1,000,000, an extreme", "type `8`")


@prose.claims
def test_the_task_for_pairs():
    prose.given("up to 3 days late, 2 coins for up to 10 days, and 5 coins")
    prose.says("tests are {}, {}, {} and {} days", 3, 3 + 1, 10, 10 + 1)
