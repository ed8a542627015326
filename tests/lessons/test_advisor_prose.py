"""What lesson 01 says in words."""

from itertools import product

from blackjack_course.engine import house_edge
from blackjack_course.game import RANKS, UPCARDS, Chart, hand_total, named_chart
from blackjack_reference.advisor.hidden import advise
from support.figures import numbers_in
from support.prose import Prose
from support.worked import worked

prose = Prose("01-advisor")


@prose.claims
def test_the_lessons_table_is_the_advisor_strategy():
    def is_advised(rows):
        said = []
        for totals, advice in rows:
            play, otherwise = advice.split()[0].title(), advice.split()[-1].title()
            for total, upcard in product(sorted(numbers_in(totals, range(4, 22))), UPCARDS):
                said.append((total, upcard, play if upcard in numbers_in(advice) else otherwise))
        return said == [(*hand, advise(*hand)) for hand in product(range(4, 22), UPCARDS)]

    prose.table("Your total", is_advised)
    assert Chart.from_function(advise).differences(named_chart("advisor")) == []
    prose.says(f"with 16 against a 9 you {advise(16, 9)}")
    prose.says("stand on 12 against a {}, {} or {}", *(up for up in UPCARDS if advise(12, up) == "Stand"))
    prose.says('counts as "{} or higher"', min(up for up in UPCARDS if advise(16, up) == "Hit"))
    for total, upcard in (12, 3), (12, 4), (16, 7), (17, 7):
        prose.says(f"{total} against {upcard} ({advise(total, upcard)})")


def test_sixteen_probably_busts_and_eleven_never_does():
    assert sum(hand_total(["10", "6", rank]) > 21 for rank in RANKS) > len(RANKS) / 2
    assert max(hand_total(["5", "6", rank]) for rank in RANKS) == 21


def test_the_right_table_loses_slowly_and_a_wrong_row_loses_faster():
    stands_on_16 = house_edge(lambda total, upcard: "Stand" if total == 16 else advise(total, upcard))
    hits_17 = house_edge(lambda total, upcard: "Hit" if total == 17 else advise(total, upcard))
    assert 0 < house_edge(advise) < stands_on_16 < hits_17 < 0.1


@prose.claims
def test_the_zones():
    zone, totals = worked("01-advisor")["zone"], range(4, 31)

    def are_the_zones(rows):
        said = [
            (total, word.strip('"')) for span, word, _ in rows for total in sorted(numbers_in(span, totals))
        ]
        low_ace = hand_total(["5", "6", "A"]) - 11
        return said == [(total, zone(total)) for total in totals] and f"as {low_ace})" in rows[0][2]

    prose.table("Total", are_the_zones)
    prose.says("every total from {} to {}", totals[0], totals[-1])


@prose.claims
def test_the_examples_of_is_valid():
    names = worked("01-advisor")
    prose.table("Call", lambda rows: all(set(eval(calls, names)) == {eval(result)} for calls, result in rows))


@prose.claims
def test_the_other_figures():
    prose.quotes("charges 5 for children under 12, 7 for people of 65 or more, and 10 for", '"10 or more"')
    prose.given("a 10 and a 6. The dealer shows a 9", "16 against a 9? Keep the 16", "any number but 0")
    prose.given("each 100 dollars", "stand on every 16", "hitting every 17")
    prose.given("a king and a 7", "An ace and a 6")


@prose.claims
def test_the_warm_ups():
    prose.quotes(
        "up to 100 grams, 100 included, costs 2 to send. Up to 500 grams, 500 included, it costs 5",
        "heavier costs 9",
        "from 15 to 25 degrees",
        "under 16 ride the bus for 1. Everyone else pays 4 at night and 3 by day",
        "holds 6 eggs",
    )
