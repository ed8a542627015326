"""A strategy as a chart: a code for every hand against every upcard."""

import inspect
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from blackjack_course.errors import InputError
from blackjack_course.game.asking import steady_answers
from blackjack_course.game.cards import card_value, hand_state

UPCARDS = tuple(range(2, 12))
"""A chart's columns: 2 to 11, where 11 is the ace."""
UPCARD_LABELS = (*map(str, range(2, 11)), "A")
TOTAL_ROWS = (*(f"hard {total}" for total in range(4, 21)), *(f"soft {total}" for total in range(12, 21)))
PAIR_ROWS = tuple(f"pair {label}" for label in UPCARD_LABELS)
ROWS = TOTAL_ROWS + PAIR_ROWS
"""A chart's rows, such as "hard 16", "soft 18" and "pair 8"."""

# The plays that each code asks for, first choice first. When none is legal, the total's row decides.
CHOICES = {
    "H": ("Hit",),
    "S": ("Stand",),
    "Dh": ("Double", "Hit"),
    "Ds": ("Double", "Stand"),
    "Rh": ("Surrender", "Hit"),
    "Rs": ("Surrender", "Stand"),
    "P": ("Split",),
    "Ph": ("Split",),
    "Rp": ("Surrender", "Split"),
    "-": (),
}
TOTAL_CODES = ("H", "S", "Dh", "Ds", "Rh", "Rs")
PAIR_CODES = tuple(CHOICES)

_ROW_INDEX = {row: index for index, row in enumerate(ROWS)}
_SPELLINGS = {code.lower(): code for code in CHOICES} | {"d": "Dh", "": "-", "hit": "H", "stand": "S"}
_NO_SPLITS = ("----------",) * 10
_USUAL_SPLITS = (
    "PPPPPP----",  # 2s
    "PPPPPP----",
    "----------",
    "----------",
    "PPPPPP----",
    "PPPPPP----",
    "PPPPPPPPPP",
    "PPPPP-PP--",
    "----------",
    "PPPPPPPPPP",  # aces
)


@dataclass(frozen=True, repr=False)
class Chart:
    """`codes` holds a tuple for each of `ROWS`, with a code for each of `UPCARDS`."""

    codes: tuple[tuple[str, ...], ...]

    def __post_init__(self) -> None:
        if len(self.codes) != len(ROWS) or any(len(codes) != len(UPCARDS) for codes in self.codes):
            raise InputError(f"A chart needs {len(ROWS)} rows of {len(UPCARDS)} codes.")
        codes = tuple(
            tuple(parse_code(code, row, upcard) for upcard, code in zip(UPCARDS, codes, strict=True))
            for row, codes in zip(ROWS, self.codes, strict=True)
        )
        object.__setattr__(self, "codes", codes)

    def __repr__(self) -> str:
        lines = [("hand", UPCARD_LABELS), *zip(ROWS, self.codes, strict=True)]
        return "\n".join(f"{row:9}{''.join(f'{code:3}' for code in codes)}".rstrip() for row, codes in lines)

    @classmethod
    def from_function(cls, strategy: Callable[..., object], *, split: bool = False) -> "Chart":
        """Chart `strategy(total, upcard)` or `strategy(total, upcard, soft)`; `split` adds the pair rules.

        The function returns "Hit", "Stand", "Double", "Surrender", or a code that does not split. Where they are
        not allowed, "Double" hits up to 17 and "Surrender" up to 16, and both stand above that. A function is
        refused if it gives different answers for one hand, as it does when it uses `random`.
        """
        name = getattr(strategy, "__name__", "The strategy")
        rows = [[(int(row[5:]), upcard, row.startswith("soft")) for upcard in UPCARDS] for row in TOTAL_ROWS]
        codes = steady_answers(_asker(strategy, name), [hand for row in rows for hand in row], name)
        totals = tuple(tuple(codes[hand] for hand in row) for row in rows)
        return cls(totals + pair_rules(split))

    def code(self, row: str, upcard: int) -> str:
        """The code in one cell, such as `chart.code("hard 16", 10)`."""
        down, across = _position(row, upcard)
        return self.codes[down][across]

    def with_code(self, row: str, upcard: int, code: str) -> "Chart":
        """A copy with one cell changed."""
        down, across = _position(row, upcard)
        changed = (*self.codes[down][:across], code, *self.codes[down][across + 1 :])
        return Chart((*self.codes[:down], changed, *self.codes[down + 1 :]))

    def differences(self, other: "Chart") -> list[tuple[str, int]]:
        """The row and upcard of each cell in which the two charts differ."""
        return [(row, up) for row in ROWS for up in UPCARDS if self.code(row, up) != other.code(row, up)]

    def choose(
        self, cards: Sequence[str], upcard: int, legal: Collection[str], *, double_after_split: bool = True
    ) -> str:
        """The chart's play for a hand below 21, among the legal ones."""
        state = hand_state(cards)
        codes = [self.code(f"{'soft' if state < 0 else 'hard'} {abs(state)}", upcard)]
        if is_pair(cards):
            code = self.code(PAIR_ROWS[card_value(cards[0]) - 2], upcard)
            if code != "Ph" or double_after_split:
                codes.insert(0, code)
        return next(play for code in codes for play in CHOICES[code] if play in legal)


