"""Gradescope: its export of submissions. Grades reach it through the autograder that `publish` makes."""

import re
from collections.abc import Collection, Mapping, Sequence
from datetime import UTC
from pathlib import Path
from typing import Any

import yaml

from blackjack_grader.deadlines.times import read_time
from blackjack_grader.intake.delivery import Origin
from blackjack_grader.lms.systems.base import Claim, Item, System
from blackjack_grader.model.names import clean_name
from blackjack_grader.model.student import Student

METADATA = "submission_metadata.yml"
_FOLDER = re.compile(r"submission_\d+")
# It builds nothing but text, lists and mappings, so an id keeps its zeros.
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


class Gradescope(System):
    name = "Gradescope"
    lists_members = True

    def read_folder(self, items: Sequence[Item], known: Collection[Student]) -> dict[str, Claim]:
        folders = [item.name for item in items if not item.is_file and _FOLDER.fullmatch(item.name)]
        path = next((item.content for item in items if item.name == METADATA), None)
        if not folders or not path:
            return {}
        if (metadata := _read(path)) is None:
            doubt = Claim(doubt=f"{METADATA} is damaged: export the submissions again")
            return dict.fromkeys([*folders, METADATA], doubt)
        claims = {folder: self._claim(_fields(metadata.get(folder))) for folder in folders}
        return claims | {METADATA: Claim(is_receipt=True)}

    def _claim(self, submission: Mapping[str, Any]) -> Claim:
        submitters = submission.get("submitters")
        people = tuple(map(_student, submitters)) if isinstance(submitters, list) else ()
        if not people or not all(one.id for one in people):
            return Claim(doubt=f"{METADATA} does not say whose it is")
        names = ", ".join(one.name or one.id for one in people)
        user = " ".join(sorted(one.email or one.id for one in people))
        time = _time(submission.get("created_at"))
        return Claim(Origin(self.name, names, user, time=time, group=names if people[1:] else ""), people)


def _read(path: Path) -> dict[str, Any] | None:
    try:
        with path.open("rb") as file:
            metadata = yaml.load(file, _LOADER)
    except (yaml.YAMLError, RecursionError):
        return None
    return metadata if isinstance(metadata, dict) else None


def _fields(record: object) -> dict[str, Any]:
    """Ruby writes a colon before each key."""
    return {name.lstrip(":"): value for name, value in record.items()} if isinstance(record, dict) else {}


def _student(submitter: object) -> Student:
    fields = _fields(submitter)
    texts = (fields.get(field) for field in ("name", "sid", "email"))
    name, number, email = (
        clean_name(text) if isinstance(text, str) and text not in ("null", "~") else "" for text in texts
    )
    return Student(number or email or name, last_name=name, email=email, number=number, made_up=True)


def _time(text: object) -> str:
    moment = read_time(text, UTC) if isinstance(text, str) else None
    return moment.replace(tzinfo=UTC, microsecond=0).isoformat() if moment else ""
