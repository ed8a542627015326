"""What lecture 05 and its lab plan say."""

import itertools

import pytest

from support.lectures import LectureProse

prose = LectureProse("05-game")

PAIRS = list(itertools.product(range(1, 7), repeat=2))


@prose.claims
def test_six_is_bust():
    results = [prose.names["referee"](*pair) for pair in PAIRS]
    prose.says(
        "Of the {} pairs of throws, you win {}, tie {} and lose {}",
        len(PAIRS),
        *map(results.count, (1, 0, -1)),
    )
    prose.says("lose {} coin in {} rounds", -sum(results), len(PAIRS))
    prose.says("about {} here", -36_000 * sum(results) / len(PAIRS))
    assert int(prose.printed("class Die")) == pytest.approx(-1000, abs=150)


@prose.claims
def test_the_votes_have_the_answers_that_the_slides_give():
    prose.says("A. 2\n- B. 1\n- C. {}", prose.asked("class Runner")["runner"].laps)
    assert prose.votes()[1] == "False\nTrue"
    assert prose.asked("class Playlist")["evening"].songs == ["Sunrise"]
    draft = prose.asked("def referee")["referee"]
    (wrong,) = (pair for pair in PAIRS if draft(*pair) != prose.names["referee"](*pair))
    prose.says("A. 6 and 2\n- B. 2 and 6\n- C. {} and {}", *wrong)
