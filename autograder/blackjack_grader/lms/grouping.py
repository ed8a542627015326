"""Forms a lesson's groups from what a download or a worksheet says of them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from blackjack_grader.intake.delivery import Origin, origins, write_origin
from blackjack_grader.lms.handing_in import LEFT_GROUP
from blackjack_grader.lms.owners import could_be
from blackjack_grader.lms.sheet import Sheet, key
from blackjack_grader.lms.submission import Submission
from blackjack_grader.lms.systems import SYSTEMS
from blackjack_grader.model.groups import Groups
from blackjack_grader.model.lesson import Lesson
from blackjack_grader.model.names import few
from blackjack_grader.model.student import Student
from blackjack_grader.roster.matching import match
from blackjack_grader.roster.roster import Roster


def group_of(origin: Origin | None, sheet: Sheet) -> str:
    """The key of the sheet's group that the work is named for, or empty."""
    name = key(origin.group or origin.name) if origin else ""
    return name if name in sheet.groups else ""


def with_members(
    roster: Roster, submissions: Sequence[Submission], sheet: Sheet | None, earlier: Mapping[str, Origin]
) -> list[Submission]:
    """With the people whom the sheet has for each. What was a group's work still is, with or without a sheet."""
    holders = {(origin.lms, origin.user): id for id, origin in earlier.items() if origin.lms}
    found = []
    for work in submissions:
        origin, people = work.origin, work.people
        holder = holders.get((origin.lms, origin.user))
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
    found = match(sheet.students, roster.listed, could_be)
    ids = {sheet.rows[place].at: student.id for place, student in found.items()}
    teams = {name: [ids[row.at] for row in rows if row.at in ids] for name, rows in sheet.groups.items()}
    for id, origin in origins(roster.course, lesson).items():
        if name := group_of(origin, sheet):
            has_left = id in ids.values() and id not in teams[name]
            notes = (*(note for note in origin.notes if note != LEFT_GROUP), *[LEFT_GROUP] * has_left)
            told = replace(origin, group=sheet.groups[name][0].group, notes=notes)
            _give_to_a_member(roster, lesson, id, told, teams[name])

    work, groups, lines = origins(roster.course, lesson), Groups.load(roster.course), []
    holders = {id: name for id, origin in work.items() if (name := group_of(origin, sheet))}
    for name, members in teams.items():
        title = sheet.groups[name][0].group
        own = sorted((id for id in holders if holders[id] == name), key=lambda id: id not in members)[:1]
        separate = [
            id for id in members if id not in holders and lesson.name in roster.handed_in(roster.students[id])
        ]
        labels = few([roster.students[id].label for id in separate])
        if not own and len({work[id].digest if id in work else id for id in separate}) > 1:
            lines.append(f"{title} was not made a group, as {labels} handed in different work. See `group`.")
            groups.leave(lesson.name, members)
            continue
        if own and separate:
            lines.append(f"The work of {title} counts, and not what {labels} handed in alone.")
        if own and own[0] not in members and roster.students[own[0]].listed:
            label = roster.students[own[0]].label
            lines.append(f"{label} has left {title}, but holds its work. Give `grade` the download again.")
        elif own or separate:
            groups.form(lesson.name, [*own, *separate, *members])
        else:
            groups.form(lesson.name, [id for id in members if id not in holders])
            lines += [
                f"{roster.students[id].label} holds the work of {work[id].group}, but is now in {title}, which has "
                "none. They get no grade in a worksheet with these groups, but that work's in any other export."
                for id in members
                if id in holders
            ]
    groups.save()
    return lines


def groups_without_members(roster: Roster, lesson: Lesson) -> list[str]:
    groups = Groups.load(roster.course)
    alone = [
        origin.group
        for id, origin in origins(roster.course, lesson).items()
        if origin.group and len(groups.members(lesson.name, id)) == 1
    ]
    advice = "Give a list with a `team` column to `grade --worksheet`, or use `group`."
    return [f"No other members are known of these groups: {few(alone)}. {advice}"] if alone else []


def _stands_for_a_group(student: Student, origin: Origin) -> bool:
    return student.made_up and not student.listed and key(student.id) == key(origin.group or origin.name)


def _give_to_a_member(
    roster: Roster, lesson: Lesson, id: str, origin: Origin, members: Sequence[str]
) -> None:
    """Work that came in under its group's name moves, with its marks, unless other lessons lie under that name."""
    holder = roster.students[id]
    write_origin(roster.course.submitted(lesson, roster.folder(holder)), origin)
    free = [
        roster.students[one] for one in members if lesson.name not in roster.handed_in(roster.students[one])
    ]
    if free and _stands_for_a_group(holder, origin) and roster.handed_in(holder) == {lesson.name}:
        # Nothing that describes the group may become a detail of its member.
        roster.students[id] = Student(id, made_up=True)
        roster.join(roster.students[id], free[0])
