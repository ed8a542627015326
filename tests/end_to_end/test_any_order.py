"""A term's commands in a seeded random order. No work is lost, and no score is exported for other work."""

import os
import random
import re
import shutil
import sqlite3
from contextlib import closing
from functools import cache

import pytest

from blackjack_grader.gradebook import file
from blackjack_grader.gradebook.opening import open_gradebook
from blackjack_grader.model.course import Course
from blackjack_grader.model.groups import Groups
from blackjack_grader.publish.samples import submission
from support.downloads import group_worksheet, taken_in, written
from support.grading import ADVISOR, graded, hand_in, solved
from support.instructor import (
    NO_ADVICE,
    export,
    formgrader,
    given_by_hand,
    refusal,
    rewrite_lesson,
    set_points,
    teach,
)
from support.term import (
    WRITTEN,
    enrol,
    exported,
    grade,
    mark_by_hand,
    moodle,
    rows_of,
    saved,
    students,
    table,
    take,
)

# Ask for more after a change to how work or marks are moved.
TERMS = int(os.environ.get("BLACKJACK_TEST_TERMS", "3"))
STEPS = 16
BY_HAND = 7
PEOPLE = "ABCDEF"
ANSWERS = ({}, {"advise": NO_ADVICE})
STAMP = re.compile(r"Copy (\d+) is worth (\d+\.\d+)")

# Canvas's, Blackboard's and Brightspace's, with one column out of 10; and a student's line in each.
GRADEBOOKS = [
    ("Student,ID,SIS User ID,Lab (5)\nPoints Possible,,,10\n", ",,{},\n"),
    ("Username,Student ID,Lab [Total Pts: 10 Score] |5\n", ",{},\n"),
    ("OrgDefinedId,End-of-Line Indicator,Lab Points Grade <Numeric MaxPoints:10>\n", "#{},#,\n"),
]


@cache
def worth(kind):
    return round(sum(result.score for result in graded(solved(**ANSWERS[kind])).values()), 2)


