"""Decides which planted bugs a class of tests catches."""

import random
import re
from dataclasses import asdict, dataclass
from typing import Any

from blackjack_course.checks import Hint, Miss, Problem
from blackjack_course.checks.authoring.evidence import Test, both, code_of
from blackjack_course.checks.splits.planted_bugs import BUGS, MOST_SCRIPTS, all_wrong_outcome, transcript
from blackjack_course.checks.splits.probes import first_run, replay

Outcomes = dict[str, str]
Failure = dict[str, Any]

RIGHT = ""
NONSENSE = "nonsense"
# Several runs on the right game show up a test that fails only now and then.
RIGHT_VERSIONS = 4

_TO_CATCH = {
    "after a hit": "Start with a small pair, hit once, and look at what is offered next.",
    "mixed tens": "Every pair in your tests may be of one rank. Which pairs are not?",
    "fifth hand": "Keep drawing the same value and splitting. The hand in play must be a pair when you look.",
    "aces": "Split aces, give one a low card, and ask whether the round is over.",
    "natural": "One split hand must be an ace and a ten-value card, and the test must look at the net.",
    "as one": "While both hands end the same way, this bug pays the right amount. Make them differ.",
    "both bust": "The dealer only draws if a hand is still standing, so bust one hand and stand on the other.",
}
_IN_THE_NET = ("natural", "as one", "both bust")
_WHY_IT_FAILS = {
    "The round is over": (
        "this script has a spare play. A hand that busts or reaches 21 ends by itself, and so does a split ace."
    ),
    "cards ran out": "each split hand needs a second card, and the dealer draws to 17, all from `draws`.",
    "list of strings": 'ranks are text, so write "8" and not 8, and put them in a list.',
    "name 'assert": "an assertion is a method of the test, so it starts with `self.`",
    "takes 0 positional": "every test is a method, so its `def` line needs `self`.",
    "AssertionError": (
        "a test that fails on the right game is itself wrong. Assert what the right game does, "
        "and not what the bug does. Print what its script gives, and compare."
    ),
}


@dataclass(frozen=True)
class Findings:
    """`false_alarm` is a failure on the right game, if any. `set_off` are the bugs that changed some round."""

    false_alarm: str
    set_off: list[str]
    caught: list[str]


def versions_for(scripts: list[str]) -> list[tuple[str, Outcomes]]:
    """Each version of the game, by name, with what it makes of these scripts. Their order gives nothing away."""
    right = transcript(scripts)
    versions = [(bug, transcript(scripts, bug)) for bug in BUGS] + [(RIGHT, right)] * RIGHT_VERSIONS
    for net in (99, -99, None):
        versions.append(
            (NONSENSE, {script: all_wrong_outcome(outcome, net) for script, outcome in right.items()})
        )
    random.Random(f"planted {scripts}").shuffle(versions)
    return versions


def findings(
    versions: list[tuple[str, Outcomes]], runs: list[list[Failure]], at_first: list[Failure]
) -> Findings:
    right = dict(versions)[RIGHT]
    false_alarms, asserting = list(at_first), set()
    on_bugs: dict[str, list[Failure]] = {}
    for (name, outcomes), failures in zip(versions, runs, strict=True):
        # A version that these scripts cannot tell from the right game is the right game.
        if outcomes == right:
            false_alarms += failures
        elif name == NONSENSE:
            asserting |= {failure["test"] for failure in failures if failure["by_assertion"]}
        else:
            on_bugs[name] = failures
    also_on_right = {(alarm["test"], alarm["rounds"]) for alarm in false_alarms}
    stops = [(alarm["test"], alarm["rounds"]) for alarm in false_alarms if alarm["ends_test"]]

    def counts(failure: Failure) -> bool:
        test, rounds = failure["test"], failure["rounds"]
        if (test, rounds) in also_on_right or any(test == name and rounds > last for name, last in stops):
            return False
        # A crash in the class's own set-up belongs to no one test, and stops them all.
        return failure["by_assertion"] or test in asserting or (not test and bool(asserting))

    false_alarm = f"{false_alarms[0]['test'] or 'set-up'}: {false_alarms[0]['text']}" if false_alarms else ""
    return Findings(false_alarm, list(on_bugs), [bug for bug in on_bugs if any(map(counts, on_bugs[bug]))])


