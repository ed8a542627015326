"""Keeps the plain text and the pictures among a cell's saved outputs and attachments, and nothing else."""

import re
from typing import Any

from blackjack_course.checks.authoring.checker import METADATA_KEY, WARM_UP_KEY
from blackjack_grader.intake.json_values import get, text_of
from blackjack_grader.model.names import printable
from blackjack_grader.model.pictures import KINDS, PictureBudget
from blackjack_grader.model.work import SavedOutput

LONGEST_OUTPUT = 4000
MOST_OUTPUTS = 200
NOT_SHOWN = "[A picture is not shown: it is too large, or is not a PNG, JPEG or GIF.]"
_WIDGET = "application/vnd.jupyter.widget-view+json"
_CHECKS = (METADATA_KEY, WARM_UP_KEY)
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")


def attachments(cell: Any, allowance: PictureBudget) -> dict[str, str]:
    bundles = get(cell, "attachments")
    if not isinstance(bundles, dict):
        return {}
    found = {text_of(name): _picture(bundle, allowance) for name, bundle in bundles.items()}
    return {name: uri for name, uri in found.items() if uri}


def saved_output(cell: Any, allowance: PictureBudget) -> SavedOutput:
    outputs = get(cell, "outputs")
    if not outputs or not isinstance(outputs, list):
        return SavedOutput()
    text, pictures = "", []
    for output in outputs[:MOST_OUTPUTS]:
        bundle = get(output, "data")
        # A saved check could be mistaken for the grader's verdict, and a widget leaves only its class's name.
        if any(get(output, "metadata", key) for key in _CHECKS) or get(bundle, _WIDGET):
            continue
        if picture := _picture(bundle, allowance):
            pictures.append(picture)
        elif isinstance(bundle, dict) and any(kind.startswith("image/") for kind in bundle):
            text += NOT_SHOWN + "\n"
        elif error := text_of(get(output, "ename")):
            text += f"{error}: {text_of(get(output, 'evalue'))}\n"
        elif shown := text_of(get(bundle, "text/plain")):
            text += shown + "\n"
        else:
            text += text_of(get(output, "text"))
    if len(text) > LONGEST_OUTPUT or len(outputs) > MOST_OUTPUTS:
        text = f"{text[:LONGEST_OUTPUT]}\n[The rest is not shown.]"
    return SavedOutput(printable(_COLOUR.sub("", text)).strip("\n"), tuple(pictures))


def _picture(bundle: Any, allowance: PictureBudget) -> str:
    encoded = next(filter(None, (text_of(get(bundle, kind)) for kind in KINDS)), "")
    return allowance.admit_base64(encoded)
