"""Finds submissions that are similar in ways that short right answers, and common mistakes, are not.

Whatever the course itself holds proves nothing: the lesson's words and code, its solutions, and its sample answers.
"""

import keyword
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from importlib.resources import files

from blackjack_grader.model import SECRET_PACKAGE, mistakes
from blackjack_grader.model.lesson import Lesson
from blackjack_grader.model.release_steps import SOLUTION_MARK
from blackjack_grader.model.safe_html import INLINE_PICTURE
from blackjack_grader.model.samples import read_samples

RUN = 5
LONGEST_COMPARED = 20_000
# Tokens of shared code that are in no run that the course holds. Honest students are more likely to meet in code
# that is right, or whose mistake a hint names, so it needs more.
UNUSUAL_TOKENS, UNUSUAL_TOKENS_OF_LIKELY_CODE = 15, 35
# The words that a shared comment needs: on the same wrong code, on the same right code, and on other code.
WORDS_ON_WRONG_CODE, WORDS_ON_RIGHT_CODE, WORDS_ALONE = 3, 6, 9
# Two written answers must share this many runs of words, and this much of the shorter one's.
SHARED_RUNS, SHARED_PART = 12, 0.6
# A run of words in more answers than this is a phrase from the class.
COMMON_PHRASE = 25

_PIECES = re.compile(r"""#.*|"{3}[\s\S]*?"{3}|'{3}[\s\S]*?'{3}|"[^"\n]*"|'[^'\n]*'|\w+|\S""")
_COMMENT_STARTS = ("#", '"' * 3, "'" * 3)
# In place of a variable's name. It is no part of Python.
_VARIABLE = "$"
Run = tuple[str, ...]


@dataclass(frozen=True)
class Answer:
    """One student's text for one exercise. `diagnosed` means that a hint names its mistake."""

    student: str
    exercise: str
    text: str
    is_code: bool
    wrong: bool = False
    diagnosed: bool = False


@dataclass(frozen=True)
class SimilarAnswers:
    """Answers to one exercise. `how` ends the sentence "They share ..."."""

    exercise: str
    how: str
    answers: tuple[Answer, ...]


class CourseText:
    """The runs of words and of code that the course holds."""

    def __init__(self, lesson: Lesson) -> None:
        texts = [cell.source for cell in (*lesson.source.cells, *lesson.release.cells)]
        texts = [INLINE_PICTURE.sub("", text) for text in (*texts, *_sample_answers(lesson))]
        codes = [form(text) for text in texts for form in (code_tokens, renamed_tokens)]
        self.code = {run for code in codes for run in _runs(_unnumbered(code))}
        self.words = {run for text in texts for run in _runs(_words(text))}
        self._text = f" {' | '.join(' '.join(_words(text)) for text in texts)} "

    def says(self, words: Run) -> bool:
        return f" {' '.join(words)} " in self._text

    def unusual_tokens(self, code: Run) -> int:
        starts = [start for start, run in enumerate(_runs(_unnumbered(code))) if run in self.code]
        return len(code) - len({start + step for start in starts for step in range(RUN)})


def find_similar(lesson: Lesson, answers: Iterable[Answer]) -> list[SimilarAnswers]:
    """The largest sets first."""
    known, by_exercise = CourseText(lesson), defaultdict(list)
    for answer in answers:
        by_exercise[answer.exercise].append(answer)
    found = []
    for exercise, theirs in by_exercise.items():
        code, written = [one for one in theirs if one.is_code], [one for one in theirs if not one.is_code]
        links = [*_same_code(code, known), *_same_comments(code, known), *_same_words(written, known)]
        for hows, members in _joined(links):
            ordered = tuple(sorted(members, key=lambda one: one.student))
            found.append(SimilarAnswers(exercise, ", and ".join(list(hows)[:3]), ordered))
    return sorted(found, key=lambda one: -len(one.answers))


def _same_code(answers: Sequence[Answer], known: CourseText) -> Iterator[tuple[str, list[Answer]]]:
    for form in (code_tokens, renamed_tokens):
        by_code = defaultdict(list)
        for answer in answers:
            by_code[form(answer.text)].append(answer)
        for code, same in by_code.items():
            wrong = all(one.wrong for one in same)
            needed = UNUSUAL_TOKENS if wrong and not same[0].diagnosed else UNUSUAL_TOKENS_OF_LIKELY_CODE
            if len(same) > 1 and known.unusual_tokens(code) >= needed:
                renamed = len({code_tokens(one.text) for one in same}) > 1
                yield f"the same unusual {'wrong ' * wrong}code{' with other names' * renamed}", same