def cannot_be_judged(run: dict[str, Any]) -> Problem | None:
    """What is wrong with a first run, on the right game, that leaves nothing to plant a bug in."""
    if not run["tests"] and not run["failures"]:
        hint = "the class inherits from unittest.TestCase, and each test's name starts with test."
        return Problem("holds no tests.", hint)
    if not run["scripts"] and run["failures"]:
        return _false_alarm(f"{run['failures'][0]['test']}: {run['failures'][0]['text']}")
    if not run["scripts"]:
        return Problem(
            "never deals a round.", "call scripted_round inside each test, where the bugs are planted."
        )
    if len(run["scripts"]) > MOST_SCRIPTS:
        return Problem(
            f"deals more than {MOST_SCRIPTS} different rounds.", "a few well-chosen rounds will do."
        )
    return None


def _false_alarm(failure: str) -> Problem:
    text = f"has a test that fails on the right game.\n{failure}"
    for words, hint in _WHY_IT_FAILS.items():
        if words in failure:
            return Problem(text, hint)
    return Problem(text, "read the error, and try that test's lines in a cell of your own.", general=True)


def problem_with(version: str, found: Findings) -> Problem | None:
    """The tests must pass on the right version, and catch a buggy one."""
    if version == RIGHT:
        return _false_alarm(found.false_alarm) if found.false_alarm else None
    if version in found.caught:
        return None
    missed = "".join(f"\n- {text}" for bug, text in BUGS.items() if bug not in found.caught)
    if found.false_alarm:
        advice = "first fix the test that fails on the right game, which may be the one for this bug."
    elif version in found.set_off:
        part = "the net" if version in _IN_THE_NET else "what is offered"
        advice = f"one of your rounds sets it off, but no assertion notices. A test must look at {part}."
    else:
        # Only the code shows whether a test is missing or never runs, so TEST_SPLITS_HINTS decide.
        return Problem(f"misses these bugs:{missed}", _not_set_off(version), general=True)
    hint = f'for the bug "{version}", {advice}'
    return Problem(f"misses these bugs:{missed}", hint, general=bool(found.false_alarm))


def _not_set_off(bug: str) -> str:
    return f'for the bug "{bug}", none of your rounds sets it off. {_TO_CATCH[bug]}'


def _never_sets_off(*bugs: str) -> Test:
    return lambda miss: miss.problem.hint in map(_not_set_off, bugs)


def _repeats_a_name(miss: Miss) -> bool:
    names = re.findall(r"def (test\w*)", code_of(miss))
    return len(set(names)) < len(names)


def _misnames_a_test(miss: Miss) -> bool:
    code = code_of(miss)
    return any(
        f".{name}" not in code for name in re.findall(r"def (?!test|setUp|tearDown|_)(\w+)\(self\)", code)
    )


def _nests_a_test(miss: Miss) -> bool:
    return len(set(re.findall(r"(?m)^( +)def test", code_of(miss)))) > 1


TEST_SPLITS_HINTS = [
    Hint(
        "two of your tests have the same name, so only the second one runs. Give each a name of its own.",
        both(_never_sets_off(*BUGS), _repeats_a_name),
    ),
    Hint(
        "one of your methods never runs, because its name does not start with `test`, in small letters.",
        both(_never_sets_off(*BUGS), _misnames_a_test),
    ),
    Hint(
        "one test is indented inside another, so it never runs. Line up all the `def` lines.",
        both(_never_sets_off(*BUGS), _nests_a_test),
    ),
    *(Hint(_not_set_off(bug), _never_sets_off(bug)) for bug in BUGS),
]


def run_on_planted_bugs(tests: Any) -> dict[str, Any]:
    """A probe: the run on the right game, with the findings on all the versions."""
    run = first_run(tests)
    if cannot_be_judged(run):
        return run
    versions = versions_for(run["scripts"])
    runs = replay(tests, [outcomes for _, outcomes in versions])
    return run | {"found": asdict(findings(versions, runs, run["failures"]))}


def judge_planted_bug(version: str, run: dict[str, Any]) -> Problem | None:
    return cannot_be_judged(run) or problem_with(version, Findings(**run["found"]))
