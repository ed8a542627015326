"""Fills in the templates, in which every value is text unless it is marked as markup."""

from functools import cache
from pathlib import Path
from typing import Any

from markupsafe import Markup

from blackjack_course.files.templates import Templates
from blackjack_course.widgets.shared.cards import NAMES, PIPS, with_suits
from blackjack_course.widgets.shared.wording import describe_total, dollars, percent, upcard_name

SHARED = Path(__file__).parent / "templates"
WIDGETS = Path(__file__).parent.parent


@cache
def environment() -> Templates:
    filters = {"dollars": dollars, "percent": percent, "upcard": upcard_name, "commas": "{:,}".format}
    made = Templates(WIDGETS, SHARED, filters=filters, strict=True)
    made.globals.update(card=card, card_back=card_back, with_suits=with_suits, describe=describe_total)
    made.globals["ui"] = made.get_template("ui.html").module
    return made


def render(template: str, /, **context: Any) -> Markup:
    return Markup(environment().render(template, **context))


@cache
def asset(name: str) -> str:
    """The text of a stylesheet or script, or nothing if there is none of that name."""
    found = [folder / name for folder in (WIDGETS, SHARED) if (folder / name).exists()]
    return found[0].read_text(encoding="utf-8") if found else ""


@cache
def card(rank: str, suit: str = "spades") -> Markup:
    return render(
        "card.svg", rank=rank, suit=suit, label=f"{NAMES.get(rank, rank)} of {suit}", pips=PIPS.get(rank, [])
    )


@cache
def card_back() -> Markup:
    return render("card_back.svg")
