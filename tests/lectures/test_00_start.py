"""What the lab plan of lesson 00 says."""

from support.lectures import LectureProse

prose = LectureProse("00-start")


@prose.claims
def test_the_task_for_pairs():
    prose.says("`coins = 5` and `coins = coins * 2`")
    prose.says("It is {}, and then {}", 5 * 2**3, 5 * 2)
    prose.given("a bet of 5")
