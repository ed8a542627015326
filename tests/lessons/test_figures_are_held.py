"""Every figure in every lesson's text is held, so a changed or new one fails. See support/prose.py."""

import functools
import importlib
import random
import re

import pytest

from blackjack_course.engine import dealer_odds
from blackjack_course.game import RANKS, UPCARDS, Round, Rules, card_value, hand_total, shuffled_shoe
from support.figures import figures_in, numbers_in, value_of
from support.grading import LESSONS
from support.prose import PROSE, Claim, about, less_than, phrase_claim, plain, unheld, unsaid

every_lesson = pytest.mark.parametrize("name", [lesson.name for lesson in LESSONS])


@functools.cache
def rules():
    """The game's rules, in the words that any lesson may use."""
    best, ace, ten = hand_total(["A", "K"]), card_value("A"), card_value("K")
    low_ace, stands = hand_total(["K", "K", "A"]) - 2 * ten, min(dealer_odds(Rules()).total)
    ace_phrases = ("ace is {}", "ace is worth {}", "ace as {}", "aces as {}", "count as {}", "counts {}")
    phrases = {
        (ace,): (*ace_phrases, "counting {}"),
        (low_ace,): ("ace as {}", "aces as {}", "count as {}", "counts {}", "counted as {}", "drops to {}"),
        (ten,): ("king is worth {}", "king is {}", "king as {}", "ranks worth {}", "are worth {}"),
        (stands - 1,): ("on {} or less", "hits {} or less"),
        (stands,): ("on {} or more", "never stops below {}", "soft {}", "stands on every {}"),
        (2 * Round(["A", "9", "K", "7"]).net,): ("{} to 2",),
        (min(UPCARDS), max(UPCARDS)): ("from {} to {}", "is {} to {}", "value, {} to {}"),
        (hand_total(["2", "2"]), best): ("from {} to {}", "is {} to {}"),
        (len(RANKS),): ("{} ranks",),
        (len(shuffled_shoe(1)),): ("{} ranks", "{} cards", "{} `cards`", "{}-card"),
    }
    claims = [phrase_claim(phrase, *values) for values in phrases for phrase in phrases[values]]
    return [*claims, Claim("the best total", re.compile(rf"\b{best}(?!%| points)"), bool)]


def points(cells):
    """Each heading's points are those of the cells under it, and they add up to the lesson's."""
    sections = []
    for cell in cells:
        if cell.cell_type == "markdown":
            sections += [[title, 0] for title in re.findall(r"^(#.* )\(\d+ points?\)", plain(cell), re.M)]
        if earned := cell.metadata.get("nbgrader", {}).get("points"):
            sections[-1][1] += earned
    claims = [phrase_claim("({} point", earned, after=title) for title, earned in sections]
    total = sum(earned for _, earned in sections)
    written = sum(earned for title, earned in sections if "Written" in title)
    exercises = sum(earned > 0 and "Written" not in title for title, earned in sections)
    if total:
        claims.append(phrase_claim("is worth {} points", total))
    if written:
        claims.append(phrase_claim("points: {} for {} ", total - written, exercises))
        claims.append(phrase_claim("exercises and {} for", written))
    return claims


@functools.cache
def prose_and_claims(name):
    if name not in PROSE:
        importlib.import_module(f"lessons.test_{name[3:].replace('-', '_')}_prose")
    return PROSE[name], [*PROSE[name].all_claims(), *points(PROSE[name].cells)]


def problems(name, text):
    _, claims = prose_and_claims(name)
    return unsaid(claims, text) + unheld(claims + rules(), text)


@every_lesson
def test_every_figure_is_held(name):
    prose, _ = prose_and_claims(name)
    found = problems(name, prose.text)
    assert not found, "\n".join(["See tests/support/prose.py.", *found])


@every_lesson
def test_a_changed_figure_fails(name):
    text = prose_and_claims(name)[0].text
    known, figures = set(problems(name, text)), figures_in(text)
    for start, end in random.Random(name).sample(figures, min(12, len(figures))):
        # Far enough to be outside any "about".
        wrong = f"{10 * value_of(text[start:end]) + 3:.0f}"
        changed = text[:start] + wrong + text[end:]
        assert set(problems(name, changed)) - known, f"{wrong} passes in: {changed[start - 40 : end + 30]}"


@every_lesson
@pytest.mark.parametrize(
    ("sentence", "figure"),
    [("You tie 21% of them.", "21"), ("It is `0.77`.", "0.77"), ("It costs nine points.", "nine")],
)
def test_a_new_figure_fails_and_is_shown(name, sentence, figure):
    text = prose_and_claims(name)[0].text
    assert f"Nothing holds {figure} in: {sentence!r}" in problems(name, f"{text}\n\n{sentence}")


@pytest.mark.parametrize(
    ("phrase", "value", "right", "wrong"),
    [
        ("{}% bust", 0.2836, "28% bust", "29% bust"),
        ("{}% bust", 0.2836, "28.4% bust", "28.3% bust"),
        ("worth {}", -1, "worth −1", "worth 1"),
        ("{} rounds", 10**7, "ten million rounds", "1,000,000 rounds"),
        ("in {}", about(41.5, 3), "in forty", "in fifty"),
        ("under {}", less_than(0.23), "under a quarter", "under a tenth"),
    ],
)
def test_a_figure_is_compared_as_it_is_written(phrase, value, right, wrong):
    claims = [phrase_claim(phrase, value)]
    assert not unsaid(claims, right)
    assert unsaid(claims, wrong)[0].endswith(f"It says: {wrong}")


def test_labels_code_and_mere_counts_are_not_figures():
    assert figures_in("1. In lessons 01 to 03 and exercise 2, `hand[4]` was one of two ways.") == []


def test_a_tables_ranges_are_read():
    assert numbers_in("2 to 4, 8 and aces") == {2, 3, 4, 8, 11}
    assert numbers_in("3 or less, or 10 or higher") == {2, 3, 10, 11}
