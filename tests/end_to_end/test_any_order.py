"""A term's commands in a seeded random order. No work is lost, and no score is exported for other work."""

import os
import random
import re
import shutil
from contextlib import suppress

import pytest

from blackjack_course.errors import InputError
from blackjack_grader.roster.roster import open_roster
from support.grading import ADVISOR, hand_in, solved
from support.term import WRITTEN, deadlines, enrol, grade, mark_by_hand, moodle, students, table, take

# Ask for more after a change to how work or marks are moved.
TERMS = int(os.environ.get("BLACKJACK_TEST_TERMS", "4"))
STEPS = 30
BY_HAND = 7
PEOPLE = "ABCDEF"
ANSWERS = {90: {}, 40: {"advise": "def advise(total, upcard):\n    return 1"}}
STAMP = re.compile(r"Copy (\d+) is worth (\d+)")


class Term:
    def __init__(self, course, seed):
        self.course, self.random, self.copies = course, random.Random(seed), 0

    def notebook(self):
        """Its written answer says which it is, and what it earns."""
        self.copies += 1
        worth = list(ANSWERS)[self.copies % len(ANSWERS)]
        return solved(**ANSWERS[worth], **{WRITTEN.name: f"Copy {self.copies} is worth {worth}"})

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
        """If both have work, one folder is moved away first, as the command asks."""
        everybody = sorted(students(self.course))
        if len(everybody) < 2:
            return
        pair = self.random.sample(everybody, 2)
        folders = [self.course.submitted(ADVISOR, id) for id in pair]
        if all(folder.exists() for folder in folders):
            shutil.move(
                self.random.choice(folders), self.course.root / f"submitted/.out-{self.random.random()}"
            )
        # With that folder gone, the roster may join one of them to a third, and then this is refused.
        with open_roster(self.course) as roster, suppress(InputError):
            roster.join(*map(roster.find, pair))

    def extend(self):
        student = self.random.choice(sorted(students(self.course)))
        with open_roster(self.course) as roster:
            lesson = self.course.lesson("01")
            deadlines(roster, lesson).set_due("2027-02-28 17:00", "UTC")
            deadlines(roster, lesson).extend(roster.find(student), "2 days")

    def mark(self):
        if ready := [id for id, row in self.rows().items() if row["autograded"]]:
            mark_by_hand(self.course, self.random.choice(ready), BY_HAND)

    def grade(self):
        grade(self.course)
        rows = self.rows()
        assert all(rows[id]["autograded"] for id in self.course.submitters(ADVISOR))

    def rows(self):
        if not self.course.submitters(ADVISOR):
            return {}
        return table(self.course, lessons=[self.course.lesson("01")])[0]

    def check(self):
        for id, row in self.rows().items():
            if row["autograded"] and (stamps := self.stamps(self.course.submitted(ADVISOR, id))):
                ((copy, worth),) = stamps
                assert row["autograded"] == worth
                assert float(row["score"]) - float(worth) in (0, BY_HAND)
                assert f"Copy {copy} is worth" in self.course.feedback(ADVISOR, id).read_text("utf-8")


@pytest.mark.parametrize("seed", range(TERMS))
def test_a_term_in_any_order(course, seed):
    term = Term(course, seed)
    steps = [term.take_a_download, term.collect, term.import_a_roster, term.extend, term.mark]
    steps += [term.take_a_download, term.join, term.grade, term.grade]
    seen = set()
    for step in [term.take_a_download, *term.random.choices(steps, k=STEPS), term.grade]:
        print(step.__name__)
        step()
        term.check()
        stamps = term.stamps(course.root / "submitted")
        assert seen <= stamps
        seen = stamps
