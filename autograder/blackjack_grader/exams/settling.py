"""A person's decisions about sheets: `s7.4=B`, `s7.4=none`, `s7=STUDENT`, `s7=ignore` and `s7=count`."""

import re

from blackjack_course.errors import InputError
from blackjack_grader.exams.sheets import AnswerSheets
from blackjack_grader.roster.roster import Roster

_DECISION = re.compile(r"(s\d{1,6})(?:\.(\d{1,4}))?=(.+)", re.IGNORECASE)


def decide(roster: Roster, pile: AnswerSheets, decision: str) -> str:
    """Changes the pile without saving it, and says in words what was decided."""
    if not (found := _DECISION.fullmatch(decision.strip())):
        raise InputError(
            f"{decision!r} is not a decision. Write s7.4=B, s7.4=none, s7=STUDENT, s7=ignore or s7=count."
        )
    id, number, value = found[1].lower(), found[2], found[3].strip()
    if id not in pile.sheets:
        raise InputError(f"{pile.exam.name} has no sheet {id}. So far {len(pile.sheets)} have been read.")
    sheet = pile.sheets[id]
    if not number and value.lower() in ("ignore", "count"):
        pile.counts[id] = value.lower() == "count"
        return f"{id} ({sheet.source}) {'counts' if pile.counts[id] else 'is ignored'}."
    if sheet.problem:
        raise InputError(f"{id} could not be read. Scan it again or type its answers, and give {id}=ignore.")
    if not number:
        student = roster.find(value)
        pile.owners[id] = student.id
        return f"{id} ({sheet.source}) is the sheet of {student.label}."
    if not 1 <= int(number) <= pile.exam.count:
        raise InputError(f"{decision}: the questions are numbered from 1 to {pile.exam.count}.")
    letters = pile.exam.paper(sheet.paper).letters(int(number) - 1)
    if value.upper() not in (*letters, "NONE"):
        raise InputError(f"{decision}: the answer must be one of {', '.join(letters)}, or none.")
    answer = pile.answers[f"{id}.{int(number)}"] = value.upper().replace("NONE", "")
    return f"On {id} ({sheet.source}), question {int(number)} has {f'the answer {answer}' if answer else 'no answer'}."
