"""Finds the edition that a notebook started from, also when it is too old to say so itself."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from importlib.resources import files

from blackjack_course.editions.notebook import Notebook
from blackjack_course.editions.record import Edition, Fingerprint, recorded

PastEditions = dict[str, Edition]


@cache
def past_editions(package: str = __package__) -> PastEditions:
    """The shipped notebooks of formats 1 and 2, by names such as `1/advisor`. The file never changes."""
    stored = json.loads((files(package) / "past_editions.json").read_text("utf-8"))
    return {name: edition for name, each in stored.items() if (edition := Edition.read(each))}


def ancestor(mine: Notebook, new: Notebook, past: PastEditions) -> Sequence[Fingerprint]:
    """Empty if it is unknown. Every difference then counts as the owner's work."""
    record = recorded(mine)
    if record and record.fingerprints:
        return record.fingerprints
    own, latest = Edition.of(mine), Edition.of(new)
    nearest = _nearest(record or own, latest, past.values())
    return _fingerprints_of_format_2(record, own, nearest, latest) if record else nearest.fingerprints


def _nearest(own: Edition, latest: Edition, past: Iterable[Edition]) -> Edition:
    ids = {each.id for each in latest.fingerprints}
    related = [edition for edition in past if any(each.id in ids for each in edition.fingerprints)]
    return min(related, key=lambda edition: len(set(own.cells) ^ set(edition.cells)), default=Edition())


def _fingerprints_of_format_2(
    record: Edition, own: Edition, nearest: Edition, latest: Edition
) -> list[Fingerprint]:
    """Format 2 recorded texts without ids, and blind to white space, so look for a cell with each text.

    The owner's own cell is the last resort, since they may have changed its white space.
    """
    mine = list(zip(own.cells, own.fingerprints, strict=True))
    spacing = {(text, each.id): each.text for text, each in mine}
    known = [
        *zip(nearest.cells, nearest.fingerprints, strict=True),
        # If only white space differs from the new cell, nobody can say who changed it, so both did.
        *(
            (text, each if spacing.get((text, each.id), each.text) == each.text else replace(each, text=""))
            for text, each in zip(latest.cells, latest.fingerprints, strict=True)
        ),
    ]
    held = {name for each in own.fingerprints for name in (each.id, each.grade_id) if name}
    candidates = [
        *((text, each) for text, each in known if {each.id, each.grade_id} & held),
        *((text, replace(each, tags="")) for text, each in mine if each.id),
        *known,
        *mine,
    ]
    found: dict[str, Fingerprint] = {}
    for wanted in record.cells:
        for text, each in candidates:
            if text == wanted and (name := each.grade_id or each.id or each.text) not in found:
                found[name] = each
                break
    return list(found.values())
