"""Questions about a program with a known mistake in it: which line is faulty, and which test exposes it."""

import ast
import random
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from blackjack_grader.exams.questions import choices
from blackjack_grader.exams.questions.kinds import (
    CRASH,
    BuggyListing,
    QuestionKind,
    last_line,
    outcome,
    run_given,
)
from blackjack_grader.exams.questions.listings import Listing, changed_line, small_changes
from blackjack_grader.exams.questions.question import Question, UnsuitableQuestion
from blackjack_grader.exams.questions.traces import worked_steps

MOST_TESTS_TRIED = 30
# With fewer known mistakes than this, small slips are planted too, so that the versions differ.
FEWEST_BUGS = 4


def _slips(kind: QuestionKind, model: Listing) -> list[tuple[int, str]]:
    """Only in the code that is being asked about, and not in the lines that call it."""
    lines = model.lines
    changes = small_changes(model.definitions if kind.template.exercise else "\n".join(lines[:-1]))
    return [(line, text) for line, text in changes if text.startswith(" ") or not kind.template.exercise]


def _bugs(kind: QuestionKind, model: Listing, rng: random.Random) -> list[BuggyListing]:
    known = [each for each in kind.mistaken(model.script, rng) if each.is_taught]
    slips = _slips(kind, model) if len(known) < FEWEST_BUGS else []
    return known + [BuggyListing(model.with_line(*slip)) for slip in rng.sample(slips, len(slips))]


def _is_same(one: str, other: str) -> bool:
    return choices.meaning(one) == choices.meaning(other)


def _rule(bug: BuggyListing) -> str:
    return bug.hint[:1].upper() + bug.hint[1:]


def faulty_line_question(kind: QuestionKind, rng: random.Random) -> Question:
    """Each choice is a whole repair, since a bare line number is ambiguous: a bug can often be mended elsewhere."""
    script, values = kind.script(rng)
    model = kind.listing(script)
    right_run, bugs = run_given(model), _bugs(kind, model, rng)
    wanted = outcome(right_run)
    if not wanted or right_run.error or choices.needs_calculator(last_line(right_run)):
        raise UnsuitableQuestion("its code prints no short, round result")
    changes = {change: bug for bug in bugs if (change := changed_line(model.code, bug.listing.code))}
    # Each line is as likely to be the faulty one, however many mistakes it has.
    chosen = rng.choice(sorted({line for line, _ in changes}) or [0])
    for line, bug in ((line, bug) for (line, _), bug in changes.items() if line == chosen):
        run = run_given(bug.listing)
        if choices.needs_calculator(last_line(run)):
            continue
        if run.error or not outcome(run) or _is_same(outcome(run), wanted):
            continue
        slips = _slips(kind, model)
        others = [*changes, *rng.sample(slips, len(slips))]
        wrong = list(_failed_repairs(bug.listing, line, others, wanted))[: choices.WRONG_CHOICES]
        if len(wrong) == choices.WRONG_CHOICES:
            right = _repair(line, model.lines[line - 1])
            about = " ".join([kind.template.fill(kind.template.text, values), *bug.listing.explained])
            text = (
                f"{about}\n\nOne line is faulty. The program should print {wanted}, but it prints {outcome(run)}. "
                "Which new line mends it? The indentation stays the same."
            )
            worked = (
                f"As it is written: {worked_steps(bug.listing, run)}\n\n{_rule(bug)}\n\n"
                f"With {right[0].lower()}{right[1:]} it prints {wanted}. With each of the other changes it does not."
            )
            return kind.question(text, [right, *wrong], worked, code=bug.listing.code)
    raise UnsuitableQuestion("no mistake in one line changes what its code prints")


def _repair(line: int, text: str) -> str:
    return f"Line {line} as `{text.strip()}`"


def _failed_repairs(bug: Listing, faulty: int, changes: list[tuple[int, str]], wanted: str) -> Iterator[str]:
    """For different lines as far as possible, so that the faulty one is not the one that is named most."""
    waiting, lines = list(dict.fromkeys(changes)), [faulty]
    while waiting and len(lines) <= choices.WRONG_CHOICES:
        line, text = change = min(waiting, key=lambda change: lines.count(change[0]))
        waiting.remove(change)
        if text != bug.lines[line - 1] and len(_repair(line, text)) <= choices.LONGEST_CHOICE:
            result = outcome(run_given(bug.with_line(line, text), traced=False))
            if result not in ("", CRASH) and not _is_same(result, wanted):
                lines.append(line)
                yield _repair(line, text)


def exposing_test_question(kind: QuestionKind, rng: random.Random) -> Question:
    template = kind.template
    script, values = kind.script(rng, calls=1)
    model = kind.listing(script)
    if not (bugs := _bugs(kind, model, rng)):
        raise UnsuitableQuestion("its code has no known mistake")
    bug = bugs[0]
    passing: dict[str, None] = {}
    failing: list[tuple[str, str]] = []
    for _ in range(MOST_TESTS_TRIED):
        with suppress(UnsuitableQuestion, ValueError, SyntaxError):
            call = template.fill(template.call, template.values(rng))
            wanted, got = _returned(model, call), _returned(bug.listing, call)
            if len(test := f"`{call}` should be `{wanted}`") > choices.LONGEST_CHOICE:
                continue
            if ast.literal_eval(wanted) == ast.literal_eval(got):
                passing[test] = None
            else:
                failing.append((test, f"`{call}` is `{got}` here, and should be `{wanted}`."))
        if failing and len(passing) >= choices.WRONG_CHOICES:
            about = " ".join([template.fill(template.text, values), *bug.listing.explained])
            text = f"{about}\n\nThis version has a bug. Each test below is right. Which one does this version fail?"
            worked = (
                f"{failing[0][1]} The other calls give the right results in spite of the bug.\n\n{_rule(bug)}"
            )
            code = bug.listing.code.rpartition("\n")[0].rstrip()
            return kind.question(
                text, [failing[0][0], *list(passing)[: choices.WRONG_CHOICES]], worked, code=code
            )
    raise UnsuitableQuestion("no mistake in its code passes some of its calls and fails others")


def _returned(listing: Listing, call: str) -> str:
    before = listing.script.rpartition("\n")[0]
    run = run_given(replace(listing, script=f"{before}\nprint(repr({call}))"), traced=False)
    if not (line := last_line(run)) or choices.needs_calculator(line):
        raise UnsuitableQuestion("a call gives no short, round result")
    return choices.rounded(line).replace("'", '"')
