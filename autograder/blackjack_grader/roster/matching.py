"""How two descriptions are found to be of one person. Where it is in doubt, they stay two."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from typing import NamedTuple

from blackjack_grader.model.names import clean_name, spellings, words
from blackjack_grader.model.student import Student


def _file_names(student: Student) -> set[str]:
    """What the student's files or folder were called, which may be a name or an id."""
    own = set() if student.made_up or student.id == student.canvas_id else {student.id}
    return (own | student.known_as("file")) - student.known_as("was")


def _ids(student: Student) -> set[str]:
    known = {student.number, student.login, student.email, *_file_names(student)}
    return {text.casefold() for text in known if text}


def name_keys(student: Student) -> set[str]:
    return {key for name in _names(student) for key in spellings(name)}


def _names(student: Student) -> set[str]:
    names = {student.name} if student.name else _file_names(student)
    return {name.casefold() for name in names if any(map(str.isalpha, name))}


def _first_spelling(student: Student) -> set[str]:
    """An id that was made from a name still shows it, after the name is corrected in the gradebook."""
    return spellings(student.id) if student.made_up and student.name else set()


def _download_keys(student: Student) -> set[Hashable]:
    keys: set[Hashable] = {("file", label) for label in _file_names(student)}
    keys |= {(participant, key) for participant in _moodle_numbers(student) for key in name_keys(student)}
    keys |= {("brightspace", user) for user in student.known_as("brightspace")}
    return keys | ({student.canvas_id} - {""})


def _any_ids(student: Student) -> set[str]:
    return _ids(student) | ({student.canvas_id} - {""})


def _loose_ids(student: Student) -> set[str]:
    """An address without its host, a number without its zeros, and a number inside a file's name."""
    inside = {
        part for label in student.known_as("file") for part in re.findall(r"[a-z]*\d{4,}", label.lower())
    }
    return {
        text.partition("@")[0].lstrip("0") for text in _ids(student) | inside | student.known_as("was")
    } - {""}


def _differ(one: str, other: str) -> bool:
    return bool(one and other and one.casefold().lstrip("0") != other.casefold().lstrip("0"))


def _id_with_name(student: Student) -> set[Hashable]:
    return {(id, key) for id in _any_ids(student) | student.known_as("was") for key in name_keys(student)}


def _address(student: Student) -> set[str]:
    """What stays with a person when a roster numbers the class anew."""
    return {text.casefold() for text in (student.email, student.login) if text}


def _address_with_name(student: Student) -> set[Hashable]:
    return {(address, key) for address in _address(student) for key in name_keys(student)}


def _moodle_numbers(student: Student) -> set[str]:
    return student.known_as("moodle")


def _numbers_agree(one: Student, other: Student) -> bool:
    return not _differ(one.number, other.number)


def _no_id_differs(one: Student, other: Student) -> bool:
    """What tells two people of one name apart."""
    ids = ((one.number, other.number), (one.email, other.email), (one.login, other.login))
    return not any(_differ(*pair) for pair in ids)


def _are_two_lms_users(one: Student, other: Student) -> bool:
    """Canvas and Brightspace give a user one id for good."""
    ours, theirs = one.known_as("brightspace"), other.known_as("brightspace")
    return _differ(one.canvas_id, other.canvas_id) or bool(ours and theirs and ours.isdisjoint(theirs))


def _are_two_people(one: Student, other: Student) -> bool:
    """A number may be given to somebody else, so it does not make one person of two names with two addresses."""
    if _are_two_lms_users(one, other):
        return True
    is_one_user = one.canvas_id and one.canvas_id == other.canvas_id
    addresses_differ = _differ(one.email, other.email) and _address(one).isdisjoint(_address(other))
    names_differ = one.name and other.name and name_keys(one).isdisjoint(name_keys(other))
    return bool(addresses_differ and names_differ and not is_one_user)


def _is_renumbered(one: Student, other: Student) -> bool:
    """On two rosters, an address outweighs a number. A name may be missing, or have been corrected."""
    shares_a_word = not set(words(one.name)).isdisjoint(words(other.name))
    return _both_are_listed(one, other) and (shares_a_word or not (one.name and other.name))


def _both_are_listed(one: Student, other: Student) -> bool:
    return one.listed and other.listed


def _may_share_a_loose_id(one: Student, other: Student) -> bool:
    """Two files' names may hold one number by a slip, and without a roster nothing would show it."""
    only_files = all(each.made_up and not each.name for each in (one, other))
    return not _both_are_listed(one, other) and not (only_files and (_names(one) or _names(other)))


def _one_is_nameless(one: Student, other: Student) -> bool:
    """Blind marking in Moodle leaves nothing but the participant's number."""
    return not (one.name and other.name)


class Rule(NamedTuple):
    """Two descriptions are of one person if they have a key in common, and the condition holds of them.

    `typed` says that the keys also serve to find a student whom somebody names in a command.
    `by_name` says that two people may well have the same key.
    """

    keys: Callable[[Student], Iterable[Hashable]]
    provided: Callable[[Student, Student], bool] = lambda one, other: True
    typed: bool = False
    by_name: bool = False


# Strongest first.
_RULES = (
    Rule(_address_with_name),
    Rule(_id_with_name, provided=_both_are_listed),
    Rule(_address, provided=_is_renumbered),
    Rule(_download_keys),
    Rule(_id_with_name),
    Rule(_ids, provided=_numbers_agree),
    Rule(_names, provided=_no_id_differs, by_name=True),
    Rule(name_keys, provided=_no_id_differs, typed=True, by_name=True),
    Rule(_first_spelling, provided=_no_id_differs, by_name=True),
    Rule(_any_ids, provided=_numbers_agree, typed=True),
    Rule(_loose_ids, provided=_may_share_a_loose_id),
    Rule(_moodle_numbers, provided=_one_is_nameless),
)


def match(
    newcomers: Sequence[Student],
    known: Iterable[Student],
    possible: Callable[[Student, Student], bool] = lambda newcomer, student: True,
    *,
    shared: bool = False,
) -> dict[int, Student]:
    """For the place of each newcomer who can only be one known student, that student.

    No two get the same, unless students may be `shared` by newcomers who have an id of theirs.
    """
    free = {student.id: student for student in known}
    found: dict[int, Student] = {}
    for keys, provided, _, by_name in _RULES:
        if not free or len(found) == len(newcomers):
            break
        holders = defaultdict(list)
        for student in free.values():
            for key in keys(student):
                holders[key].append(student)
        candidates = {
            place: {
                student.id
                for key in keys(newcomer)
                for student in holders[key]
                if not _are_two_people(newcomer, student)
                and provided(newcomer, student)
                and possible(newcomer, student)
            }
            for place, newcomer in enumerate(newcomers)
            if place not in found
        }
        wanted = Counter(id for some in candidates.values() for id in some)
        for place, some in candidates.items():
            if len(some) == 1 and (wanted[id := min(some)] == 1 or (shared and not by_name)):
                found[place] = free[id]
        taken = {student.id for student in found.values()}
        free = {id: student for id, student in free.items() if id not in taken}
    return found


def look_up(text: str, known: Collection[Student]) -> list[Student]:
    """All whom a typed id, label or name may mean. A person can be asked again, so no loose key is tried."""
    typed = Student(clean_name(text))
    labelled = [student for student in known if clean_name(student.label).casefold() == typed.id.casefold()]
    wanted = [(rule.keys, set(rule.keys(typed))) for rule in _RULES if rule.typed]
    return labelled or [one for one in known if any(some.intersection(keys(one)) for keys, some in wanted)]
