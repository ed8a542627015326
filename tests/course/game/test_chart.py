import pytest

from blackjack_course.errors import InputError
from blackjack_course.game import ROWS, UPCARDS, Chart, named_chart

HITS = {
    "advisor": lambda total, up: (
        total <= 11 or (total == 12 and up not in (4, 5, 6)) or (total <= 16 and up >= 7)
    ),
    "basic": lambda total, up: total <= 11 or (total <= 16 and up >= 7),
    "aggressive": lambda total, up: total <= 15 or (total <= 17 and up >= 9),
    "conservative": lambda total, up: total <= 11 or (total == 12 and up >= 7),
    "mimic": lambda total, up: total <= 16,
}


@pytest.mark.parametrize("split", [False, True])
@pytest.mark.parametrize("name", HITS)
def test_named_charts_are_their_descriptions(name, split):
    chart = Chart.from_function(lambda total, up: "Hit" if HITS[name](total, up) else "Stand", split=split)
    assert chart == named_chart(name, split=split)
    assert hash(chart) == hash(named_chart(name, split=split))


def test_an_edit_makes_a_new_chart():
    chart = named_chart("basic")
    edited = chart.with_code("soft 18", 11, " d ")
    assert (chart.code("soft 18", 11), edited.code("soft 18", 11)) == ("S", "Dh")
    assert chart.differences(edited) == [("soft 18", 11)]
    assert len(ROWS) * len(UPCARDS) == 360


@pytest.mark.parametrize(
    ("cell", "message"),
    [
        (("hard 21", 2, "H"), "no row 'hard 21'"),
        (("hard 12", 1, "H"), "from 2 to 11"),
        (("hard 12", 11, "P"), "hard 12 against A holds 'P'"),
        (("hard 12", 2, ""), "hard 12 against 2 is empty"),
    ],
)
def test_a_bad_edit(cell, message):
    with pytest.raises(InputError, match=message):
        named_chart("basic").with_code(*cell)


@pytest.mark.parametrize(
    ("strategy", "soft_code"),
    [
        (lambda total, upcard, s: "Hit" if s else "Stand", "H"),
        (lambda total, upcard, soft=False: "Hit" if soft else "Stand", "H"),
        (lambda total, upcard, *, is_soft: "Hit" if is_soft else "Stand", "H"),
        (lambda total, upcard, soft, /: "Hit" if soft else "Stand", "H"),
        (lambda total, upcard, verbose=False: "Hit" if verbose else "Stand", "S"),
        (lambda *arguments: "Hit" if len(arguments) > 2 else "Stand", "S"),
    ],
)
def test_only_a_function_that_asks_is_told_of_soft_hands(strategy, soft_code):
    chart = Chart.from_function(strategy)
    assert (chart.code("soft 15", 5), chart.code("hard 15", 5)) == (soft_code, "S")


def test_double_and_surrender_get_a_second_choice():
    double, surrender = (
        Chart.from_function(lambda t, u, play=play: play) for play in ("Double", "Surrender")
    )
    assert [double.code(row, 5) for row in ("hard 11", "soft 17", "soft 18")] == ["Dh", "Dh", "Ds"]
    assert [surrender.code(row, 5) for row in ("hard 16", "hard 17")] == ["Rh", "Rs"]


@pytest.mark.parametrize("answer", [None, True, 1, "", "Hit me", "Split", "P", ["Hit"]])
def test_an_answer_that_is_no_play_is_named(answer):
    def advise(total, upcard):
        return answer if (total, upcard) == (13, 7) else "Hit"

    with pytest.raises(InputError) as caught:
        Chart.from_function(advise)
    assert f"advise returned {answer!r} for total 13 against upcard 7" in str(caught.value)


@pytest.mark.parametrize("error", [NotImplementedError, TypeError, ValueError])
def test_a_functions_own_error_passes_through(error):
    def advise(total, upcard):
        raise error

    with pytest.raises(error) as caught:
        Chart.from_function(advise)
    assert caught.type is error


def test_a_function_of_the_wrong_shape():
    with pytest.raises(InputError, match=r"must take \(total, upcard\)"):
        Chart.from_function(lambda total: "Hit")