class Term:
    def __init__(self, course, seed):
        self.course, self.random, self.copies = course, random.Random(seed), 0
        # All the lesson's points have been multiplied by this.
        self.scale = 1

    def notebook(self):
        """Its written answer says which it is, and what it earns."""
        self.copies += 1
        kind = self.copies % len(ANSWERS)
        return solved(**ANSWERS[kind], **{WRITTEN.name: f"Copy {self.copies} is worth {worth(kind):.2f}"})

    def somebody(self):
        return self.random.choice(sorted(students(self.course)))

    def some_people(self):
        return self.random.sample(PEOPLE, self.random.randint(1, 3))

    def stamps(self, folder):
        return {stamp for path in folder.rglob("*.ipynb") for stamp in STAMP.findall(path.read_text("utf-8"))}

    def take_a_download(self):
        place = self.random.choice(
            [
                lambda one: moodle(f"Sample {one}", ord(one)),
                lambda one: f"{one.lower()}sample_{ord(one)}_{9000 + self.copies}_advisor.ipynb",
                lambda one: f"user-{one}.ipynb",
                lambda one: f"HW_1_user-{one}_attempt_{2027 + self.copies}-01-05-12-00-00_advisor.ipynb",
            ]
        )
        take(self.course, {place(one): self.notebook() for one in self.some_people()})

    def collect(self):
        student = f"user-{self.random.choice(PEOPLE)}"
        if not self.course.submitted(ADVISOR, student).exists():
            hand_in(self.course, student, self.notebook())

    def import_a_roster(self):
        rows = "".join(f"00{ord(one)},Sample {one},user-{one}\n" for one in self.some_people())
        enrol(self.course, f"id,name,username\n{rows}")

    def join(self):
        everybody = sorted(students(self.course))
        if len(everybody) < 2:
            return
        teach(self.course, "same-student", *self.random.sample(everybody, 2))

    def extend(self):
        teach(self.course, "due 01 2027-02-28T17:00Z")
        teach(self.course, "extend 01", self.somebody(), "2 days")

    def mark(self):
        rows = self.rows()
        if ready := [id for id, row in rows.items() if row["autograded"]]:
            student = self.random.choice(ready)
            mark_by_hand(self.course, self.author(student), BY_HAND * self.scale)
            assert self.rows()[student]["status"] == "graded"

    def grade(self):
        grade(self.course)
        for id, row in self.rows().items():
            if row["status"] == "unsettled" and self.rows()[id]["status"] == "unsettled":
                teach(self.course, "attempts 01 --use 1", id)
        grade(self.course)
        for id, row in self.rows().items():
            if (work := self.work(id)) and row["status"] != "excused":
                assert float(row["autograded"]) == pytest.approx(self.scale * work[1], abs=0.05)

    def group(self):
        everybody = sorted(students(self.course))
        if len(everybody) > 1:
            size = self.random.randint(2, min(3, len(everybody)))
            teach(self.course, "group 01", *self.random.sample(everybody, size))

    def leave_a_group(self):
        if groups := Groups.load(self.course).of(ADVISOR.name):
            teach(self.course, "group 01 --undo", self.random.choice(self.random.choice(groups)))

    def excuse(self):
        student = self.somebody()
        was_excused = self.rows()[student]["status"] == "excused"
        teach(self.course, "excuse 01" + " --undo" * was_excused, student)
        assert (self.rows()[student]["status"] == "excused") != was_excused

    def change_the_points(self):
        self.scale = self.random.choice([scale for scale in (0.2, 1, 3) if scale != self.scale])
        set_points(
            self.course, **{slot.name: slot.points * self.scale for slot in ADVISOR.slots if slot.points}
        )
        self.course = Course.open(self.course.root)

    def take_a_new_edition(self):
        self.rows()
        before = given_by_hand(self.course)
        rewrite_lesson(self.course)
        self.course = Course.open(self.course.root)
        self.rows()
        assert given_by_hand(self.course) == before

    def press_autograde(self):
        """nbgrader finds a notebook only under the lesson's own name."""
        rows = self.rows()
        named = [id for id in rows if (self.course.submitted(ADVISOR, id) / ADVISOR.path.name).exists()]
        if ready := [id for id in named if rows[id]["autograded"] and self.author(id) == id]:
            before = given_by_hand(self.course)
            assert formgrader(self.course).autograde(ADVISOR.name, self.random.choice(ready))["success"]
            assert given_by_hand(self.course) == before

    def press_release_feedback(self):
        answer = formgrader(self.course).release_feedback(ADVISOR.name)
        assert answer["success"]
        assert answer.get("log", "").count("Not released") == len(
            list(self.course.root.glob("feedback/*/01-advisor/*.html"))
        )

    def correct_an_address(self):
        student, email = self.somebody(), f"{self.random.random()}@example.org"
        with open_gradebook(self.course) as book:
            book.update_or_create_student(student, email=email)
        assert self.rows()[student]["email"] == email

    def lose_the_gradebook(self):
        before, path = self.rows(), self.course.root / file.NAME
        self.random.choice([path.unlink, lambda: path.write_bytes(b"")])()
        said = refusal(self.course, "grade 01")
        shutil.copy(re.search(r"newest backup, (.*), in its place", said)[1], path)
        assert self.rows() == before

    def move_the_course(self):
        """To a path that nbgrader misreads, with the gradebook where it would have put it."""
        before, name = self.rows(), f"{self.random.random()}{self.random.choice(['?', '%20'])}x"
        self.course = Course.open(self.course.root.rename(self.course.root.with_name(name)))
        (stray := file.misread_path(self.course)).parent.mkdir(exist_ok=True)
        (self.course.root / file.NAME).rename(stray)
        assert self.rows() == before

    def take_the_lesson_out(self):
        has_marks = any(row["score"] for row in self.rows().values())
        hidden = (self.course.source / ADVISOR.name).rename(self.course.source / ".out")
        said = teach(self.course, "export --lesson 02 --out", self.course.root.parent / "other.csv").out
        assert not has_marks or "not in source/" in said
        hidden.rename(self.course.source / ADVISOR.name)

    def slip_in_the_list_of_students(self):
        self.rows()
        text = (path := self.course.root / "term/students.json").read_text("utf-8")
        path.write_text(text.replace('"students": [', '"students": [{"id": 5},', 1), "utf-8")
        assert "is damaged" in refusal(self.course, "grade 01")
        path.write_text(text, "utf-8")

    def hold_the_gradebook(self):
        before = self.rows()
        with closing(sqlite3.connect(self.course.root / file.NAME)) as reader:
            reader.execute("BEGIN")
            reader.execute("SELECT * FROM student").fetchone()
            assert export(self.course, "--no-hold-unmarked")[0] == before

    def archive(self):
        """Real permissions are tried in the gradebook's tests."""
        before = self.rows()
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(Course, "read_only", True)
            assert export(self.course, "--no-hold-unmarked")[0] == before

    def export_on_another_scale(self):
        full = {id: float(row["score"]) / self.scale for id, row in self.rows().items() if row["score"]}
        teach(
            self.course,
            "export --no-hold-unmarked --lesson 01 --out-of 10 --out",
            out := self.course.root.parent / "ten.csv",
        )
        scaled = {row["student"]: 10 * float(row["score"]) for row in rows_of(out) if row["score"]}
        assert scaled == pytest.approx(full, abs=0.1)

    def take_a_blank_beside_the_work(self):
        one, work = self.random.choice(PEOPLE), self.notebook()
        start = f"{one.lower()}sample_{ord(one)}_{9000 + self.copies}"
        take(
            self.course, {f"{start}_advisor-1.ipynb": work, f"{start}_advisor.ipynb": submission(ADVISOR, {})}
        )

    def take_a_moodle_group(self):
        work, team = self.notebook(), f"Team {self.copies}"
        members = [(ord(one), f"Sample {one}", team) for one in self.random.sample(PEOPLE, 2)]
        status = '"Submitted - Extension granted until: 5 March 2027, 5:00 PM"'
        sheet = group_worksheet(*members, time="4 March 2027, 5:00 PM").replace("Submitted", status)
        teach(self.course, "due 01 2027-02-28T17:00Z")
        taken_in(self.course, {moodle(team, 500 + self.copies): work}, sheet)
        rows = self.rows()
        ours = [id for id in rows if (found := self.work(id)) and int(found[0]) == self.copies]
        self.grade()
        assert len(ours) >= 2 and not any(self.rows()[id]["late"] for id in ours)

    def move_the_holder_of_a_groups_work(self):
        people, team = self.random.sample(PEOPLE, 3), f"Pair {self.copies}"

        def sheet(leaver=None):
            return group_worksheet(
                *((ord(one), f"Sample {one}", team + " b" * (one == leaver)) for one in people)
            )

        taken_in(self.course, {moodle(team, 700 + self.copies): self.notebook()}, sheet())
        self.grade()
        rows = self.rows()
        ids = {one: id for one in people for id in rows if rows[id]["email"] == f"p{ord(one)}@example.org"}
        leaver = next((one for one, id in ids.items() if self.author(id) == id), people[0])
        mark_by_hand(self.course, self.author(ids[leaver]), BY_HAND * self.scale)
        before, work = self.rows(), self.work(ids[leaver])
        taken_in(self.course, sheet=sheet(leaver))
        assert self.work(ids.pop(leaver)) != work
        assert all(
            self.work(id) == work and self.rows()[id]["score"] == before[id]["score"] for id in ids.values()
        )

    def restore_a_backup_from_before_new_work(self):
        self.grade()
        self.mark()
        before, path = {id: self.work(id) for id in self.rows()}, self.course.root / file.NAME
        backup, marked = path.read_bytes(), {id for id, _ in given_by_hand(self.course)[0]}
        again = [id for id in marked if before.get(id) and self.author(id) == id]
        for id in again:
            notebook = next(self.course.submitted(ADVISOR, id).rglob("*.ipynb"))
            notebook.write_bytes(notebook.read_bytes() + b"\n")
        self.grade()
        path.write_bytes(backup)
        self.grade()
        rows = self.rows()
        assert all("Handed in again" in rows[id]["notes"] or rows[id]["status"] == "excused" for id in again)

    def fill_in_a_gradebook(self):
        known = students(self.course)
        rows = {id: row for id, row in self.rows().items() if known[id].number and row["status"] == "graded"}
        top, line = self.random.choice(GRADEBOOKS)
        if rows:
            sheet = saved(self.course, top + "".join(line.format(known[id].number) for id in rows))
            exported(self.course, lessons=[self.course.lesson("01")], worksheet=sheet)
            for row, cells in zip(rows.values(), written(self.course)[-len(rows) :], strict=True):
                share = row["score"] and 10 * float(row["score"]) / float(row["max_score"])
                assert (cells[-1].strip("EX") and float(cells[-1])) == pytest.approx(share, abs=0.01)

    def rows(self):
        return table(self.course, lessons=[self.course.lesson("01")], hold_unmarked=False)[0]

    def author(self, student):
        members = Groups.load(self.course).members(ADVISOR.name, student)
        return next((id for id in members if self.course.submitted(ADVISOR, id).exists()), student)

    def work(self, student):
        """The number and the worth of the copy that should count."""
        if stamps := self.stamps(self.course.submitted(ADVISOR, self.author(student))):
            ((copy, worth),) = stamps
            return copy, float(worth)
        return None

    def check(self):
        for id, row in self.rows().items():
            if row["autograded"] and (work := self.work(id)):
                by_hand = float(row["score"]) / self.scale - work[1]
                assert by_hand in (pytest.approx(0, abs=0.2), pytest.approx(BY_HAND, abs=0.2))
                assert f"Copy {work[0]} is worth" in self.course.feedback(ADVISOR, id).read_text("utf-8")


