"""Forms a lesson's groups from what a download or a worksheet says of them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from blackjack_grader.attempts import store
from blackjack_grader.grading.sharing import authors
from blackjack_grader.intake.delivery import Origin, origins, write_origin
from blackjack_grader.lms.owners import may_be_same_person, sender
from blackjack_grader.lms.sheet import Sheet, key
from blackjack_grader.lms.submission import Submission
from blackjack_grader.lms.systems import SYSTEMS
from blackjack_grader.model.groups import Groups
from blackjack_grader.model.lesson import Lesson
from blackjack_grader.model.names import short_list
from blackjack_grader.model.student import Student
from blackjack_grader.roster.matching import match
from blackjack_grader.roster.merging import move_work
from blackjack_grader.roster.roster import Roster

_LEFT = "{} has left {}, whose work and marks stay with the group."


def group_of(origin: Origin | None, sheet: Sheet) -> str:
    """The key of the sheet's group that the work is named for, or empty."""
    name = key(origin.group or origin.name) if origin else ""
    return name if name in sheet.groups else ""


def with_members(
    roster: Roster, submissions: Sequence[Submission], sheet: Sheet | None, earlier: Mapping[str, Origin]
) -> list[Submission]:
    """With the people whom the sheet has for each. What was a group's work still is, with or without a sheet."""
    holders = {sender(origin): id for id, origin in earlier.items() if origin.lms}
    found = []
    for work in submissions:
        origin, people = work.origin, work.people
        holder = holders.get(sender(replace(origin, group=origin.name))) or holders.get(sender(origin))
        group = origin.group or (earlier[holder].group if holder else "")
        if sheet and (rows := SYSTEMS[origin.lms].rows_of(sheet, origin)):
            group = rows[0].group if group_of(origin, sheet) else ""
            # Work under the group's own name may have marks. It moves later, and takes them along.
            if not (group and holder and _stands_for_a_group(roster.students[holder], origin)):
                people = tuple(row.student for row in rows)
        found.append(replace(work, origin=replace(origin, group=group), people=people))
    return found


def forget_numbers(roster: Roster, lesson: Lesson, sheet: Sheet) -> None:
    """A group that came in without its worksheet was taken for a participant. Its number is nobody's."""
    for id, origin in origins(roster.course, lesson).items():
        if group_of(origin, sheet) and _stands_for_a_group(roster.students[id], origin):
            roster.students[id] = replace(roster.students[id], aliases=(f"file:{origin.name}",))


def follow_sheet(roster: Roster, lesson: Lesson, sheet: Sheet) -> list[str]:
    """A group's work stays the group's when the member who holds it leaves. Returns what the instructor must read."""
    teams, groups, lines = _teams(roster, sheet), Groups.load(roster.course), []
    team_of = {id: set(members) for members in teams.values() for id in members}
    for id, origin in origins(roster.course, lesson).items():
        holder = roster.students[id]
        if name := group_of(origin, sheet):
            origin = replace(origin, group=sheet.groups[name][0].group)
            folder = roster.course.submitted(lesson, roster.folder(holder))
            for attempt in _attempts_of_sender(folder, origin):
                store.update(attempt, origin=replace(attempt.origin, group=origin.group))
            write_origin(folder, origin)
            has_left = holder.listed and id not in teams[name]
        else:
            # The sheet has no group of that name. If most of its members are still together, it was renamed.
            members = groups.members(lesson.name, id)
            together = team_of.get(id, set(members)).intersection(members)
            has_left = bool(origin.group) and 2 * len(together) <= len(members)
        if has_left:
            _move_work_to_group_id(roster, lesson, holder, origin)
            lines.append(_LEFT.format(holder.label, origin.group))
    return lines


def follow_download(
    roster: Roster,
    lesson: Lesson,
    owners: Sequence[tuple[Origin, Sequence[Student]]],
    earlier: Mapping[str, Origin],
) -> list[str]:
    """The same, where the download itself says who is in each group."""
    groups, lines = Groups.load(roster.course), []
    holder_for = {
        one.id: members[0]
        for origin, members in owners
        if SYSTEMS[origin.lms].lists_members
        for one in members
    }
    for id, origin in earlier.items():
        heir = next(filter(None, map(holder_for.get, groups.members(lesson.name, id))), None)
        if heir and id not in holder_for and origin.group and SYSTEMS[origin.lms].lists_members:
            stand_in = _move_work_to_group_id(roster, lesson, roster.students[id], origin)
            _give_to_a_member(roster, lesson, stand_in, origin, [heir.id])
            lines.append(_LEFT.format(roster.students[id].label, f"the group of {heir.label}"))
    return lines


def groups_from_download(
    roster: Roster,
    lesson: Lesson,
    owners: Sequence[tuple[Origin, Sequence[Student]]],
    earlier: Mapping[str, Origin],
) -> None:
    """Whoever was in one of the system's groups and now hands in alone leaves it. Groups made by hand stay."""
    groups = Groups.load(roster.course)
    grouped = {
        id for first, origin in earlier.items() if origin.group for id in groups.members(lesson.name, first)
    }
    changes = [
        [one.id for one in members]
        for origin, members in owners
        if members[1:] or (origin.lms and not origin.group and members[0].id in grouped)
    ]
    for members in changes:
        groups.form(lesson.name, members)
    if changes:
        groups.save()


