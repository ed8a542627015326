"""What the author of an exercise writes: cases, hints and groups."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Problem:
    """What a judge found wrong. `text` follows the description of the call: "returned 51 cards, not 52".

    `hint` names the mistake, unless it is `general` advice. `near` means right logic in the wrong form.
    """

    text: str
    hint: str = ""
    general: bool = field(default=False, kw_only=True)
    near: bool = field(default=False, kw_only=True)


@dataclass(frozen=True, eq=False)
class Case:
    """One call of the answer, with plain data as arguments.

    `expected` is the right result, or a judge: a function of the result that returns None when it is right,
    and a text or a Problem when it is not. With a `probe`, the result is that of `probe(answer, *args)`.
    Cases with the same probe and arguments share one call. `says` replaces the call in a message, and
    `because` replaces "it should be ...". `hint` is shown when no other hint applies.
    """

    args: tuple[Any, ...]
    expected: Any
    hint: "str | Hint" = field(default="", kw_only=True)
    probe: Callable[..., Any] | None = field(default=None, kw_only=True)
    says: str = field(default="", kw_only=True)
    because: str = field(default="", kw_only=True)


def itself(value: Any) -> Any:
    """The probe for an answer that is a value, and not a function."""
    return value


@dataclass(frozen=True)
class Miss:
    """A failed case, as a hint sees it. `everything` is all the misses of the exercise, this one included.

    `source` is the text of the answer, and of the student's other functions that it uses.
    """

    case: Case
    got: Any
    printed: str
    error: str
    problem: Problem
    everything: Sequence["Miss"] = field(repr=False, compare=False)
    source: str = field(default="", repr=False)

    @property
    def args(self) -> tuple[Any, ...]:
        return self.case.args

    @property
    def expected(self) -> Any:
        return self.case.expected


def _always(miss: Miss) -> bool:
    return True


@dataclass(frozen=True)
class Hint:
    """Names a mistake. It is shown when `when`, the evidence, holds for the smallest failing case.

    Without `when`, or if `general`, it is advice under "Things to check:", for when no mistake can be named.
    It is `sure` if the evidence covers every result, as for a known mistake. No repair then takes its place.
    """

    text: str
    when: Callable[[Miss], Any] = _always
    general: bool = field(default=False, kw_only=True)
    sure: bool = field(default=False, kw_only=True)

    @property
    def is_general(self) -> bool:
        return self.general or self.when is _always


@dataclass(frozen=True)
class Group:
    """Hidden cases that earn their share of the points together: all of it, half for the wrong form, or none.

    A group with a `penalty` earns nothing, and costs that many points when it fails.
    """

    name: str
    cases: Sequence[Case]
    weight: float = field(default=1, kw_only=True)
    penalty: float = field(default=0, kw_only=True)


@dataclass(frozen=True)
class Exercise:
    """What the visible check and the hidden test of an exercise have in common.

    `repair` is false where an edit could pass the cases without making the answer right.
    `siblings` names the lesson's exercises, and `package` is the lesson's folder of checks.
    """

    name: str
    hints: Sequence[Hint] = ()
    forbid: Sequence[str] = ()
    allow: Sequence[str] = ()
    seconds: float = 3.0
    near: Callable[[Miss], Any] | None = None
    never_lend: Sequence[str] = ()
    repair: bool = True
    siblings: Collection[str] = ()
    package: str = ""
