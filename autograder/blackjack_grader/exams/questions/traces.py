"""Questions that ask a student to follow a program, which may be their own."""

import ast
import functools
import itertools
import random
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from blackjack_grader.exams.questions import choices
from blackjack_grader.exams.questions.kinds import CRASH, QuestionKind, last_line, outcome, run_given
from blackjack_grader.exams.questions.listings import Listing, Names, small_changes
from blackjack_grader.exams.questions.question import Question, UnsuitableQuestion
from blackjack_grader.sandbox.listings import RETURNED, Run

# Given code is often wrong, or a student could answer from the rules of the game without reading it.
SHARE_MISTAKEN = 0.5
# A change sometimes makes no difference, or the old result could always be ruled out.
SHARE_UNCHANGED = 0.15
# Most lines run once or never. Only these shares of such questions are kept, so that no answer is a good guess.
SHARE_KEPT = {0: 0.2, 1: 0.3}
MOST_MISTAKES_RUN, MOST_CHANGES_RUN = 14, 6
_TIMES = {2: "second", 3: "third", 4: "fourth"}
_PLAIN_STATEMENTS = (
    ast.Assign | ast.AugAssign | ast.AnnAssign | ast.Return | ast.Expr | ast.Break | ast.Continue
)


@dataclass(frozen=True)
class OwnCode:
    """A student's notebook, and the way to run a listing that is made from it."""

    names: Names
    run: Callable[[Listing], Run]


@dataclass(frozen=True)
class _Trace:
    kind: QuestionKind
    listing: Listing
    run: Run
    runner: Callable[[Listing], Run]
    rng: random.Random
    is_last_try: bool


_Asked = tuple[str, tuple[str, ...], str]


def trace_question(
    kind: QuestionKind, rng: random.Random, own: OwnCode | None = None, is_last_try: bool = False
) -> Question:
    template = kind.template
    script, values = kind.script(rng)
    listing = kind.listing(script, own.names if own else None)
    if not own and template.exercise and rng.random() < SHARE_MISTAKEN:
        listing = next((each.listing for each in kind.mistaken(script, rng) if each.is_taught), listing)
    runner = own.run if own else run_given
    run = runner(listing)
    _check(run, may_crash=template.ask == "output")
    question, options, worked = _ASKS[template.ask](_Trace(kind, listing, run, runner, rng, is_last_try))
    opening = ""
    if template.exercise:
        whose = (
            f"the `{template.exercise}` that you handed in"
            if own
            else f"one version of `{template.exercise}`"
        )
        opening = f"This is {whose}. It may be right or wrong: follow the code as it is written."
    about = " ".join(filter(None, [opening, template.fill(template.text, values), *listing.explained]))
    worked = f"{worked}\n\n{template.fill(template.worked, values)}"
    return kind.question(f"{about}\n\n{question}", options, worked, code=listing.code, is_own=bool(own))


def _check(run: Run, may_crash: bool = False) -> None:
    if not outcome(run) or (run.error and (run.printed or not may_crash)):
        why = (
            f"stops with {run.error}"
            if outcome(run)
            else "runs for too long, or prints nothing that fits a line"
        )
        raise UnsuitableQuestion(f"its code {why}")
    if choices.needs_calculator(last_line(run)):
        raise UnsuitableQuestion(f"its result has more than {choices.DECIMALS} decimals")


def _printing(run: Run) -> str:
    return (
        "is the last line that the program prints"
        if "\n" in run.printed.strip()
        else "does the program print"
    )


def _wrong_outcomes(trace: _Trace, right: str, first: Iterable[str] = ()) -> Iterator[str]:
    """What the model answer, the known mistakes and small slips in the model answer print."""
    kind, rng, script = trace.kind, trace.rng, trace.listing.script
    model = kind.listing(script)
    changes = small_changes(model.definitions if kind.template.exercise else model.code)
    others = itertools.chain(
        [model],
        (each.listing for each in kind.mistaken(script, rng)),
        (model.with_line(*change) for change in rng.sample(changes, len(changes))),
    )
    runs = (run_given(each, traced=False) for each in itertools.islice(others, MOST_MISTAKES_RUN))
    found = choices.distinct(right, filter(None, itertools.chain(first, map(outcome, runs))), most=4)
    yield from found
    printed = [each.strip("`") for each in (right, *found) if each != CRASH]
    yield from (f"`{each}`" for each in choices.near_misses(printed, rng)) if printed else ()


def _output(trace: _Trace) -> _Asked:
    right = outcome(trace.run)
    options = choices.choose(right, _wrong_outcomes(trace, right), trace.rng)
    return f"What {_printing(trace.run)}?", options, worked_steps(trace.listing, trace.run)


