"""The numbers that lesson 07 states."""

import math
import random
from statistics import NormalDist

import numpy as np
import pytest

from blackjack_course import engine
from blackjack_course.game import Rules, shuffled_shoe
from support.prose import Prose, about
from support.worked import given_cell, worked

prose = Prose("07-noise")


def deviation(name, decks):
    run = engine.simulate(name, Rules(decks=decks), rounds=200_000, seed=7)
    return run.standard_error * math.sqrt(run.rounds)


@prose.claims
def test_the_exact_edges():
    one, six, eight = (engine.house_edge("basic", Rules(decks=decks)) for decks in (1, 6, 8))
    assert f"{six:.2%}" == "3.34%"
    prose.says("exact edge of `basic` is {}%", six)
    prose.says("exact edges are {}% and {}%", one, eight)
    for phrase in "about {} a point", "down to {} a point":
        prose.says(phrase, round(100 * (eight - one), 1))


@prose.claims
def test_the_margins():
    spread, reach = deviation("basic", 6), NormalDist().inv_cdf(0.975)
    prose.says("standard deviation is about {}", round(spread, 1))
    for phrase in "{} standard errors", "{} × deviation", "a missing {}":
        prose.says(phrase, reach)
    short, pooled, bar = (100 * reach * spread / math.sqrt(rounds) for rounds in (1000, 250_000, 50_000))
    prose.says("1,000 rounds has a margin of about {} points", short)
    prose.says("250,000 rounds of each strategy, for a margin of about {} points", pooled)
    prose.says("bars, with a margin of about {}", bar)
    apart = math.hypot(deviation("basic", 1), deviation("basic", 8))
    prose.says("from about {} to about {}", spread, apart)
    margin = 100 * reach * apart / math.sqrt(1000)
    prose.says("about {} × {} ÷ √1000, or nearly {} points", reach, apart, math.ceil(margin))
    assert margin % 1 > 0.5


@prose.claims
def test_the_examples():
    names = worked("07-noise")
    prose.examples(names)
    results = [1] * 172 + [-1] * 196 + [0] * 32
    prose.says("take {} rounds with 172 wins, 196 losses and 32 ties", len(results))
    prose.says(
        "edge is {} and the standard error is {}, which makes the interval {} to {}",
        -np.mean(results),
        names["standard_error"](results),
        *names["edge_interval"](results),
    )
    needed = names["rounds_needed"]
    prose.says("takes about {} rounds of each", round(needed(1.4, 0.005), -4))
    prose.says("Half the margin costs {} times the work", needed(1, 0.001) / needed(1, 0.002))
    prose.says("decimal place costs {} times", needed(1, 0.0001) / needed(1, 0.001))


@prose.claims
def test_when_the_rule_fails():
    names, rng = worked("07-noise"), random.Random(7)
    prose.says("`[-1, -1, -1, 1]` the formula gives {} to {}", *names["edge_interval"]([-1, -1, -1, 1]))
    played = [names["play_shoe"](names["basic"], shuffled_shoe(1, rng)) for _ in range(10_000)]
    prose.says("an edge above {} is impossible", -min(played))
    edge = -np.mean(played)

    def coverage(rounds):
        intervals = [names["edge_interval"](rng.choices(played, k=rounds)) for _ in range(5000)]
        return np.mean([low <= edge <= high for low, high in intervals])

    prose.says(
        "five rounds of `basic`, the interval holds the true edge only about {}%", about(coverage(5), 0.02)
    )
    assert coverage(100) == pytest.approx(0.95, abs=0.01)
    prose.says("The number {} comes from", NormalDist().inv_cdf(0.975))


def test_pairing_cuts_the_margin_to_less_than_half():
    names, rng = worked("07-noise"), random.Random(7)
    shoes = [shuffled_shoe(1, rng) for _ in range(4000)]
    differences = names["paired_differences"](names["basic"], names["conservative"], shoes)
    assert np.std(differences) < math.hypot(deviation("basic", 1), deviation("conservative", 1)) / 2
    assert names["cheaper"](*names["edge_interval"](differences)) == "First"


@prose.claims
def test_what_an_interval_promises():
    caught = 2 * NormalDist().cdf(1.96) - 1
    for phrase in "{}% of the", "{}% confidence", "the {}%", '"{}%"':
        prose.says(phrase, caught)
    for phrase in "about {} in a hundred", "{} misses in 100":
        prose.says(phrase, 100 * (1 - caught))
    prose.says("{} times in 20", 20 * caught)


@prose.claims
def test_the_other_figures():
    prose.quotes("200 estimates", "from 1,000 rounds", "13 people, at 4 to", "4,000 rounds each")
    prose.given(
        "three percentage points",
        "three points",
        "take 20 minutes",
        "not 1,000 times",
        "ten times the rounds",
        "four times the rounds",
    )
    prose.given("above 0", "below 0", "includes 0", "include 0", "side of 0", "1,000 rounds of each")
    prose.given("to less than half", "about half of such experiments")


@prose.claims
def test_the_change_of_sign():
    names = worked("07-noise")
    exec(given_cell("07-noise", "def as_losses"), names)
    exec(given_cell("07-noise", "def tins_needed"), names)
    prose.examples(names)
    prose.says("runs from −0.25 to +0.05, and the house's from {} to {}", *names["as_losses"](-0.25, 0.05))
    first, second = -0.03, -0.08
    prose.says("| Mean result | −0.03 | −0.08 | {} |", first - second)
    edges = [np.mean(names["edge_interval"]([mean, mean])) for mean in (first, second, first - second)]
    prose.says("| House edge | {} | {} | {} |", *edges)
    prose.given("a fraction, below 1")


def test_the_picture_of_the_shoes():
    names = worked("07-noise")
    shoe = eval(given_cell("07-noise", 'print("basic:"').splitlines()[0].removeprefix("shoe = "))

    def used(strategy, cards):
        before = len(cards)
        names["play_shoe"](names[strategy], cards)
        return before - len(cards)

    assert [used("conservative", list(shoe)), used("basic", shoe), used("conservative", shoe)] == [4, 5, 4]
