"""Holds the figures in a lesson's Markdown, model answers included, against the code.

Each lesson has one file, tests/lessons/test_<name>_prose.py:

    prose = Prose("03-dealer")

    @prose.claims
    def test_the_bust_rate():
        prose.says("busts in about {}% of hands", dealer_odds(ONE_DECK).bust)

A test under `@prose.claims` takes no fixtures, and runs once. In it, use the first of these that fits:

- `says(phrase, *values)`: the lesson has this phrase, and each `{}` is its value, in digits or words,
  rounded as the lesson rounds it. `{}%` takes a fraction. For a looser figure, pass `about(value, within)`,
  `less_than(value)` or `more_than(value)`. Numbers written out in the phrase, such as the inputs that the
  test used, must be there as written.
- `examples(names)`: every "`call(...)` is ..." or "`call(...)` returns ..." of a function in `names` is run.
- `table(heading, check)`: `check(rows)` is true of the table whose first column has this heading. Rows are
  lists of text without backticks; `figures.numbers_in` reads cells such as "12 to 16".
- `quotes(*phrases)`: the phrases' numbers are also in the code cells just before or after their text.
- `given(*phrases)`: no code computes these, like a year or a story's numbers. Never use it for a result.

Keep phrases short and inside one paragraph. Capitals and bold do not matter, and a phrase holds every
place where it occurs.

tests/lessons/test_figures_are_held.py fails on any figure that nothing holds, and shows it. It holds the
points and the game's rules ("21", "3 to 2", "17 or more") for all lessons. support/figures.py decides what
is a figure: any number in digits, but for the numbers of lessons, exercises and list items and those in
code, and a number in words where it reads as a result.
"""

import functools
import re
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from blackjack_grader.model.rubric import without_rubric
from support.figures import NUMBER, figures_in, outside, rounds_to, value_of
from support.worked import lesson_named

PROSE = {}
ARITHMETIC = r"[−(]*\d[\d.]*(?:\)? ?[−+×/] ?\(?\d[\d.]*)*(?<!\.)"


@dataclass(frozen=True, eq=False)
class Claim:
    """Words to look for, and whether a match of them is right."""

    description: str
    pattern: re.Pattern
    is_right: Callable

    def spans(self, paragraph):
        return [match.span() for match in self.pattern.finditer(paragraph) if self.is_right(match)]


@dataclass(frozen=True)
class Between:
    low: float
    high: float


def about(value, within):
    return Between(value - within, value + within)


def less_than(value):
    """For "less than {}": the figure is above the value, and near enough to say something."""
    return Between(value, 3 * value)


def more_than(value):
    return Between(value / 3, value)


def phrase_claim(phrase, *values, after=""):
    before, *rest = phrase.split("{}")
    assert len(rest) == len(values), f"{phrase!r} needs one value for each {{}}, and has {values}"
    scales = [100 if words.startswith("%") else 1 for words in rest]

    def agrees(figure, value, scale):
        if isinstance(value, Between):
            return value.low <= value_of(figure) / scale <= value.high
        return rounds_to(value * scale, figure)

    def is_right(match):
        return all(agrees(*each) for each in zip(match.groups(), values, scales, strict=True))

    pattern = f"({NUMBER})".join(map(re.escape, [before, *rest]))
    description = f'"{after}{phrase}"' + (f" with {', '.join(map(str, values))}" if values else "")
    return Claim(description, re.compile(f"(?<={re.escape(after)}){pattern}", re.I), is_right)


def plain(cell):
    """The cell's text without the marks for bold, and without a rubric, whose points `release` checks."""
    return re.sub(r"(`[^`\n]*`)|\*\*", r"\1", without_rubric(cell.source))


class Prose:
    """A lesson's text, and the claims made of it."""

    def __init__(self, name):
        self.cells = lesson_named(name).source.cells
        self.text = "\n\n".join(plain(cell) for cell in self.cells if cell.cell_type == "markdown")
        self.tests, self.made, self.running = [], [], False
        PROSE[name] = self

    def claims(self, test):
        @functools.cache
        def problems():
            first, self.running = len(self.made), True
            try:
                test()
            finally:
                self.running = False
            return unsaid(self.made[first:], self.text)

        @functools.wraps(test)
        def run():
            assert not problems(), "\n".join(problems())

        self.tests.append(problems)
        return run

    def all_claims(self):
        for test in self.tests:
            test()
        return self.made

    def add(self, claim):
        assert self.running, "put @prose.claims above this test"
        self.made.append(claim)

    def says(self, phrase, *values):
        self.add(phrase_claim(phrase, *values))

    def given(self, *phrases):
        for phrase in phrases:
            self.says(phrase)

    def quotes(self, *phrases):
        for phrase in phrases:
            in_code = {float(n) for n in re.findall(r"\d[\d_]*(?:\.\d+)?(?<!_)", self.code_beside(phrase))}
            said = {abs(value_of(phrase[start:end])) for start, end in figures_in(phrase)}
            description = f'"{phrase}" with its numbers in the code beside it'
            self.add(Claim(description, phrase_claim(phrase).pattern, lambda _, ok=said <= in_code: ok))

    def code_beside(self, phrase):
        """The code between the phrase's cell and the text cells before and after it."""
        texts = [index for index, cell in enumerate(self.cells) if cell.cell_type == "markdown"]
        return "\n".join(
            cell.source
            for before, index, after in zip([0, *texts], texts, [*texts[1:], None], strict=False)
            if phrase.lower() in plain(self.cells[index]).lower()
            for cell in self.cells[before:after]
            if cell.cell_type == "code"
        )

    def table(self, heading, check):
        def is_right(match):
            lines = match[0].replace("`", "").splitlines()[2:]
            return check([[cell.strip() for cell in line.strip("|").split("|")] for line in lines])

        pattern = re.compile(rf"^\| {re.escape(heading)} \|.*(?:\n\|.*)*", re.M)
        self.add(Claim(f'a table "{heading}" that agrees with the code', pattern, is_right))

    def examples(self, names):
        def is_right(match):
            result = eval(match[1], dict(names))
            said = eval(match[2].strip("`").replace("−", "-").replace("×", "*"), {})
            is_numeric = not re.search("[A-Za-z\"'{]", match[2])
            return np.allclose(result, said, rtol=1e-9) if is_numeric else result == said

        call = rf"(?:{'|'.join(names)})\([^`]*\)"
        pattern = re.compile(rf"`({call})` (?:[^`.]* returns|returns|is) (`[^`]*`|{ARITHMETIC})")
        self.add(Claim("an example of a call, with the right result", pattern, is_right))
        for match in pattern.finditer(self.text):
            assert is_right(match), f"the code gives {eval(match[1], dict(names))!r}, but: {match[0]}"


@functools.cache
def spans(claim, paragraph):
    return claim.spans(paragraph)


def unsaid(claims, text):
    """A line for each claim that the text does not make."""
    paragraphs = text.split("\n\n")
    return [
        f"The lesson should have {claim.description}."
        + "".join(f" It says: {match[0]}" for match in claim.pattern.finditer(text))
        for claim in claims
        if not any(spans(claim, paragraph) for paragraph in paragraphs)
    ]


def unheld(claims, text):
    """A line for each figure of the text that no claim holds."""
    return [
        f"Nothing holds {paragraph[start:end]} in: {paragraph[max(0, start - 40) : end + 30]!r}"
        for paragraph in text.split("\n\n")
        if (figures := figures_in(paragraph))
        for start, end in outside(figures, [span for claim in claims for span in spans(claim, paragraph)])
    ]
