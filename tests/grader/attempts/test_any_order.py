"""The same downloads, rosters and deadlines give the same export, in whatever order they are given."""

import os
import random
import shutil

import pytest

from blackjack_grader.lms.importing import take_in
from blackjack_grader.model.course import Course
from blackjack_grader.roster.roster import open_roster
from support.downloads import blackboard
from support.grading import solved
from support.instructor import export, teach
from support.term import download, moodle, saved, worksheet

# Ask for more after a change to the rule.
TERMS = int(os.environ.get("BLACKJACK_TEST_TERMS", "4"))
PEOPLE = {101: "Ann Ash", 102: "Bo Birch", 103: "Cy Cedar", 104: "Di Date"}
KINDS = [
    solved(),
    solved(advise="def advise(total, upcard):\n    raise ValueError"),
    solved(zone="zone = 1"),
    b"%PDF",
]


def commands(course, chance, lms):
    """Each is a list of arguments. The files' dates are those of a real term, a minute apart."""
    folder, lines, date = course.root.parent, [], 1.8e9

    def dated(path):
        nonlocal date
        os.utime(path, (date := date + 60, date))
        return path

    def work():
        return chance.choice(KINDS) + b" " * chance.randrange(3)

    for day in (2, 4, 5):
        files, senders = {}, chance.sample(sorted(PEOPLE), 3)
        for id in senders:
            first, last = PEOPLE[id].lower().split()
            late = "LATE_" * (day > 3)
            files |= {
                "Canvas": {f"{last}{first}_{late}4{id}_9{day}{id}_advisor.ipynb": work()},
                "Moodle": {moodle(PEOPLE[id], id): work()},
                "Blackboard": blackboard(f"u{id}", f"2027-02-0{day}-12-00-00", work()),
                "none": {f"{chance.choice([f'00{id}', PEOPLE[id], f'u{id}'])}.ipynb": work()},
            }[lms]
        lines.append(["grade", "01", dated(download(folder, files))])
        if lms == "Moodle":
            rows = [(id, PEOPLE[id], f"u{id}@example.org") for id in senders]
            sheet = saved(course, worksheet(*rows, time=f"{day} February 2027, 12:00 PM"), f"sheet-{day}.csv")
            os.utime(sheet, (date + 5, date + 5))
            lines += (
                [[*lines.pop(), "--worksheet", sheet]]
                if chance.random() < 0.5
                else [["grade", "01", "--worksheet", sheet]]
            )
        if chance.random() < 0.6:
            name = chance.choice([f"00{chance.choice(senders)}", "Ann Ash 00102"])
            (folder / str(day)).mkdir()
            (emailed := folder / str(day) / f"{name}.ipynb").write_bytes(work())
            lines.append(["grade", "01", dated(emailed)])
    roster = "".join(f"00{id},{name},u{id},u{id}@example.org\n" for id, name in PEOPLE.items())
    return [
        *lines,
        ["roster", saved(course, f"id,name,username,email\n{roster}")],
        ["due", "01", "2027-02-03T17:00Z"],
        ["late-penalty", chance.choice([0, 25])],
        ["attempts", "--count", chance.choice(["last", "best", "on-time"])],
    ]


def only_take_in(course, *arguments):
    """The first half of `grade`, which is quicker."""
    path = arguments[0] if arguments[0] != "--worksheet" else None
    with open_roster(course) as roster:
        take_in(roster, course.lesson("01"), path, arguments[-1] if "--worksheet" in arguments else None)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(TERMS))
def test_the_order_of_commands_does_not_matter(course, seed):
    chance = random.Random(seed)
    lines, exports = commands(course, chance, ["Canvas", "Moodle", "Blackboard", "none"][seed % 4]), []
    for number in range(2):
        term = Course.open(shutil.copytree(course.root, course.root.parent / f"term-{number}" / "course"))
        # The first is the order of the files' dates. In the other, one command is also given twice.
        order = chance.sample([*lines, chance.choice(lines)], len(lines) + 1) if number else lines
        for line in [*order, ["grade", "01"]]:
            print(*line)
            if line[0] == "grade" and line[2:] and chance.random() < 0.85:
                only_take_in(term, *line[2:])
            else:
                teach(term, "", *line)
        # Without a roster, the first download that names a student gives them an id, so rows go by the roster's.
        columns = ("roster_id", "name", "status", "score", "autograded", "late", "late_penalty")
        exports.append(sorted([row[column] for column in columns] for row in export(term)[0].values()))
    assert exports[0] == exports[1]
    assert sum(status != "missing" for _, _, status, *_ in exports[0]) >= 3
