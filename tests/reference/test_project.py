"""The project's casinos, their exact figures, and what a copied answer earns."""

import os
import random
import statistics
from dataclasses import fields, replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from blackjack_course.casino import game, placard
from blackjack_course.casino.rules import Casino, casino_for
from blackjack_course.checks.authoring.chance import mean_margin
from blackjack_course.checks.project.exercises import exact_cases
from blackjack_course.checks.project.hands import worked_hands
from blackjack_course.engine import house_edge
from blackjack_course.game import RANKS, Chart, Rules
from blackjack_grader.model.lesson import as_bytes
from blackjack_grader.publish.samples import samples, solutions, submission
from blackjack_grader.publish.variants import solved_source
from blackjack_reference.project import grader_for
from blackjack_reference.project.solver import Solver
from support.checking import run_cell, visible_verdict
from support.grading import PROJECT, graded

CODES = [f"sample-{number:03}" for number in range(400)]
CASINOS = [casino_for(code, "example") for code in CODES]
CASINOS_TRIED = int(os.environ.get("BLACKJACK_TEST_CASINOS", 4))
PINNED = Casino(
    limit=23,
    ace=9,
    face="K",
    face_value=6,
    missing=("4", "8"),
    dealer_stops=20,
    hits_soft=True,
    payout=2,
    tie=-1,
    cards_to_win=6,
    twist="mercy",
)


def test_a_code_keeps_its_casino():
    assert casino_for("20270001", "spring") == PINNED
    assert casino_for(20270001, " Spring ") == casino_for(" ２０２７０００１", "spring") == PINNED
    assert casino_for("20270001", "autumn") != PINNED


def test_there_are_thousands():
    assert len({casino_for(number, "spring") for number in range(5000)}) > 4900


@given(st.text(min_size=1).filter(lambda text: any(map(str.isalnum, text))), st.text())
def test_any_code_has_a_casino(code, term):
    assert len(casino_for(code, term).values) == 11


@pytest.mark.slow
def test_each_is_playable_and_asks_the_same_work():
    for casino in CASINOS[:100]:
        solver = Solver(casino)
        assert abs(solver.edge()) < 0.15
        hands = [
            [*cards, rank] for cards in (["2"], ["10"], ["10", "2"]) for rank in casino.values if rank != "A"
        ]
        values = [solver.stand_and_hit(cards, "10") for cards in hands if game.can_hit(casino, cards)]
        assert {stand > hit for stand, hit in values} == {True, False}
        assert [len(rules) for rules in placard.sections(casino).values()] == [5, 3, 6]


@pytest.mark.parametrize("casino", CASINOS[:12], ids=CODES[:12])
def test_no_rule_is_idle_or_left_off_the_placard(casino):
    edge, usual = Solver(casino).edge(), Casino()
    changes = {field.name: getattr(usual, field.name) for field in fields(Casino) if field.name != "face"}
    changes |= {"hits_soft": not casino.hits_soft, "dealer_stops": casino.dealer_stops - 1}
    for name, value in changes.items():
        other = replace(casino, **{name: value})
        assert abs(Solver(other).edge() - edge) > 1e-6, name
        assert placard.sections(other) != placard.sections(casino), name


def simulated_edge(casino, solver, rounds, rng):
    """Written from the placard, with whole arrays. Only the choice of play comes from the solver."""
    ranks = [rank for rank in RANKS if rank not in casino.missing]
    worth = [
        1 if r == "A" else casino.face_value if r == casino.face else 10 if r in "JQK" else int(r)
        for r in ranks
    ]

    def draw():
        return rng.choice(worth, rounds)

    def best(low, ace):
        return np.where(ace & (low + casino.ace - 1 <= casino.limit), low + casino.ace - 1, low)

    hits = np.zeros((40, 2, 8, 11), bool)
    for low, ace, count, up in np.ndindex(casino.limit + 1, 2, casino.cards_to_win, 11):
        if count >= 2 and low >= 2 and up in worth:
            hand = low, bool(ace)
            hits[low, ace, count, up] = solver._hit(hand, count, up) > solver._stand(solver._total(hand), up)

    first, second, up, hole = draw(), draw(), draw(), draw()
    low, ace, count = first + second, (first == 1) | (second == 1), np.full(rounds, 2)
    their_low, their_ace = up + hole, (up == 1) | (hole == 1)
    natural, their_natural = ace & (low == 11), their_ace & (their_low == 11)
    while (hitting := hits[low, ace.astype(int), count, up]).any():
        card = draw() * hitting
        low, ace, count = low + card, ace | (card == 1), count + hitting
    while True:
        theirs = best(their_low, their_ace)
        soft_stop = casino.hits_soft & (theirs == casino.dealer_stops) & (theirs != their_low)
        if not (drawing := (theirs < casino.dealer_stops) | soft_stop).any():
            break
        card = draw() * drawing
        their_low, their_ace = their_low + card, their_ace | (card == 1)

    mine, over = best(low, ace), casino.limit + 1
    win = np.where((casino.twist == "top") & (mine == casino.limit), 1.5, 1)
    lines = [
        (natural & their_natural, 0),
        (natural, casino.payout),
        (their_natural, -1),
        (mine >= over, np.where((casino.twist == "mercy") & (mine == over), -0.5, -1)),
        (count == casino.cards_to_win, 1),
        (theirs >= over, np.where((casino.twist == "spared") & (theirs == over), 0, win)),
        (mine > theirs, win),
        (mine == theirs, casino.tie),
    ]
    return -np.select(*zip(*lines, strict=True), default=-1).mean()


