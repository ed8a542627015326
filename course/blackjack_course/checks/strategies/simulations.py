"""Judges lesson 06's simulate, by what play_one really did while it ran."""

from collections.abc import Sequence
from typing import Any

from blackjack_course.checks import Case, Problem
from blackjack_course.checks.authoring.chance import plausible_count
from blackjack_course.checks.running.comparing import same, show
from blackjack_course.checks.strategies import probes
from blackjack_course.checks.strategies.probes import COUNTS

# The chance of each of COUNTS, by the total on which the player stands and the number of decks.
# From 100 million rounds of engine.simulate, so each is within about 0.0001.
CHANCES = {
    (17, 1): (0.4125, 0.4927, 0.0949, 0.0465),
    (21, 2): (0.1610, 0.8275, 0.0115, 0.0458),
    (15, 4): (0.4213, 0.4962, 0.0825, 0.0454),
    (12, 8): (0.4168, 0.5196, 0.0636, 0.0452),
}
_RESULTS = {"wins": (1, 1.5), "losses": (-1,), "ties": (0,), "naturals": (1.5,)}
_COUNTING = {
    "wins": "every result above 0 is a win.",
    "losses": "a loss is a result below 0.",
    "ties": "a tie is a result of exactly 0.",
    "naturals": "a natural is a result of 1.5.",
}


def _happened(got: dict[str, Any], key: str) -> int:
    return sum(got["results"].get(result, 0) for result in _RESULTS[key])


def _adds_results(got: dict[str, Any], key: str) -> bool:
    """Whether this count is the sum of its results, where that differs from their number."""
    money = sum(result * got["results"].get(result, 0) for result in _RESULTS[key])
    return bool(got["counts"][key] == money != _happened(got, key)) and key != "ties"


def _how_played(got: dict[str, Any], rounds: int) -> Problem | None:
    """An answer may deal its own rounds. If it uses play_one, then exactly what happened is known."""
    played = sum(got["results"].values())
    text = f"played {played} round(s), not {rounds}."
    counted = sum(got["counts"][key] for key in COUNTS[:3])
    if abs(played - rounds) == 1 and counted == played and (played or rounds == 1):
        hint = "the loop is one round off. range(rounds) runs exactly that many times."
        return Problem(text, hint, near=True, general=rounds < 100)
    if played == 1 < rounds and counted == rounds:
        return Problem(text, "one shuffle cannot serve for all trials: play a new round inside the loop.")
    if played > max(rounds, counted):
        return Problem(
            text, "every call of play_one is a new round. Call it once per trial, and keep its result."
        )
    if played and played != rounds:
        return Problem(
            text, "the loop must run exactly `rounds` times, with its return after it.", general=True
        )
    if rounds >= 100 and played and len(got["results"]) == 1:
        hint = "a seed that is set inside the loop starts the same shuffle again every time. Set none here."
        return Problem("played the very same round every time.", hint)
    if rounds >= 100 and got["hands"] < 2:
        hint = "pass `strategy` on to play_one, in every round."
        return Problem("did not play its rounds by the strategy.", hint, general=not played)
    return None


def _miscounted(got: dict[str, Any], key: str) -> Problem:
    counted, happened, naturals = got["counts"][key], _happened(got, key), _happened(got, "naturals")
    text = f"counted {show(counted)} {key}, but there were {happened}."
    if _adds_results(got, key):
        return Problem(text, "this adds up the results, which are money. To count a round, add 1.")
    if naturals and (key, counted) in (("wins", happened - naturals), ("ties", happened + naturals)):
        return Problem(text, "every result above 0 is a win, so a natural's 1.5 counts as one too.")
    if (key, counted) == ("naturals", 0):
        return Problem(
            text,
            "no natural is ever counted. Its result is 1.5, and it is a win too, so it needs an `if` of its own.",
        )
    if all(got["counts"][other] <= 1 for other in COUNTS) and happened > 10:
        return Problem(
            text, "no count gets past 1. Start them at 0 once, before the loop, and add to them with +=."
        )
    if key in ("wins", "losses") and counted == happened + _happened(got, "ties"):
        return Problem(text, "a result of exactly 0 is a tie, and neither a win nor a loss.")
    return Problem(text, _COUNTING[key], general=True)


def _wrong_form(got: dict[str, Any]) -> Problem | None:
    """A result that is not a dictionary of the four counts. It is near if the right counts can be read from it."""
    counts, played = got["counts"], sum(got["results"].values())
    if isinstance(counts, dict) and set(COUNTS) <= set(counts):
        if all(counts[key] == int(counts[key]) or _adds_results(got, key) for key in COUNTS):
            return None
        shares = all(same(counts[key] * played, _happened(got, key)) for key in COUNTS)
        hint = "return whole numbers of rounds, not shares or money."
        return Problem(f"returned {show(counts)}.", hint, near=bool(played and shares))
    given = (
        counts.values() if isinstance(counts, dict) else counts if isinstance(counts, list | tuple) else []
    )
    right = [_happened(got, key) for key in COUNTS]
    near = bool(played) and sorted(filter(None, given)) == sorted(filter(None, right))
    hint = f"return a dictionary that always has the keys {show(COUNTS)}, even when a count is 0."
    return Problem(f"returned {show(counts)}.", hint, near=near)


def simulated(lowest: int, decks: int, rounds: int, parts: Sequence[str] = (*COUNTS, "decks")) -> Case:
    """`parts` are what this case looks at: some of the counts, and the number of "decks"."""
    keys = [part for part in parts if part in COUNTS]

    def judge(got: dict[str, Any]) -> Problem | None:
        counts = got["counts"]
        if problem := _wrong_form(got) or _how_played(got, rounds):
            return problem
        if "decks" in parts and (others := got["shoes"] - {decks}):
            return Problem(f"played with {min(others)} deck(s).", "pass `decks` on to play_one.")
        for key in keys:
            if got["results"] and counts[key] != _happened(got, key):
                return _miscounted(got, key)
            chance = CHANCES[lowest, decks][COUNTS.index(key)]
            if not plausible_count(counts[key], rounds, chance):
                text = f"counted {show(counts[key])} {key}, too far from the usual {rounds * chance:.0f} to be luck."
                hint = "each round needs a new shuffle, played by the given strategy. play_one does both."
                return Problem(text, hint, general=True)
        if "wins" in keys and (total := sum(counts[key] for key in COUNTS[:3])) != rounds:
            hint = "each round is one win, one loss or one tie, and the counts start at 0 in every call."
            return Problem(f"counted {total} rounds in all.", hint, general=True)
        return None

    says = f"simulate(strategy, {decks}, {rounds}), for a strategy that stands on {lowest},"
    return Case((lowest, decks, rounds), judge, probe=probes.simulation, says=says)
