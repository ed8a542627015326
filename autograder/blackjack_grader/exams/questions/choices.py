"""Picks a question's wrong choices, so that none is also right and none gives the key away."""

import itertools
import random
import re
from collections.abc import Iterable, Iterator, Sequence

from blackjack_grader.exams.questions.question import UnsuitableQuestion

WRONG_CHOICES, MOST_CANDIDATES, LONGEST_CHOICE = 3, 7, 90
DECIMALS = 3
_NUMBER = r"[-−+]?\d+(?:,\d{3}(?!\d))*(?:\.\d*)?(?:e[-+]?\d+)?"
_TOKEN = re.compile(rf"({_NUMBER})(?: ?/ ?([1-9]\d*))?|(\w+|[^\s,'\"`])")
_DECIMAL = re.compile(r"-?\d+\.\d+(?:e-\d+)?")
# Not a number in quotes, which is text.
_CHANGEABLE = re.compile(r"""(?<![\w'".])(-?\d+(?:\.\d+)?|[A-Za-z]+)(?![\w'".])""")
Meaning = tuple[float | str, ...]


def meaning(choice: str) -> Meaning:
    """The same for choices that differ only in form, as do 2 and 2.0, or 1/2 and 2/4."""
    return tuple(
        sign or round(float(number.replace("−", "-").replace(",", "")) / int(below or 1), 9)
        for number, below, sign in _TOKEN.findall(choice)
    )


def rounded(text: str) -> str:
    return _DECIMAL.sub(lambda number: repr(round(float(number[0]), DECIMALS) + 0.0), text)


def needs_calculator(text: str) -> bool:
    return any(abs(float(each) - round(float(each), DECIMALS)) > 1e-9 for each in _DECIMAL.findall(text))


def near_misses(results: Sequence[str], rng: random.Random) -> Iterator[str]:
    """`results` start with the right one. A miss has one number or word changed, or its last item lost."""
    found = list(results)
    # The first wrong result's errors, joined with another's, so that the right value is not the majority in each place.
    parts = [re.split(r"([\w.-]+)", result) for result in results]
    for other in parts[2:]:
        if len(parts[0]) == len(parts[1]) == len(other):
            yield "".join(b if a == right else a for right, a, b in zip(*parts[:2], other, strict=True))
    words = {word for result in results for word in _CHANGEABLE.findall(result) if word.isalpha()}
    words |= {"True", "False"} if words & {"True", "False"} else set()
    for _ in range(40):
        text = rng.choice(found)
        if not (places := list(_CHANGEABLE.finditer(text))):
            found.append(re.sub(r", [^,\[\]]+(\]+)$", r"\1", text))
        else:
            place = rng.choice(places)
            new = rng.choice(sorted(words)) if place[0].isalpha() else _near_number(place[0], rng)
            found.append(text[: place.start()] + new + text[place.end() :])
        yield found[-1]


def _near_number(text: str, rng: random.Random) -> str:
    if "." not in text:
        number = int(text) + rng.choice([-2, -1, 1, 2])
        return str(abs(number) if int(text) > 1 else number)
    return rounded(repr(float(text) * rng.choice([0.5, 1.5, 2]) or 0.5))


def distinct(right: str, candidates: Iterable[str], most: int = MOST_CANDIDATES) -> list[str]:
    kept = {meaning(right): right}
    for candidate in candidates:
        if len(candidate) <= LONGEST_CHOICE:
            kept.setdefault(meaning(candidate), candidate)
        if len(kept) > most:
            break
    return list(kept.values())[1:]


def choose(right: str, candidates: Iterable[str], rng: random.Random) -> tuple[str, ...]:
    """The right choice, and then the wrong ones. Early candidates are preferred, and the first is always taken.

    Mistakes lie all around the truth, so a student could pick the middle number, or the choice that has most in
    common with the others. We aim for a set in which the right choice has a random place in that order.
    """
    wrong = distinct(right, candidates)
    if len(wrong) < WRONG_CHOICES:
        raise UnsuitableQuestion(
            f"it has fewer than {WRONG_CHOICES} wrong choices that differ from the right one"
        )
    meanings = {choice: meaning(choice) for choice in (right, *wrong)}
    sets = [(right, wrong[0], *rest) for rest in itertools.combinations(wrong[1:], WRONG_CHOICES - 1)]
    aim = rng.uniform(-0.5, WRONG_CHOICES + 0.5)
    return min(sets, key=lambda choices: abs(_place([meanings[each] for each in choices]) - aim))


def _place(meanings: Sequence[Meaning]) -> float:
    """Of the first among them all: by size if each has one number, and otherwise by how much it stands out."""
    numbers = [[token for token in each if isinstance(token, float)] for each in meanings]
    if all(len(each) == 1 for each in numbers):
        sizes = [each[0] for each in numbers]
    else:
        sizes = [
            sum(a != b for other in meanings for a, b in itertools.zip_longest(each, other))
            for each in meanings
        ]
    return sum((size < sizes[0]) + (size == sizes[0]) / 2 for size in sizes[1:])
