"""Finding the figures in a lesson's Markdown, and reading their values."""

import math
import re

SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
WORDS = {
    **{word: value for value, word in enumerate(SMALL.split())},
    **{word: 10 * tens for tens, word in enumerate(TENS.split(), start=2)},
    **{"hundred": 100, "thousand": 1000, "million": 10**6, "billion": 10**9},
    **{"half": 1 / 2, "third": 1 / 3, "quarter": 1 / 4, "quarters": 1 / 4, "tenth": 0.1, "hundredth": 0.01},
}
WORD = rf"(?:{'|'.join(WORDS)})\b"
IN_WORDS = rf"\b(?:a )?{WORD}(?: {WORD})*"
IN_DIGITS = r"(?:(?<!\w)[−+-])?\d+(?:,\d{3})*(?:\.\d+)?"
NUMBER = rf"(?:{IN_DIGITS}|{IN_WORDS})"

# A number in words counts as a result after a word like "about", before a unit, and in "one round in forty".
RESULTS_IN_WORDS = (
    rf"\b(?:about|roughly|nearly|almost|more than|less than|within) ({IN_WORDS})",
    rf"({IN_WORDS})(?: of)?(?: a)? (?:percent|points?\b|times the|times as)",
    rf"({IN_WORDS})(?: \w+)? (?:in|out of) (?!one\b)({IN_WORDS})",
)
STATES_NOTHING = (
    r"\blessons? \d\d(?:(?:,| and| to| or) \d\d\b)*",
    r"\b(?:exercise|part|step|warm-up)s? \d\d\b",
    r"\b(?:exercise|part|step|warm-up)s? \d\b(?:(?:,| and| to| or) \d\b)*",
    r"\babout \d+ minutes",
    r"<img [^>]*>",
    r"^ *\d+\. ",
    r"\]\([^)]*\)",
)
CODE = r"```[\s\S]*?```|`[^`\n]*`"
ONLY_NUMBERS = r"`[-\d.,:()\[\]{} ]*\d\.?[)\]}]*`"


def figures_in(text):
    """Where the text's figures start and end."""
    found = {match.span() for match in re.finditer(IN_DIGITS, text)}
    for pattern in RESULTS_IN_WORDS:
        for match in re.finditer(pattern, text, re.I):
            found.update(match.regs[1:])
    labels = [match for pattern in STATES_NOTHING for match in re.finditer(pattern, text, re.I | re.M)]
    code = [match for match in re.finditer(CODE, text) if not re.fullmatch(ONLY_NUMBERS, match[0])]
    return outside(sorted(found), [match.span() for match in labels + code])


def outside(figures, spans):
    return [(start, end) for start, end in figures if not any(a <= start and end <= b for a, b in spans)]


def value_of(figure):
    if figure[-1].isdigit():
        return float(figure.replace(",", "").replace("−", "-"))
    return math.prod(WORDS[word] for word in figure.lower().split() if word != "a")


def rounds_to(value, figure):
    """Whether the value, rounded as the figure is, gives the figure."""
    said = value_of(figure)
    decimals = len(figure.partition(".")[2]) if said >= 1 or figure[-1].isdigit() else 2
    return abs(value - said) <= 0.5 * 10**-decimals


def numbers_in(words, possible=range(2, 12)):
    """The numbers meant by "11 or less", "2 to 6, 8 and 9" or "aces, 8s". Open ends stop with `possible`."""
    words = re.sub(r"\btens?\b", "10", re.sub(r"\baces?\b", "11", words))
    numbers = set(possible) if "every" in words else set()
    for first, last, end in re.findall(r"(\d+)(?: to (\d+)| or (less|more|higher))?", words):
        low = min(possible) if end == "less" else int(first)
        high = max(possible) if end in ("more", "higher") else int(last or first)
        numbers.update([int(first), *range(low, high + 1)])
    return numbers