def _change(trace: _Trace) -> _Asked:
    listing, rng, before = trace.listing, trace.rng, outcome(trace.run)
    ran = {step.line for step in trace.run.steps} - {len(listing.lines)}
    code = listing.definitions if trace.kind.template.exercise else listing.code
    changes = [(line, text) for line, text in small_changes(code) if line in ran and "`" not in text]
    must_differ = rng.random() > SHARE_UNCHANGED
    for line, text in rng.sample(changes, min(len(changes), MOST_CHANGES_RUN)):
        changed = listing.with_line(line, text)
        run = trace.runner(changed)
        right = outcome(run)
        if (
            right
            and not run.error
            and not (must_differ and choices.meaning(right) == choices.meaning(before))
        ):
            _check(run)
            options = choices.choose(right, _wrong_outcomes(trace, right, [before]), rng)
            question = f"Line {line} becomes this, indented as before:\n`{text.strip()}`\nWhat {_printing(run)} then?"
            return (
                question,
                options,
                f"Without the change it prints {before}. With it:\n{worked_steps(changed, run)}",
            )
    raise UnsuitableQuestion("no small change of a line alters what its code prints")


def _count(trace: _Trace) -> _Asked:
    listing, rng = trace.listing, trace.rng
    counts = Counter(step.line for step in trace.run.steps)
    lines = [line for line in _inner_lines(listing.code) if listing.lines[line - 1].startswith(" " * 5)]
    if not lines:
        raise UnsuitableQuestion("its code has no line inside a loop or a branch")
    right = rng.choice(sorted({counts[line] for line in lines}))
    if rng.random() > SHARE_KEPT.get(right, 1) and not trace.is_last_try:
        raise UnsuitableQuestion("none of its lines runs twice")
    line = rng.choice([line for line in lines if counts[line] == right])
    # A line cannot run more often than the loop around it, so higher counts would tempt nobody.
    lowest = max(0, min(right - rng.randint(0, 3), max(counts.values()) - choices.WRONG_CHOICES))
    wrong = [count for count in range(lowest, lowest + choices.WRONG_CHOICES + 1) if count != right]
    order = ", ".join(str(step.line) for step in trace.run.steps if not _is_heading(listing, step.line))
    worked = (
        f"The lines finish in this order: {order}. Line {line} is there {right} time{'s' * (right != 1)}."
    )
    question = f"How many times does line {line} run, in the whole program?"
    return question, tuple(map(str, [right, *wrong])), f"{worked}\n\n{worked_steps(listing, trace.run)}"


def _variable(trace: _Trace) -> _Asked:
    listing, rng = trace.listing, trace.rng
    lines, counts, moments = _inner_lines(listing.code), Counter[int](), []
    for step in trace.run.steps:
        counts[step.line] += 1
        for name, text in step.changes.items():
            is_fair = step.line in lines and name in listing.lines[step.line - 1] and "`" not in text
            if (
                is_fair
                and name != RETURNED
                and counts[step.line] in _TIMES
                and not choices.needs_calculator(text)
            ):
                moments.append((step.line, counts[step.line], name, text))
    if not moments:
        raise UnsuitableQuestion("no line of its code changes a variable on a second pass")
    line, time, name, right = rng.choice(moments)
    changes = [step.changes for step in trace.run.steps]
    others = [each[name] for each in changes if name in each]
    others = rng.sample(others, len(others))
    others += [text for each in changes for text in each.values() if _form(text) == _form(right)]
    others = [choices.rounded(text) for text in choices.distinct(right, others, most=4) if "`" not in text]
    wrong = itertools.chain(others, choices.near_misses([right, *others], rng))
    when = f"just after line {line} has run for the {_TIMES[time]} time"
    options = tuple(f"`{each}`" for each in choices.choose(right, wrong, rng))
    worked = f"{worked_steps(listing, trace.run)}\n\nSo {when}, `{name}` is `{right}`."
    return f"What is the value of `{name}` {when}?", options, worked


_ASKS = {"output": _output, "change": _change, "count": _count, "variable": _variable}


def _form(text: str) -> str:
    return text.lstrip("-")[:1].strip("0123456789")


@functools.lru_cache(100)
def _inner_lines(code: str) -> list[int]:
    """The indented lines that hold one plain statement. People disagree on how often a `for` line runs."""
    statements = [node for node in ast.walk(ast.parse(code)) if isinstance(node, ast.stmt)]
    lines, starts = code.split("\n"), Counter(node.lineno for node in statements)
    return sorted(
        node.lineno
        for node in statements
        if isinstance(node, _PLAIN_STATEMENTS)
        and lines[node.lineno - 1][: node.col_offset].isspace()
        and node.lineno == node.end_lineno
        and starts[node.lineno] == 1
        and not any(isinstance(each, ast.comprehension | ast.Lambda) for each in ast.walk(node))
    )


def _is_heading(listing: Listing, line: int) -> bool:
    return listing.lines[line - 1].lstrip().startswith(("def ", "class ", "import ", "from ", "@"))


def worked_steps(listing: Listing, run: Run) -> str:
    """What each line does to the variables, and how the program ends."""
    told = []
    for line, changes in run.steps:
        effects = [
            f"returns `{text}`" if name == RETURNED else f"sets `{name}` to `{text}`"
            for name, text in changes.items()
            if "`" not in text and not name.startswith(".")
        ]
        if effects and not _is_heading(listing, line):
            told.append(f"Line {line} {' and '.join(effects)}.")
    end = f"It then stops with `{run.error}`." if run.error else f"The program prints {outcome(run)}."
    return " ".join([*told, end])