ROUTINE = ["take_a_download"] * 2 + ["collect", "import_a_roster", "extend", "join"] + ["grade", "mark"] * 2
SURPRISES = [
    "group",
    "leave_a_group",
    "excuse",
    "change_the_points",
    "take_a_new_edition",
    "press_autograde",
    "press_release_feedback",
    "correct_an_address",
    "lose_the_gradebook",
    "move_the_course",
    "take_the_lesson_out",
    "slip_in_the_list_of_students",
    "hold_the_gradebook",
    "archive",
    "export_on_another_scale",
    "take_a_blank_beside_the_work",
    "take_a_moodle_group",
    "fill_in_a_gradebook",
    "group",
    "move_the_holder_of_a_groups_work",
    "restore_a_backup_from_before_new_work",
]


@pytest.mark.parametrize("seed", range(TERMS))
@pytest.mark.slow
def test_a_term_in_any_order(course, seed):
    term = Term(course, seed)
    # Any three terms in a row have every surprise between them.
    steps = [
        *term.random.choices(ROUTINE, k=STEPS),
        *SURPRISES[seed % 3 :: 3],
        *term.random.sample(SURPRISES, 3),
    ]
    term.random.shuffle(steps)
    seen = set()
    for step in ["take_a_download", *steps, "grade"]:
        print(step)
        getattr(term, step)()
        term.check()
        stamps = term.stamps(term.course.root / "submitted")
        assert seen <= stamps
        seen = stamps