def test_the_exact_edge_agrees_with_a_separate_simulation():
    rng, rounds = np.random.default_rng(14), 200_000
    errors = []
    for casino in CASINOS[:30]:
        solver = Solver(casino)
        errors.append(simulated_edge(casino, solver, rounds, rng) - solver.edge())
    assert max(map(abs, errors)) < mean_margin(rounds, 1.2, 2.2)
    for twist in ("top", "spared", "mercy"):
        same = [error for error, casino in zip(errors, CASINOS, strict=False) if casino.twist == twist]
        assert abs(statistics.mean(same)) < 4 / (rounds * len(same)) ** 0.5


@pytest.mark.parametrize(("hits_soft", "payout"), [(False, 1.5), (True, 1.2)])
def test_with_ordinary_rules_it_is_the_exact_engine_on_a_large_shoe(hits_soft, payout):
    solver = Solver(Casino(hits_soft=hits_soft, payout=payout))

    def play(total, upcard, soft):
        up = 1 if upcard == 11 else upcard
        hand = (total - 10 * soft, soft)
        return "Hit" if solver._hit(hand, 2, up) > solver._stand(total, up) else "Stand"

    chart = Chart.from_function(play)
    edge = {
        decks: house_edge(chart, Rules(decks=decks, hit_soft_17=hits_soft, payout=payout))
        for decks in (8, 16)
    }
    # The edge is nearly a straight line in one over the number of decks.
    assert solver.edge() == pytest.approx(2 * edge[16] - edge[8], abs=1e-5)


def total(answers):
    return sum(result.score for result in graded(submission(PROJECT, answers), PROJECT).values())


@pytest.mark.slow
def test_a_model_answer_earns_full_marks_and_a_copy_under_half():
    copies = []
    for own, other in random.Random(14).sample(list(zip(CODES, CODES[1:], strict=False)), 10):
        answers = solutions(PROJECT, own)
        assert total(answers) == PROJECT.max_score
        copies.append(total(answers | {"casino_code": f'casino_code = "{other}"'}))
    assert statistics.mean(copies) < PROJECT.max_score / 2, copies


