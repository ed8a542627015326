import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from blackjack_course.errors import InputError
from blackjack_grader.lms.class_list import read_sheet
from blackjack_grader.model.student import Student
from blackjack_grader.roster import roster as roster_module
from blackjack_grader.roster.matching import match
from blackjack_grader.roster.roster import open_roster
from support.grading import hand_in
from support.term import GERMAN, enrol, moodle, students, take, work, worksheet

ROSTER = "id,first name,last name,email\n007,Sámple,van One,one@example.org\n008,Sample,Two,two@example.org\n"
CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Quiz (55),Current Score
,,,,,Manual Posting,
    Points Possible,,,,,10,(read only)
"van One, Sámple",11,007,s1,A,9,90
"Two, Sample",12,008,s2,A,,
"Student, Test",99,,0a1b,A,,
"""
TWINS = "id,name,email\n1,Sample Twin,t1@example.org\n2,Sample Twin,t2@example.org\n"
EXPECTED = [("007", "Sámple van One"), ("008", "Sample Two")]


def read(tmp_path, text, encoding="utf-8"):
    (tmp_path / "list.csv").write_text(text, encoding)
    return read_sheet(tmp_path / "list.csv")


@pytest.mark.parametrize(
    "text",
    [
        ROSTER,
        CANVAS,
        f"```\n{ROSTER}```\n",
        "LastName,FirstName,ID,SIS User ID,Section\nvan One,Sámple,11,007,A\nTwo,Sample,12,008,A\n",
        "First name,Last name,ID number,Email address,Groups\nSámple,van One,007,,\nSample,Two,008,,\n",
        "Statistik I;;\n\nName;Vorname;Matrikel-Nr.\nvan One;Sámple;007\n;;\nTwo;Sample;008\nTotal;;2\n",
        'Student #\tFull Name\n="007"\tSámple  van One\n\'008\tSample Two\n008\tSample Two\nPrinted in May\t\n',
        "id,name,role\n007,Sámple van One,Student\n1,Sample Staff,Teacher\n008,Sample Two,Student\n",
        "007,Sámple van One\n008,Sample Two\n",
    ],
)
def test_rosters_as_people_save_them(tmp_path, text):
    for encoding in ("utf-8-sig", "cp1252", "utf-16"):
        assert [(one.number, one.name) for one in read(tmp_path, text, encoding).students] == EXPECTED


def test_a_workbook_keeps_its_zeros(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Read me first"])
    sheet = book.create_sheet()
    for row in (["Student ID", "Name"], [7, "Sámple van One"], ["008", "Sample Two"]):
        sheet.append(row)
    sheet["A2"].number_format = "000"
    book.save(tmp_path / "list.xlsx")
    assert [(one.id, one.name) for one in read_sheet(tmp_path / "list.xlsx").students] == EXPECTED


def test_a_worksheet_is_a_roster_in_any_language(tmp_path):
    people = (7, "Sample One", "one@example.org"), (8, "Sample Two", "two@example.org")
    german = read(
        tmp_path, worksheet(*people, heading=GERMAN, word="Teilnehmer/in", maximum="100,00")
    ).students
    assert german == read(tmp_path, worksheet(*people)).students
    assert (german[1].id, german[1].name, german[1].aliases) == (
        "two@example.org",
        "Sample Two",
        ("moodle:8",),
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "lists no students"),
        ("id,name\n", "lists no students"),
        ("colour,size\nred,large\n", "row of headings"),
        ("id,name\n1,Sample A\n1,Sample B\n", "rows 2 and 3"),
        ("id,name\n1.23457E+11,Sample A\n", "row 2: a spreadsheet has rounded"),
    ],
)
def test_a_bad_roster_names_its_fault(tmp_path, text, cause):
    with pytest.raises(InputError, match=cause):
        read(tmp_path, text)


@pytest.mark.parametrize("roster_first", [True, False])
@pytest.mark.parametrize(
    ("roster", "file", "id"),
    [
        (ROSTER, "vanonesample_11_901_advisor.ipynb", "007"),
        (ROSTER, moodle("Sámple van One", 5), "007"),
        (ROSTER, "van_one_sample.ipynb", "007"),
        (ROSTER, "one@example.org.ipynb", "007"),
        (ROSTER, "7/advisor.ipynb", "007"),
        (CANVAS, "nickname_11_901_advisor.ipynb", "11"),
        (CANVAS, "S1.ipynb", "11"),
        (TWINS, "twinsample_2_901_advisor.ipynb", "2"),
    ],
)
@pytest.mark.sweep
def test_work_meets_the_roster_in_either_order(course, roster, file, id, roster_first):
    steps = [lambda: enrol(course, roster), lambda: take(course, {file: "a"})]
    for step in steps if roster_first else reversed(steps):
        step()
    assert work(course) == {id: ["a"]}
    assert [one.listed for one in students(course).values()] == [True, True]
    assert take(course, {file: "a"}).unchanged == [id]


def test_one_id_across_lessons_though_moodles_numbers_change(course):
    take(course, {moodle("Sample A", 1): "a", moodle("Sample B", 2): "b"})
    take(course, {moodle("Sample A", 2): "a", moodle("Sample B", 1): "b"}, "02")
    assert work(course) == work(course, "02") == {"Sample A": ["a"], "Sample B": ["b"]}


def test_namesakes_stay_apart_until_a_worksheet_or_a_person_says(course):
    enrol(course, TWINS)
    take(course, {moodle("Sample Twin", 11): "first", moodle("Sample Twin", 12): "second"})
    take(course, {moodle("Sample Twin", 21): "second", moodle("Sample Twin", 22): "first"}, "02")
    assert work(course) == {"Sample Twin (11)": ["first"], "Sample Twin (12)": ["second"]}
    with open_roster(course) as roster:
        assert "kept apart" in roster.doubts()[0]
        with pytest.raises(InputError, match="could be any"):
            roster.find("Sample Twin")
    enrol(course, worksheet((11, "Sample Twin", "t1@example.org"), (12, "Sample Twin", "t2@example.org")))
    with open_roster(course) as roster:
        roster.join(roster.find("Sample Twin (21)"), roster.find("t2@example.org"))
    assert set(students(course)) == {"1", "2"}
    assert work(course) == work(course, "02") == {"1": ["first"], "2": ["second"]}


def test_a_namesake_in_a_later_download_replaces_nobody(course):
    take(course, {moodle("Sample Twin", 11): "first"})
    take(course, {moodle("Sample Twin", 12): "second"})
    assert work(course) == {"Sample Twin": ["first"], "Sample Twin (12)": ["second"]}


def test_names_that_differ_in_an_accent_or_a_capital_are_two_students(course):
    take(course, {"sample.ipynb": "a", "Sample.ipynb": "b", "sámple.ipynb": "c"})
    assert len({id.casefold() for id in work(course)}) == 3


def test_a_folder_that_nbgrader_collected_keeps_its_name(course):
    enrol(course, CANVAS)
    hand_in(course, "s1", "a")
    found = students(course)
    assert set(found) == {"s1", "12"} and (found["s1"].canvas_id, found["s1"].number) == ("11", "007")


def test_later_rosters_add_details_and_change_no_id(course):
    for text in (ROSTER, CANVAS, ROSTER.replace("00", ""), "id,name\n009,Sample Two\n"):
        enrol(course, text)
    found = students(course)
    assert set(found) == {"007", "008", "009"} and (found["007"].canvas_id, found["007"].number) == (
        "11",
        "007",
    )
    take(course, {"007.ipynb": "a"})
    with open_roster(course) as roster:
        assert [one.id for one in roster.keep_only([found["009"]])] == ["008"]
    assert set(students(course)) == {"007", "009"}


def test_ids_and_names_are_harmless_in_the_gradebook(course):
    enrol(course, "id,name\n../<b>,<script>x</script>\n")
    with open_roster(course) as roster:
        assert [(one.id, one.last_name) for one in roster.book.students] == [("_‹b›", "‹script›x‹/script›")]


def test_a_move_that_was_killed_is_finished(course, monkeypatch):
    take(course, {moodle("Sample Two", 5): "a"})

    def killed(*args):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(roster_module, "move_student", killed)
        enrol(course, ROSTER)
    assert set(students(course)) == {"007", "008"} and work(course) == {"008": ["a"]}


@pytest.mark.parametrize(("text", "cause"), [("{", "is damaged"), ('{"format": 3}', "newer version")])
def test_a_register_that_cannot_be_read_is_left_alone(course, text, cause):
    enrol(course, ROSTER)
    (path := course.root / "term" / "students.json").write_text(text)
    with pytest.raises(InputError, match=cause):
        enrol(course, ROSTER)
    assert path.read_text() == text


_NAMES = st.lists(st.sampled_from(["A B", "B A", "Á B", "C D", "E"]), max_size=5)


@given(_NAMES, _NAMES)
def test_a_name_that_two_bear_matches_nobody(new, known):
    def people(names, mark):
        return [Student(f"{mark}{at}", last_name=name, made_up=True) for at, name in enumerate(names)]

    found = match(people(new, "n"), people(known, "k"))
    assert len(set(found.values())) == len(found)
    assert all(new.count(new[place]) == known.count(one.name) == 1 for place, one in found.items())
    assert all(place in found for place, name in enumerate(new) if new.count(name) == known.count(name) == 1)


def test_a_student_is_found_by_the_label_that_is_printed(course):
    enrol(course, "id,name\n00102,Sample Twin\n00103,Sample Twin\n")
    take(course, {"twinsample_4102_901_advisor.ipynb": "a", "twinsample_4103_902_advisor.ipynb": "b"})
    with open_roster(course) as roster:
        assert "twinsample (4102)" in " ".join(roster.doubts())
        for student in roster.students.values():
            assert roster.find(student.label) == roster.find(f" {student.label.upper()}") == student
        joined = roster.join(roster.find("twinsample (4102)"), roster.find("Sample Twin (00102)"))
    assert (joined.id, joined.canvas_id) == ("00102", "4102")


@pytest.mark.parametrize(
    ("one", "other"),
    [({"login": "s1"}, {"login": "s2"}), ({"aliases": ("brightspace:1",)}, {"aliases": ("brightspace:2",)})],
)
def test_namesakes_with_two_accounts_stay_two(one, other):
    def twin(id, details):
        return Student(id, last_name="Sample Twin", made_up=True, **details)

    known = [twin("x", one), twin("y", other)]
    assert match([twin("new", other)], known[:1]) == {}
    assert match([twin("new", other)], known) == {0: known[1]}
