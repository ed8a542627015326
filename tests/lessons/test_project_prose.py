"""The figures in the project's text."""

from blackjack_course.casino import game
from blackjack_course.casino.rules import casino_for
from blackjack_course.checks.project.exercises import SECONDS
from support.checking import hidden_groups
from support.grading import PROJECT
from support.prose import Prose, about
from support.worked import given_cell

prose = Prose("11-project")


@prose.claims
def test_the_warm_ups():
    names = {}
    for name in "average_chances", "square_chances":
        exec(given_cell("11-project", f"def {name}"), names)
    prose.examples({name: names[name] for name in ("average_chances", "square_chances")})
    prose.quotes("list of 50 random", "moves you 1 or 2 squares", "square 3 or beyond")


@prose.claims
def test_the_limits():
    casinos = [casino_for(code, "") for code in range(300)]
    # Every card adds at least 1 to the dealer's total.
    assert max(casino.cards_to_win - 1 + casino.dealer_stops + 1 for casino in casinos) <= 30
    assert all(
        game.total(casino, ["A"] * (casino.dealer_stops + 1)) > casino.dealer_stops for casino in casinos
    )
    prose.quotes("shoe of 30 random cards")
    cases = sum(len(group.cases) for group in hidden_groups(PROJECT, "stand_and_hit"))
    prose.says("allows {} seconds for about {} hands", SECONDS, about(cases, 50))


@prose.claims
def test_the_other_figures():
    prose.given(
        "more than two cards",
        "and 0 for neither",
        "95% interval",
        "20 bets in your pocket",
        "200 rounds",
        "about 300 words",
    )
