"""Finds the students of the course who handed in each piece of work, and adds those who are new."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from blackjack_grader.intake.delivery import Origin, origins
from blackjack_grader.lms.sheet import key
from blackjack_grader.lms.submission import Submission
from blackjack_grader.lms.systems import SYSTEMS
from blackjack_grader.lms.systems.canvas import ANONYMOUS
from blackjack_grader.model.lesson import Lesson
from blackjack_grader.model.student import Student
from blackjack_grader.roster.claims import IdentityIndex
from blackjack_grader.roster.matching import match, name_keys
from blackjack_grader.roster.roster import Roster


def find_owners(
    roster: Roster, lesson: Lesson, submissions: Sequence[Submission], holders: Mapping[int, str]
) -> list[list[Student]]:
    """For each submission its students. The first is the one under whose id the work is kept.

    `holders` has the student for the place of each submission that is kept already.
    """
    earlier = origins(roster.course, lesson)
    everybody = iter(_students(roster, submissions, earlier, holders))
    owners = []
    for work in submissions:
        members = [next(everybody) for _ in work.people]
        # A group's work stays where it is, or else goes where it replaces nobody's.
        members.sort(key=lambda one: (not is_same_user(earlier.get(one.id), work.origin), one.id in earlier))
        owners.append(members)
    roster.save()
    _lift_anonymity(roster, lesson, submissions, owners, earlier)
    return owners


def is_same_user(one: Origin | None, other: Origin) -> bool:
    return bool(one and one.lms and sender(one) == sender(other))


def sender(origin: Origin) -> tuple[str, str]:
    """What a system knows a student or a group by, from one download of an assignment to the next."""
    by_name = origin.group and SYSTEMS[origin.lms].groups_by_name
    return origin.lms, f"group {key(origin.group)}" if by_name else origin.user


def may_be_same_person(one: Student, other: Student) -> bool:
    """Namesakes are two people if a system has given them different usernames or user ids."""
    ids = ("number", "canvas_id", "email")
    if any(getattr(one, id) and getattr(one, id) == getattr(other, id) for id in ids):
        return True
    logins = {login.casefold() for login in (one.login, other.login) if login}
    users, other_users = _lasting_ids(one), _lasting_ids(other)
    return len(logins) < 2 and not (users and other_users and users.isdisjoint(other_users))


def _lasting_ids(student: Student) -> set[str]:
    """The aliases that a system keeps from one assignment to the next."""
    lasting = {name.lower() for name, system in SYSTEMS.items() if not system.has_participants}
    return {alias for alias in student.aliases if alias.partition(":")[0] in lasting}


def _students(
    roster: Roster,
    submissions: Sequence[Submission],
    earlier: Mapping[str, Origin],
    holders: Mapping[int, str],
) -> list[Student]:
    """One for each person of each submission, in their order."""
    named = [(person, work) for work in submissions for person in work.people]
    newcomers = [person for person, _ in named]
    held_by = [holders.get(at) for at, work in enumerate(submissions) for _ in work.people]
    by_user = {sender(origin): id for id, origin in earlier.items() if origin.lms}
    by_alias = {alias: id for id, one in roster.students.items() for alias in _lasting_ids(one)}
    found = {}
    for place, (person, work) in enumerate(named):
        is_alone = len(work.people) == 1 and not (work.origin.group and person.listed)
        before = held_by[place] or by_user.get(sender(work.origin)) if is_alone else None
        if id := before or next(filter(None, map(by_alias.get, _lasting_ids(person))), None):
            found[place] = roster.students[id]
    alone_in = {person: work.origin.lms for person, work in named if not work.origin.group}

    def possible(newcomer: Student, student: Student) -> bool:
        """Two participants of one assignment are two people."""
        system = SYSTEMS[earlier[student.id].lms if student.id in earlier else ""]
        return may_be_same_person(newcomer, student) and not (
            system.has_participants and alone_in.get(newcomer) == system.name
        )

    rest = [place for place in range(len(named)) if place not in found]
    spoken_for = {student.id for student in found.values()}
    free = [student for id, student in roster.students.items() if id not in spoken_for]
    # A file whose name points to two students is joined to neither. It can only come again under that name.
    claims = IdentityIndex(roster.students.values())
    contested = [place for place in rest if claims.contests(newcomers[place])]
    stand_ins = [student for student in free if claims.contests(student)]
    others = (
        [place for place in rest if place not in contested],
        [one for one in free if one not in stand_ins],
    )
    for places, known in ((contested, stand_ins), others):
        matched = match([newcomers[place] for place in places], known, possible)
        found |= {places[at]: student for at, student in matched.items()}

    everybody = (*roster.students.values(), *(newcomers[place] for place in rest if place not in found))
    bearers = Counter(key for student in everybody for key in name_keys(student))
    students = []
    for place, (newcomer, work) in enumerate(named):
        if student := found.get(place):
            # A group's name and number say nothing of the member who holds its work.
            is_a_group = work.origin.group and place not in rest
            is_refiled = held_by[place] and claims.rivals(newcomer, student.id)
            roster.students[student.id] = (
                student if is_a_group or is_refiled else student.filled_from(newcomer)
            )
            students.append(roster.students[student.id])
            continue
        if newcomer.id == newcomer.name and any(bearers[key] > 1 for key in name_keys(newcomer)):
            newcomer = replace(newcomer, id=f"{newcomer.id} ({work.origin.user})")
        students.append(roster.add(newcomer))
    return students


def _lift_anonymity(
    roster: Roster,
    lesson: Lesson,
    submissions: Sequence[Submission],
    owners: Sequence[list[Student]],
    earlier: Mapping[str, Origin],
) -> None:
    """Work that came anonymously moves, with its marks, to the student who has a file of the same id now."""
    anonymous = {
        origin.attachment: id
        for id, origin in earlier.items()
        if origin.attachment and origin.user.startswith(ANONYMOUS) and id.startswith(ANONYMOUS)
    }
    for work, members in zip(submissions, owners, strict=True):
        id = anonymous.pop(work.origin.attachment, None)
        if id and lesson.name not in roster.handed_in(members[0]):
            members[0] = roster.join(roster.students[id], members[0])