def is_pair(cards: Sequence[str]) -> bool:
    """Whether these are two cards of one value."""
    return len(cards) == 2 and card_value(cards[0]) == card_value(cards[1])


def pair_rules(split: bool) -> tuple[tuple[str, ...], ...]:
    """The pair rows that `split=True` stands for, or rows that never split."""
    return tuple(map(tuple, _USUAL_SPLITS if split else _NO_SPLITS))


def parse_code(text: object, row: str, upcard: int) -> str:
    """The code in its usual spelling, if it is one that this row may hold."""
    allowed = PAIR_CODES if row.startswith("pair") else TOTAL_CODES
    code = _SPELLINGS.get(str(text).strip().lower())
    if code is None or code not in allowed:
        found = f"holds {text!r:.40}" if str(text).strip() else "is empty"
        raise InputError(
            f"{row} against {UPCARD_LABELS[upcard - 2]} {found}: "
            f"use {', '.join(allowed[:-1])} or {allowed[-1]}."
        )
    return code


def _position(row: str, upcard: int) -> tuple[int, int]:
    if row not in ROWS:
        raise InputError(
            f"A chart has no row {row!r:.40}: use hard 4 to hard 20, soft 12 to soft 20, "
            "pair 2 to pair 10, or pair A."
        )
    if upcard not in UPCARDS:
        raise InputError(f"The upcard is {upcard!r:.40}: give a number from 2 to 11, where 11 is the ace.")
    return _ROW_INDEX[row], int(upcard) - 2


def _asker(strategy: Callable[..., object], name: str) -> Callable[[int, int, bool], str]:
    """Wrap a student's function so that it always takes `soft`, and answers with a code."""
    by_position, by_name = _how_soft_is_passed(strategy, name)

    def ask(total: int, upcard: int, soft: bool) -> str:
        arguments = (total, upcard, soft) if by_position else (total, upcard)
        answer = strategy(*arguments, **({by_name: soft} if by_name else {}))
        word = answer.strip().lower() if isinstance(answer, str) else "-"
        # One word cannot say what to do where it is not allowed, so take the usual second choice.
        two_plays = {"double": "Dh" if total < 18 else "Ds", "surrender": "Rh" if total < 17 else "Rs"}
        code = two_plays.get(word) or _SPELLINGS.get(word)
        if code is None or code not in TOTAL_CODES:
            hand = f"{'soft ' * soft}total {total}"
            shown = " ".join(repr(answer).split())[:40]
            fix = (
                "a function sees no pairs, so use split=True or a chart"
                if word == "split"
                else 'it must return a play, such as "Hit" or "Stand"'
            )
            raise InputError(f"{name} returned {shown} for {hand} against upcard {upcard}: {fix}.")
        return code

    return ask


def _how_soft_is_passed(strategy: Callable[..., object], name: str) -> tuple[bool, str | None]:
    """Whether `soft` is a required third argument, or else the name of an optional one."""
    try:
        signature = inspect.signature(strategy)
    except (TypeError, ValueError):
        raise InputError(f"{strategy!r:.40} is not a strategy function: give f(total, upcard).") from None
    keyword = next((word for word in ("soft", "is_soft") if word in signature.parameters), None)
    for count, by_name in ((2, keyword), (2, None), (3, None)):
        try:
            signature.bind(*range(count), **({by_name: False} if by_name else {}))
        except TypeError:
            continue
        return count == 3, by_name
    raise InputError(f"{name} must take (total, upcard) or (total, upcard, soft), not {signature}.")