@pytest.mark.sweep
@pytest.mark.parametrize("code", CODES[:: len(CODES) // CASINOS_TRIED])
def test_no_slip_goes_unnoticed_at_any_casino(code):
    grade, right = grader_for(code, "example"), solutions(PROJECT, code)
    imports = next(cell.source for cell in PROJECT.source.cells if cell.cell_type == "code")
    for sample in samples(PROJECT, code):
        if sample.exercise != "simulate_edge":
            names = run_cell(
                "\n".join([imports, *(right | {sample.exercise: sample.code}).values()]),
                {"__name__": "__main__"},
            )
            score = grade.score(sample.exercise, names[sample.exercise], 10)
            assert (score == 10) == sample.right and sample.hint in score.verdict.hint, (
                sample.code,
                score.verdict,
            )


def scored(code, name, old, new):
    """The score out of 10 of a casino's model answer with one change."""
    answers = solutions(PROJECT, code)
    assert old in answers[name]
    answers[name] = answers[name].replace(old, new)
    imports = next(cell.source for cell in PROJECT.source.cells if cell.cell_type == "code")
    names = run_cell("\n".join([imports, *answers.values()]), {"__name__": "__main__"})
    return grader_for(code, "example").score(name, names[name], 10)


@pytest.mark.parametrize("code", CODES[:: len(CODES) // CASINOS_TRIED])
def test_a_bust_hand_does_not_win_by_its_number_of_cards(code):
    too_early = f"    if len(player) == {casino_for(code, 'example').cards_to_win}:\n        return 1\n"
    score = scored(code, "settle", "    mine = ", f"{too_early}    mine = ")
    assert score < 10 and "line 2 before line 3" in score.verdict.hint


@pytest.mark.parametrize(
    ("name", "old", "new", "hint"),
    [
        ("card_values", '"Q": 3', '"Q": 10', "counts 3 here"),
        ("best_total", "12 - 1", "12", "already counts 1"),
        ("dealer_turn", "!= 19", "< 0", "hits a soft 19"),
        ("settle", "mine == 25", "mine == 25 and mine < 24", "never reaches it"),
        ("dealer_chances", "total != low", "False", "hits a soft 19"),
    ],
)
def test_one_misread_rule_is_named_and_keeps_half(name, old, new, hint):
    score = scored("20270042", name, old, new)
    assert 5 <= score < 10 and hint in score.verdict.hint


def test_a_hand_with_an_ace_is_not_always_soft():
    score = scored("20270042", "dealer_turn", "sum([values[rank] for rank in hand]) != 19", '"A" in hand')
    assert "only soft while" in score.verdict.hint


def test_the_checks_accept_the_exact_answers_at_every_casino():
    for casino in CASINOS[: 25 * CASINOS_TRIED]:
        solver = Solver(casino)
        for name, cases in exact_cases(casino).items():
            assert [case.expected(getattr(solver, name)(*case.args)) for case in cases] == [None] * len(cases)


def test_the_source_holds_its_own_casinos_model_answers():
    assert as_bytes(solved_source(PROJECT, "example")) == as_bytes(PROJECT.source)


def test_the_samples_fit_every_kind_of_casino():
    assert {len(samples(PROJECT, code)) for code in CODES[:40]} == {len(samples(PROJECT))}


@pytest.mark.parametrize(
    "code",
    [
        "def card_values():\n    return casino_for(casino_code, TERM).values",
        "values = casino_for(casino_code, TERM).values\ndef card_values():\n    return values",
        "from blackjack_course.checks.project.exercises import casino_for as rules\n"
        "def card_values(known=list(map(rules, [casino_code], [TERM]))):\n    return known[0].values",
    ],
)
def test_an_answer_cannot_ask_the_package_for_the_rules(code):
    answers = solutions(PROJECT) | {
        "card_values": f"from blackjack_course.casino.rules import casino_for\n{code}"
    }
    result = graded(submission(PROJECT, answers), PROJECT, only=["card_values"])["card_values"]
    assert result.score == 0 and "borrowed" in result.message


def test_the_check_says_when_the_two_edges_disagree():
    verdict = visible_verdict(PROJECT, "exact_edge", "def exact_edge():\n    return 0.3")
    assert "but your simulation of best_play gives" in verdict.detail


def test_the_worked_hands_hold_a_bust_on_the_winning_card():
    for casino in CASINOS[: 5 * CASINOS_TRIED]:
        kinds = worked_hands(casino, "hidden")["settle"]["a player who is bust"]
        assert any(len(found[0][0]) == casino.cards_to_win for found in kinds.values())


def results_with(name, old, new, *others):
    """Through the real grader, at a casino that is not the source's."""
    answers = solutions(PROJECT, "20270042")
    assert old in answers[name]
    answers[name] = answers[name].replace(old, new)
    return graded(submission(PROJECT, answers), PROJECT, only=[name, *others])


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("hand_total", "low = 0", "low = 1"),
        ("play_round", "dealer[0]", "dealer[1]"),
        ("simulate_edge", "np.mean(results)", "np.mean(result)"),
        ("dealer_chances", "chance / len", "chance * len"),
    ],
)
def test_one_slip_is_placed_and_earns_half(name, old, new):
    result = results_with(name, old, new)[name]
    assert result.max_score / 2 <= result.score < result.max_score and result.line and new in result.hint


def test_a_group_fails_only_for_what_its_name_says():
    groups = results_with("best_total", "return high", "return low")["best_total"].groups
    assert [group.name for group in groups if group.score == group.max_score] == ["hands with no ace"]


def test_damage_to_a_hand_costs_only_its_own_exercise():
    emptying = "    while cards:\n        rank = cards.pop()\n        has_ace = has_ace or rank == 'A'\n"
    old = '    for rank in cards:\n        low += values[rank]\n    return best_total(low, "A" in cards)'
    new = f"    has_ace = False\n{emptying}        low += values[rank]\n    return best_total(low, has_ace)"
    own, other = results_with("hand_total", old, new, "settle").values()
    assert own.score == own.max_score - 1 and "belongs to the caller" in own.hint
    assert other.score == other.max_score
