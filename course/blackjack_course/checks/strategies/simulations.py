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
# With its seed, this short run has every kind of result.
FEW_ROUNDS = 31
_RULE = "play one new round in each pass, and add 1 to each count that its result belongs to."


def _happened(got: dict[str, Any], key: str) -> int:
    return sum(got["results"].get(result, 0) for result in _RESULTS[key])


def _how_played(got: dict[str, Any], rounds: int) -> Problem | None:
    """An answer may deal its own rounds. If it uses play_one, then exactly what happened is known."""
    played = sum(got["results"].values())
    counted = sum(got["counts"][key] for key in COUNTS[:3])
    text = f"played {played} round(s), not {rounds}, and counted {show(counted)}."
    if played > max(rounds + 1, counted):
        return Problem(
            text, "every call of play_one is a new round. Call it once per trial, and keep its result."
        )
    if played and played != rounds:
        return Problem(
            text, "the loop must run exactly `rounds` times, with its return after it.", general=True
        )
    if rounds >= FEW_ROUNDS and played and len(got["results"]) == 1:
        hint = "a seed that is set inside the loop starts the same shuffle again every time. Set none here."
        return Problem("played the very same round every time.", hint)
    if rounds >= FEW_ROUNDS and got["hands"] < 2:
        hint = "pass `strategy` on to play_one, in every round."
        return Problem("did not play its rounds by the strategy.", hint, general=not played)
    return None


def _wrong_form(got: dict[str, Any]) -> Problem | None:
    """A result that is not a dictionary of the four counts. It is near if the right counts can be read from it."""
    counts = got["counts"]
    if isinstance(counts, dict) and set(COUNTS) <= set(counts):
        return None
    given = (
        counts.values() if isinstance(counts, dict) else counts if isinstance(counts, list | tuple) else []
    )
    right = [_happened(got, key) for key in COUNTS]
    near = any(right) and sorted(filter(None, given)) == sorted(filter(None, right))
    hint = f"return a dictionary that always has the keys {show(COUNTS)}, even when a count is 0."
    return Problem(f"returned {show(counts)}.", hint, near=near)


def simulated(lowest: int, decks: int, rounds: int, parts: Sequence[str] = (*COUNTS, "decks")) -> Case:
    """`parts` are what this case looks at: some of the counts, and the number of "decks"."""
    keys = [part for part in parts if part in COUNTS]

    def judge(got: dict[str, Any]) -> Problem | None:
        counts, is_seen = got["counts"], bool(got["results"])
        if "decks" in parts and (others := got["shoes"] - {decks}):
            return Problem(f"played with {min(others)} deck(s).", "pass `decks` on to play_one.")
        if is_seen and not keys:
            return None
        if problem := _wrong_form(got) or _how_played(got, rounds):
            return problem
        # If the answer deals its own rounds, only its counts can speak for its decks.
        for key in keys or COUNTS:
            text, chance = f"counted {show(counts[key])} {key}", CHANCES[lowest, decks][COUNTS.index(key)]
            if is_seen and not same(counts[key], _happened(got, key)):
                return Problem(f"{text}, but there were {_happened(got, key)}.", _RULE, general=True)
            if counts[key] % 1 or not plausible_count(counts[key], rounds, chance):
                return Problem(
                    f"{text}, too far from the usual {rounds * chance:.0f} to be luck.", _RULE, general=True
                )
        if not is_seen and "ties" in keys and (total := sum(counts[key] for key in COUNTS[:3])) != rounds:
            return Problem(f"counted {total} rounds in all.", _RULE, general=True)
        return None

    says = f"simulate(strategy, {decks}, {rounds}), for a strategy that stands on {lowest},"
    return Case((lowest, decks, rounds), judge, probe=probes.simulation, says=says)