def _same_comments(answers: Sequence[Answer], known: CourseText) -> Iterator[tuple[str, list[Answer]]]:
    holders: dict[tuple[Run, Run], list[Answer]] = defaultdict(list)
    for answer in answers:
        for words in {_words(comment) for comment in _comments(answer.text)}:
            if len(words) >= WORDS_ALONE:
                holders[words, ()].append(answer)
            elif len(words) >= (WORDS_ON_WRONG_CODE if answer.wrong else WORDS_ON_RIGHT_CODE):
                holders[words, code_tokens(answer.text)].append(answer)
    for (words, code), same in sorted(holders.items(), key=lambda item: item[0]):
        if len(same) > 1 and not known.says(words):
            quoted = " ".join(words[:12]) + ("…" if len(words) > 12 else "")
            yield f"{'the same code with ' if code else ''}the comment “{quoted}”", same


def _same_words(answers: Sequence[Answer], known: CourseText) -> Iterator[tuple[str, list[Answer]]]:
    by_runs = defaultdict(list)
    for answer in answers:
        runs = frozenset(_runs(_words(INLINE_PICTURE.sub("", answer.text)))) - known.words
        if len(runs) >= SHARED_RUNS:
            by_runs[runs].append(answer)
    texts, holders = list(by_runs), defaultdict(list)
    for index, runs in enumerate(texts):
        for run in runs:
            holders[run].append(index)
    how = "much of their wording"
    for index, runs in enumerate(texts):
        if len(by_runs[runs]) > 1:
            yield how, by_runs[runs]
        rare = (holders[run] for run in runs if len(holders[run]) <= COMMON_PHRASE)
        shared = Counter(other for others in rare for other in others if other > index)
        for other, count in shared.items():
            if count >= max(SHARED_RUNS, SHARED_PART * min(len(runs), len(texts[other]))):
                yield how, by_runs[runs] + by_runs[texts[other]]


def _joined(links: Iterable[tuple[str, list[Answer]]]) -> list[tuple[dict[str, None], set[Answer]]]:
    """Sets that have an answer in common become one, with all their reasons."""
    sets: list[tuple[dict[str, None], set[Answer]]] = []
    for how, answers in links:
        hows, members = dict[str, None](), set(answers)
        for touching in [one for one in sets if one[1] & members]:
            sets.remove(touching)
            hows |= touching[0]
            members |= touching[1]
        sets.append((hows | {how: None}, members))
    return sets


@lru_cache(maxsize=1024)
def code_tokens(text: str) -> Run:
    """Its tokens, without comments or layout, and with one kind of quotation mark."""
    pieces = _PIECES.findall(text[:LONGEST_COMPARED])
    return tuple(piece.replace("'", '"') for piece in pieces if not piece.startswith(_COMMENT_STARTS))


def renamed_tokens(text: str) -> Run:
    """Its tokens, with the student's own names numbered in the order in which they first appear."""
    tokens = ("", *code_tokens(text), "")
    # An attribute, or a function that is only called, has a name that the student did not choose.
    names = dict.fromkeys(
        token
        for before, token, after in zip(tokens, tokens[1:], tokens[2:], strict=False)
        if token.isidentifier()
        and not keyword.iskeyword(token)
        and (before == "def" or (before != "." and after != "("))
    )
    numbered = {name: f"{_VARIABLE}{number}" for number, name in enumerate(names)}
    # An f-string has names between its braces.
    return tuple(
        token if before == "." else numbered.get(token) or re.sub(r"\{[^{}]*\}", "{}", token)
        for before, token in zip(tokens, tokens[1:-1], strict=False)
    )


def _unnumbered(code: Run) -> Run:
    """One more variable further up must not make a usual line look unusual."""
    return tuple(_VARIABLE if token.startswith(_VARIABLE) else token for token in code)


def _comments(text: str) -> list[str]:
    return [piece for piece in _PIECES.findall(text[:LONGEST_COMPARED]) if piece.startswith(_COMMENT_STARTS)]


def _words(text: str) -> Run:
    return tuple(re.findall(r"\w+", text[:LONGEST_COMPARED].casefold()))


def _runs(pieces: Run) -> list[Run]:
    return [pieces[start : start + RUN] for start in range(len(pieces) - RUN + 1)]


def _sample_answers(lesson: Lesson) -> Iterator[str]:
    samples = read_samples(lesson)
    yield from samples.get("written", {}).values()
    cells = zip(lesson.slots, lesson.source.cells, strict=True)
    models = {slot.name: SOLUTION_MARK.sub("", cell.source) for slot, cell in cells}
    for path in (files(SECRET_PACKAGE) / lesson.module, lesson.path.parent):
        for mistake in mistakes.read_mistakes(path / mistakes.FILE, models, strict=False):
            yield from mistake.codes
    for name, model in models.items():
        kinds = samples.get(name, {})
        for sample in (*kinds.get("right", ()), *kinds.get("wrong", ())):
            code, swap = sample.get("code", model), sample.get("swap", [])
            for old, new in zip(swap[::2], swap[1::2], strict=True):
                code = code.replace(old, new)
            yield code
