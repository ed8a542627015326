"""Searches for the smallest change that makes a program pass every test, under a budget of steps.

A test is only a number here, so the search serves an exercise's cases and an ordinary nbgrader test alike.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from blackjack_course.checks.diagnosis.edits import slips
from blackjack_course.checks.diagnosis.edits.borrowed import changed_tokens
from blackjack_course.checks.diagnosis.edits.listing import model_edits, own_edits
from blackjack_course.checks.diagnosis.edits.source import Edit, Vocabulary
from blackjack_course.checks.diagnosis.programs import Program

# The steps for each pass of the search. A million take about half a second.
ONE_EDIT_STEPS, BORROWED_STEPS, TWO_EDITS_STEPS = 1_500_000, 800_000, 700_000
# What it costs to ask a worker, and to compile a program and judge it, before it has run a line.
STEPS_PER_REQUEST, STEPS_PER_PROGRAM, STEPS_PER_LETTER = 4000, 200, 1
# A call first gets a few times the steps that the student's own code took, and more only if it needs them.
FEWEST_STEPS, MOST_STEPS, MORE_STEPS = 3000, 8_000_000, 12
FIRST_BATCH, LARGEST_BATCH, STEPS_PER_BATCH = 12, 64, 150_000
# A borrowed piece of up to this many tokens is tried before two edits are.
SMALL_PIECE = 5
MOST_FIRST_EDITS, DEAREST_OF_TWO = 6, 4.0
# An edit of a helper in another cell is less likely. A repair this much dearer than the best is still a rival.
HELPER_COST, RIVAL = 1.0, 0.4
# Many edits would pass a few simple tests by accident, so there only the likeliest count.
DEAREST_IN_WEAK_TESTS = 1.0


class ProgramResult(NamedTuple):
    """What one program did in some tests. Those in neither list ran out of steps, or were not reached."""

    passed: Sequence[int]
    failed: Sequence[int]
    steps: int
    error: str = ""
    lines: Collection[int] = ()


class SearchStopped(Exception):
    """For a runner to raise when it can try nothing more."""


# Runs each of some programs on some tests, with a limit on the steps of each test.
Runner = Callable[[Sequence[str], Sequence[int], int], Sequence[ProgramResult]]


@dataclass(frozen=True)
class Repair:
    """`text` is the program that passes. The edits' lines are those of the student's program.

    `rival` is another line at which an edit would do as well, or 0.
    """

    text: str
    edits: tuple[Edit, ...]
    rival: int = 0
    is_borrowed: bool = False


def find_repair(
    program: Program,
    run: Runner,
    failing: Sequence[int],
    passing: Sequence[int],
    *,
    inputs: Collection[object] = (),
    model: str = "",
    thorough: bool = True,
    dearest: float | None = None,
    is_endless: bool = True,
    may_be_long: bool = True,
) -> Repair | None:
    """List the quickest tests first. `inputs` are as in Vocabulary. Unless `thorough`, two edits are not tried.

    With `dearest`, only single edits of the student's own code that cost no more than that are tried.
    If it is known that the student's code ends, `is_endless` is false. If no test asks for many trials,
    `may_be_long` is false.
    """
    with suppress(SearchStopped):
        vocabulary = Vocabulary(program.names, program.functions, inputs)
        search = _Search(program, program.text, run, failing, passing, vocabulary, may_be_long)
        if not (program.text and search.reproduces(is_endless)):
            return None
        own = [
            edit for edit in own_edits(program.text, search.vocabulary) if not dearest or edit.cost <= dearest
        ]
        if (repair := search.one_of(own, ONE_EDIT_STEPS)) or dearest:
            return repair
        pieces = model_edits(program.text, model) if model else []
        small = [edit for edit in pieces if size_of(edit, program.text) <= SMALL_PIECE]
        if repair := search.one_of(small, BORROWED_STEPS // 2):
            return replace(repair, is_borrowed=True)
        if thorough and (repair := search.two_edits()):
            return repair
        larger = [edit for edit in pieces if size_of(edit, program.text) > SMALL_PIECE]
        if repair := search.one_of(larger, BORROWED_STEPS // 2):
            return replace(repair, is_borrowed=True)
    return None


def size_of(edit: Edit, text: str) -> int:
    return changed_tokens(text[edit.start : edit.end], edit.new)


class _Search:
    def __init__(
        self,
        program: Program,
        text: str,
        run: Runner,
        failing: Sequence[int],
        passing: Sequence[int],
        vocabulary: Vocabulary,
        may_be_long: bool,
    ) -> None:
        self._may_be_long = may_be_long
        self._program, self._text, self._runner, self.vocabulary = program, text, run, vocabulary
        self._failing, self._passing = list(failing), list(passing)
        self._overhead = STEPS_PER_PROGRAM + STEPS_PER_LETTER * len(text)
        self.steps_left = 0
        # Every candidate meets `_first`. Those that pass meet `_sieve`, which has caught earlier ones.
        self._first, self._sieve = (
            self._failing[:1],
            _spread(self._failing[1:], 3) + _spread(self._passing, 3),
        )
        self._limit, self._batch = 10 * FEWEST_STEPS, 1
        # The lines that every failing test runs, and those that the first does. None if that is not known.
        self._lines: Collection[int] | None = None
        self._first_lines: Collection[int] | None = None
        # Edits that mend a part: how many tests they then pass, the edit, and the tests that they fail.
        self._partial: list[tuple[int, Edit, Sequence[int]]] = []

    def _run(self, texts: Sequence[str], tests: Sequence[int], limit: int) -> Sequence[ProgramResult]:
        results = self._runner(texts, tests, limit) if texts else []
        self.steps_left -= STEPS_PER_REQUEST * bool(texts) + sum(
            each.steps + self._overhead + 20 * len(each.passed) for each in results
        )
        return results

    def reproduces(self, is_endless: bool = True) -> bool:
        """Run the code as it is. An edit can only help on a line that every failing test runs."""
        results = {
            test: self._run([self._text], [test], self._limit)[0] for test in _spread(self._failing, 3)
        }
        failing = {test: tried for test, tried in results.items() if not tried.passed}
        if not is_endless and failing and not any(tried.failed for tried in failing.values()):
            # Even the quickest test is a long one.
            test = next(iter(failing))
            failing = {test: self._run([self._text], [test], self._limit * MORE_STEPS)[0]}
        if not failing:
            # The fault shows only when one call follows another.
            self._first = sorted([*self._failing, *self._passing])[:20]
            failing = {0: self._run([self._text], self._first, self._limit)[0]}
            if len(failing[0].passed) == len(self._first):
                return False
        else:
            self._first = [min(failing, key=lambda test: failing[test].steps)]
            self._sieve += [test for test in failing if test not in (*self._first, *self._sieve)]
            ended = [set(tried.lines) for tried in failing.values() if tried.failed and tried.lines]
            self._lines = set.intersection(*ended) if ended else None
            self._first_lines = failing[self._first[0]].lines if ended else None
        quickest = min(failing.values(), key=lambda tried: tried.steps)
        steps = quickest.steps if quickest.failed else 0
        self._limit = max(FEWEST_STEPS, 4 * steps)
        self._batch = max(1, min(LARGEST_BATCH, STEPS_PER_BATCH // (steps or FEWEST_STEPS)))
        self.vocabulary = replace(self.vocabulary, error=quickest.error)
        return True

    def one_of(self, edits: Sequence[Edit], steps: int) -> Repair | None:
        """The likeliest of these edits that passes every test."""
        self.steps_left = steps
        edits = sorted(map(self._weighed, edits), key=lambda edit: edit.cost)
        edits = [edit for edit in edits if _may_help(edit, self._lines)]
        deletions = {edit.line: edit for edit in edits if edit.slip is slips.EXTRA_LINE}
        found: list[Edit] = []
        limit = self._limit
        while edits and not found and limit <= MOST_STEPS:
            unfinished: list[Edit] = []
            for batch in self._batches(edits):
                if found:
                    batch = [e for e in batch if e.cost <= found[0].cost + RIVAL]
                if self.steps_left <= 0 or not batch or len(found) > 1:
                    break
                for edit in self._sifted(batch, limit, unfinished):
                    is_wanted = not found or (
                        edit.cost <= found[0].cost + RIVAL and edit.line != found[0].line
                    )
                    if is_wanted and len(found) < 2 and self.steps_left > 0 and self._passes_all(edit, limit):
                        found.append(edit)
            edits = [edit for edit in unfinished if limit < self._most_steps(edit)]
            limit *= MORE_STEPS
        if not found:
            return None
        # An edit may pass only because it makes a harmful line do nothing.
        deletion = deletions.get(found[0].line)
        if (
            deletion
            and found[0].cost > 1
            and list(self._sifted([deletion], limit, []))
            and self._passes_all(deletion, limit)
        ):
            found[0] = deletion
        return Repair(found[0].applied(self._text), (found[0],), found[1].line if found[1:] else 0)

    def _batches(self, edits: Sequence[Edit]) -> Iterator[Sequence[Edit]]:
        """They start small, since one of the likeliest edits is usually the repair."""
        start = 0
        while start < len(edits):
            size = min(self._batch, max(FIRST_BATCH, start))
            yield edits[start : start + size]
            start += size

    def _most_steps(self, edit: Edit) -> int:
        """In short tests, a `while` loop that takes far longer than the student's own code will never end."""
        is_suspect = not self._may_be_long and "while " in edit.applied(self._text)
        return min(MORE_STEPS * self._limit, MOST_STEPS) if is_suspect else MOST_STEPS

    def _weighed(self, edit: Edit) -> Edit:
        is_in_a_helper = any(self._program.helpers[edit.line - 1 : edit.line])
        return edit._replace(cost=edit.cost + HELPER_COST) if is_in_a_helper else edit

    def _sifted(self, edits: Sequence[Edit], limit: int, unfinished: list[Edit]) -> Iterator[Edit]:
        """Those that pass the first test, and fail none of the sieve's."""
        survivors = []
        for edit, tried in zip(
            edits, self._run([e.applied(self._text) for e in edits], self._first, limit), strict=True
        ):
            if len(tried.passed) == len(self._first):
                survivors.append(edit)
            elif not tried.failed:
                unfinished.append(edit)
            elif edit.cost <= 1 and edit.slip.typing and tried.error != self.vocabulary.error:
                # It ends a crash, though the test still fails: a second slip may lie on the same path.
                self._partial.append((0, edit, self._first))
        texts = [edit.applied(self._text) for edit in survivors]
        results = (
            self._run(texts, list(self._sieve), limit)
            if self._sieve
            else [ProgramResult((), (), 0)] * len(texts)
        )
        for edit, tried in zip(survivors, results, strict=True):
            if not tried.failed:
                yield edit
            elif set(tried.failed).isdisjoint(self._passing):
                self._partial.append((1 + len(tried.passed), edit, tried.failed))

    def _passes_all(self, edit: Edit, limit: int) -> bool:
        left = sorted([*self._failing, *self._passing])
        while left and limit < self._most_steps(edit) * MORE_STEPS:
            (tried,) = self._run([edit.applied(self._text)], left, min(limit, MOST_STEPS))
            if tried.failed:
                self._sieve = [tried.failed[0], *self._sieve][:10]
                self._partial.append((len(self._sieve) + 1, edit, tried.failed))
                return False
            left = sorted(set(left) - set(tried.passed))
            limit *= MORE_STEPS
            # The likeliest edits are tried to the end, even if a long simulation takes more steps than are left.
            if left and self.steps_left < (-MOST_STEPS if edit.cost <= 2 else 0):
                break
        return not left

    def two_edits(self) -> Repair | None:
        """Takes each edit that mends a part, and looks for one more."""
        own, self.steps_left = own_edits(self._text, self.vocabulary), TWO_EDITS_STEPS // 3
        own = [edit for edit in own if edit.cost <= DEAREST_OF_TWO and _may_help(edit, self._first_lines)]
        untried = [edit for edit in own if not _may_help(edit, self._lines)]
        for start in range(0, len(untried), self._batch):
            if self.steps_left > 0:
                survivors = list(self._sifted(untried[start : start + self._batch], self._limit, []))
                self._partial += [(0, edit, self._failing[1:]) for edit in survivors if self._failing[1:]]
        steps, everything = 2 * TWO_EDITS_STEPS // 3 + self.steps_left, [*self._failing, *self._passing]
        partial = [each for each in self._partial if each[1].cost <= DEAREST_OF_TWO]
        partial.sort(key=lambda each: each[1].cost - each[0] / 3)
        firsts = [(edit, list(failed)) for _, edit, failed in partial[:MOST_FIRST_EDITS]]
        # Two slips may spoil the same tests. Then neither edit helps alone, and only the likeliest are paired.
        firsts += [(edit, self._first) for edit in own if edit.cost <= 2]
        for index, (first, failed) in enumerate(firsts):
            if steps <= 0:
                break
            text, dearest = (
                first.applied(self._text),
                DEAREST_OF_TWO if index < len(partial[:MOST_FIRST_EDITS]) else 2,
            )
            rest = [test for test in everything if test not in failed]
            search = _Search(
                self._program, text, self._runner, failed, rest, self.vocabulary, self._may_be_long
            )
            if not search.reproduces():
                continue
            seconds = [edit for edit in own_edits(text, search.vocabulary) if edit.cost <= dearest]
            # Two edits of one piece are one larger edit, which neither's words describe.
            seconds = [
                edit
                for edit in seconds
                if edit.end < first.start or edit.start > first.start + len(first.new)
            ]
            # Listing the edits takes time too.
            steps += search.steps_left - 60 * len(text)
            repair = search.one_of(seconds, allowed := min(steps, TWO_EDITS_STEPS // 3))
            steps -= allowed - search.steps_left
            if repair:
                (second,) = repair.edits
                added = text.count("\n") - self._text.count("\n")
                line = max(second.line - added, first.line) if second.start > first.start else second.line
                return Repair(repair.text, (first, second._replace(line=line)))
        return None


def _may_help(edit: Edit, lines: Collection[int] | None) -> bool:
    return lines is None or not edit.needs or edit.needs in lines


def _spread(tests: Sequence[int], most: int) -> list[int]:
    """The first, and others from all along the list."""
    return list(tests[:: -(-len(tests) // most) or 1])
