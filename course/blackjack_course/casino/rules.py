"""The house rules that follow from a student's code and the term's word."""

import hashlib
import unicodedata
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from blackjack_course.errors import InputError
from blackjack_course.game.cards import RANKS

Twist = Literal["", "top", "spared", "mercy"]
TOP_WIN, MERCY_LOSS = 1.5, -0.5
LONGEST_CODE = 200


@dataclass(frozen=True)
class Casino:
    """The defaults are ordinary blackjack, without doubling or splitting, from an endless shoe.

    One ace counts `ace` where the hand then stays within `limit`. `tie` is what a tie wins. A hand of
    `cards_to_win` cards that is not bust wins. The `twist` is one of: a win on exactly the limit pays more;
    a dealer who busts by one is spared; a player who busts by one loses half.
    """

    limit: int = 21
    ace: int = 11
    face: str = "J"
    face_value: int = 10
    missing: tuple[str, ...] = ()
    dealer_stops: int = 17
    hits_soft: bool = False
    payout: float = 1.5
    tie: float = 0
    cards_to_win: int = 99
    twist: Twist = ""

    @cached_property
    def values(self) -> dict[str, int]:
        """For each rank in the shoe, with the ace as 1."""
        special = {"A": 1, "J": 10, "Q": 10, "K": 10, self.face: self.face_value}
        return {rank: special.get(rank) or int(rank) for rank in RANKS if rank not in self.missing}


def plain_code(code: object) -> str:
    """Capitals, spaces and the keyboard that typed it make no difference. Empty if this is no code."""
    if not isinstance(code, str | int):
        return ""
    return " ".join(unicodedata.normalize("NFKC", str(code)).casefold().split()).strip(".")[:LONGEST_CODE]


def casino_for(code: object, term: str) -> Casino:
    """Never change what this gives: students have written their answers for it."""
    if not plain_code(code):
        raise InputError('Type your student id between the quotes of casino_code = "", and run that cell.')
    digest = hashlib.sha256(f"{plain_code(term)}\n{plain_code(code)}".encode(errors="replace")).digest()
    number = int.from_bytes(digest, "big")

    def pick(*choices: Any) -> Any:
        nonlocal number
        number, index = divmod(number, len(choices))
        return choices[index]

    limit, twist = pick(20, 22, 23, 24), pick("top", "spared", "mercy")
    # A dealer who is spared gains so much that the ties must make up for it.
    ties = (0.25, 0.5, 0.75) if twist == "spared" else (-0.5, -0.75, -1)
    return Casino(
        limit=limit,
        ace=pick(8, 9, 12, 13),
        face=pick("J", "Q", "K"),
        face_value=pick(3, 4, 5, 6),
        missing=(pick("3", "4", "5", "6"), pick("7", "8", "9")),
        dealer_stops=limit - pick(3, 4, 5),
        hits_soft=pick(False, True),
        payout=pick(1.2, 1.25, 1.4, 1.75, 2),
        tie=pick(*ties),
        cards_to_win=pick(5, 6) if limit < 23 else 6,
        twist=twist,
    )
