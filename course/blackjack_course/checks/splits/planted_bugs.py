"""The game that lesson 08's unit tests are run against, and the bugs that can be planted in it.

While a suite is judged, it never meets a buggy game. A first run notes the scripts that it deals; later runs
only replay what each version made of those scripts. So no bug can be noticed without a script that sets it off.
"""

import json
from collections.abc import Callable, Iterable, Sequence
from contextvars import ContextVar
from typing import Any

from blackjack_course.checks.running.forbidden_calls import is_refused_outside_a_test
from blackjack_course.checks.running.withheld import SkippingResult
from blackjack_course.errors import InputError
from blackjack_course.game import Round, card_value, hand_total, is_natural
from blackjack_course.game.chart import is_pair

PLAYS = ("Hit", "Stand", "Split")
LONGEST_LIST = 100
MOST_SCRIPTS = 500

BUGS = {
    "after a hit": "a split is offered after a hit",
    "mixed tens": "two different ten-value cards cannot be split",
    "fifth hand": "a split is offered to a player with four hands",
    "aces": "split aces may take more cards",
    "natural": "21 after a split is paid as a natural",
    "as one": "every split hand is given the first hand's result",
    "both bust": "a bust split hand ties when the dealer busts too",
}


class _BuggyRound(Round):
    def __init__(self, shoe: list[str], bug: str) -> None:
        self._bug = bug
        super().__init__(shoe)

    def legal_plays(self) -> list[str]:
        plays = [play for play in super().legal_plays() if play in PLAYS]
        cards = self.hands[self.active].cards
        if self.finished or hand_total(cards) >= 21:
            return plays
        match self._bug:
            case "after a hit" if plays and len(cards) > 2 and is_pair(cards[:2]):
                return [*plays, "Split"]
            case "mixed tens" if cards[0] != cards[1]:
                return plays[:2]
            case "fifth hand" if plays and is_pair(cards):
                return list(PLAYS)
            case "aces" if not plays:
                return ["Hit", "Stand"]
        return plays

    def paid(self) -> float:
        nets = [hand.net for hand in self.hands]
        for index, hand in enumerate(self.hands if len(self.hands) > 1 else []):
            match self._bug:
                case "natural" if is_natural(hand.cards):
                    nets[index] = self.rules.payout
                case "as one":
                    nets[index] = nets[0]
                case "both bust" if min(hand_total(hand.cards), hand_total(self.dealer)) > 21:
                    nets[index] = 0.0
        return sum(nets)


def _outcome(script: str, bug: str = "") -> str:
    """What one version of the game makes of a script. Both are JSON, so that they travel as plain text."""
    player, dealer, draws, plays = _checked(*json.loads(script))
    try:
        game = _BuggyRound([player[0], dealer[0], player[1], dealer[1], *draws], bug)
        for play in plays:
            if game.finished:
                raise InputError(f"The round is over before {play!r:.20}: take that play out of plays.")
            game.play(play)
    except InputError as error:
        too_few = "too few cards" in str(error)
        return json.dumps({"error": "The cards ran out: add more to draws." if too_few else str(error)})
    net = game.paid() if game.finished else None
    hands = [hand.cards for hand in game.hands]
    return json.dumps({"hands": hands, "dealer": game.dealer, "offered": game.legal_plays(), "net": net})


def _checked(player: Any, dealer: Any, draws: Any, plays: Any) -> list[list[str]]:
    parts = {"player": player, "dealer": dealer, "draws": draws, "plays": plays}
    for name, items in parts.items():
        if not isinstance(items, list | tuple) or not all(isinstance(item, str) for item in items):
            example = '["Split", "Stand"]' if name == "plays" else '["8", "K"]'
            raise InputError(f"{name} is {items!r:.40}: give a list of strings, such as {example}.")
        if len(items) > LONGEST_LIST:
            raise InputError(f"{name} has {len(items)} items: give at most {LONGEST_LIST}.")
        if name in ("player", "dealer") and len(items) != 2:
            raise InputError(f"{name} needs exactly two cards: any later ones belong in draws.")
    for card in (*player, *dealer, *draws):
        card_value(card)
    return [list(items) for items in parts.values()]


def all_wrong_outcome(outcome: str, net: int | None) -> str:
    """An outcome that is wrong in every part. A test that accepts all such outcomes asserts nothing."""
    result = json.loads(outcome)
    if "error" in result:
        return outcome
    offered = [play for play in PLAYS if net and play not in result["offered"]]
    return json.dumps({"hands": [["2"] * 12] * 5, "dealer": ["2"] * 12, "offered": offered, "net": net})


def transcript(scripts: Iterable[str], bug: str = "") -> dict[str, str]:
    """The outcome of each script in the game with this bug, or in the right game."""
    return {script: _outcome(script, bug) for script in scripts}


# Set while a suite is judged.
look_up: ContextVar[Callable[[str], str | None] | None] = ContextVar("look_up", default=None)


def scripted_round(
    player: Sequence[str], dealer: Sequence[str], draws: Sequence[str] = (), plays: Sequence[str] = ()
) -> dict[str, Any]:
    """Deal these two hands, make these plays, and take every later card from the front of `draws`.

    The result holds "hands", "dealer", "offered" (the plays open now) and "net" (None until the round ends).
    """
    script = json.dumps(_checked(player, dealer, draws, plays))
    judged = look_up.get()
    if not judged and is_refused_outside_a_test(scripted_round):
        return SkippingResult()
    result: dict[str, Any] = json.loads((judged and judged(script)) or _outcome(script))
    if "error" in result:
        raise InputError(result["error"])
    return result