def groups_from_sheet(roster: Roster, lesson: Lesson, sheet: Sheet) -> list[str]:
    """Returns what the instructor must read."""
    if not sheet.groups:
        return []
    teams, before = _teams(roster, sheet), _counted_work(roster, lesson)
    for id, origin in origins(roster.course, lesson).items():
        if name := group_of(origin, sheet):
            _give_to_a_member(roster, lesson, roster.students[id], origin, teams[name])

    work, groups, lines = origins(roster.course, lesson), Groups.load(roster.course), []
    holders = {id: name for id, origin in work.items() if (name := group_of(origin, sheet))}
    # Two who have left a group are not a group of their own.
    groups.leave(lesson.name, [member for id in holders for member in groups.members(lesson.name, id)])
    for name, members in teams.items():
        title = sheet.groups[name][0].group
        own = [id for id in holders if holders[id] == name]
        own.sort(key=lambda id: (-work[id].attachment, id not in members))
        separate = [
            id for id in members if id not in holders and lesson.name in roster.handed_in(roster.students[id])
        ]
        labels = short_list([roster.students[id].label for id in separate])
        if not own and len({work[id].digest if id in work else id for id in separate}) > 1:
            lines.append(f"{title} was not made a group, as {labels} handed in different work. See `group`.")
            groups.leave(lesson.name, members)
            continue
        if own and separate:
            lines.append(f"The work of {title} counts, and not what {labels} handed in alone.")
        groups.form(lesson.name, [*own[:1], *separate, *members])
    groups.save()
    after = _counted_work(roster, lesson)
    if moved := [id for id in before if id in roster.students and after.get(id) != before[id]]:
        who = short_list([roster.students[id].label for id in moved])
        lines.append(f"The groups have changed, so the work that counted before no longer does for {who}.")
    return lines


def groups_without_members(roster: Roster, lesson: Lesson) -> list[str]:
    groups = Groups.load(roster.course)
    alone = [
        origin.group
        for id, origin in origins(roster.course, lesson).items()
        if origin.group and len(groups.members(lesson.name, id)) == 1
    ]
    advice = "Give a list with a `team` column to `grade --worksheet`, or use `group`."
    return [f"No other members are known of these groups: {short_list(alone)}. {advice}"] if alone else []


def _attempts_of_sender(folder: Path, origin: Origin) -> list[store.Attempt]:
    """Of those that one student holds, the group's and not their own."""
    name = key(origin.group or origin.name)
    return [
        one
        for one in store.load(folder)
        if one.origin.lms == origin.lms
        and (one.folder.name == origin.attempt or key(one.origin.group or one.origin.name) == name)
    ]


def _stands_for_a_group(student: Student, origin: Origin) -> bool:
    return student.made_up and not student.listed and key(student.id) == key(origin.group or origin.name)


def _teams(roster: Roster, sheet: Sheet) -> dict[str, list[str]]:
    """The ids of each group's members."""
    found = match(sheet.students, roster.listed, may_be_same_person)
    ids = {sheet.rows[place].at: student.id for place, student in found.items()}
    return {name: [ids[row.at] for row in rows if row.at in ids] for name, rows in sheet.groups.items()}


def _counted_work(roster: Roster, lesson: Lesson) -> dict[str, str]:
    """For each student, what the work that counts for them is known by, under whichever id it lies."""
    work = {id: origin.digest for id, origin in origins(roster.course, lesson).items()}
    shared = authors(roster.course, lesson, Groups.load(roster.course))
    return work | {id: work.get(author, author) for id, author in shared.items()}


def _move_work_to_group_id(roster: Roster, lesson: Lesson, holder: Student, origin: Origin) -> Student:
    """The work goes under the group's own name, as if it had come in so. Returns who stands for the group."""
    known = (one for one in roster.unlisted if _stands_for_a_group(one, origin))
    free = next((one for one in known if lesson.name not in roster.handed_in(one)), None)
    stand_in = free or roster.add(Student(origin.group, made_up=True))
    roster.save()
    groups = Groups.load(roster.course)
    members = groups.members(lesson.name, holder.id)
    groups.form(lesson.name, [stand_in.id if id == holder.id else id for id in members])
    groups.save()
    attempts = _attempts_of_sender(roster.course.submitted(lesson, roster.folder(holder)), origin)
    move_work(roster.course, roster.book, lesson, roster.folder(holder), stand_in.id)
    for attempt in attempts:
        store.move(attempt, roster.course.submitted(lesson, stand_in.id))
    return stand_in


def _give_to_a_member(
    roster: Roster, lesson: Lesson, holder: Student, origin: Origin, members: Sequence[str]
) -> None:
    """Work that lies under its group's name moves, with its marks, unless other lessons lie under that name."""
    free = [
        roster.students[one] for one in members if lesson.name not in roster.handed_in(roster.students[one])
    ]
    if free and _stands_for_a_group(holder, origin) and roster.handed_in(holder) == {lesson.name}:
        groups = Groups.load(roster.course)
        if free[0].id not in groups.members(lesson.name, holder.id):
            groups.leave(lesson.name, [free[0].id])
            groups.save()
        # Nothing that describes the group may become a detail of its member.
        roster.students[holder.id] = Student(holder.id, made_up=True)
        roster.join(roster.students[holder.id], free[0])
