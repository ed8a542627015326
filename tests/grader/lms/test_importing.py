import os
import stat
import unicodedata
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blackjack_course.errors import InputError
from blackjack_grader.intake import finding, unpacking
from blackjack_grader.intake.delivery import origins
from blackjack_grader.lms import wrong_lesson
from blackjack_grader.lms.importing import take_download
from blackjack_grader.model.names import file_name, folder_name, formgrader_safe
from blackjack_grader.roster.roster import open_roster
from support.grading import LESSONS, solved
from support.instructor import teach
from support.term import (
    download,
    enrol,
    kept,
    moodle,
    saved,
    snapshot,
    students,
    take,
    work,
    worksheet,
    zipped,
)

CLUTTER = {"__MACOSX/._a.ipynb": "x", ".DS_Store": "x", "Thumbs.db": "x", ".ipynb_checkpoints/c.ipynb": "x"}
BY_NAME = {"Sample A": ["a"], "Sámple 乙": ["b"]}
LAYOUTS = {
    "canvas": (
        ["asample_11_901_advisor.ipynb", "乙sámple_LATE_12_902_my_work_2.ipynb"],
        {"11": ["a"], "12": ["b"]},
    ),
    "canvas, anonymous": (
        ["anon_Ab3dE_901_advisor.ipynb", "LATE_anon_12345_902_advisor.ipynb"],
        {"anon_Ab3dE": ["a"], "anon_12345": ["b"]},
    ),
    "moodle": ([moodle("Sample A", 7), moodle("Sámple 乙", 8)], BY_NAME),
    "moodle before 4.1": (
        ["Sample A_7_assignsubmission_file_/advisor.ipynb", "Sámple 乙_8_assignsubmission_file_/x/y.ipynb"],
        BY_NAME,
    ),
    "moodle, flat": (
        ["Sample A_7_assignsubmission_file_advisor.ipynb", "Sámple 乙_8_assignsubmission_file_a_1_2_b.ipynb"],
        BY_NAME,
    ),
    "moodle, blind": (
        [moodle("Participant", 7), moodle("Participant", 8)],
        {"participant-7": ["a"], "participant-8": ["b"]},
    ),
    "named notebooks": (["Sample A.ipynb", unicodedata.normalize("NFD", "Sámple 乙.ipynb")], BY_NAME),
    "named with the lesson": (["01-advisor_Sample A (1).ipynb", "Sámple 乙 - Advisor.ipynb"], BY_NAME),
    "named with dates": (
        ["a_2027_10_15.ipynb", "b_2027_10_16.ipynb"],
        {"a_2027_10_15": ["a"], "b_2027_10_16": ["b"]},
    ),
    "a folder each": (["Sample A/advisor.ipynb", "Sámple 乙/my work/mine.ipynb"], BY_NAME),
    "nbgrader": (["Sample A/01-advisor/advisor.ipynb", "Sámple 乙/01-advisor/advisor.ipynb"], BY_NAME),
}


def in_use(course):
    """All but the attempts' records, which note each download that had them."""
    everything = snapshot(course.root / "submitted") | snapshot(course.root / "term")
    return {path: file for path, file in everything.items() if not path.parent.name.startswith(".attempts")}


@pytest.mark.sweep
@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_layout_reads_the_same_however_it_is_packed(course, layout):
    names, expected = LAYOUTS[layout]
    files = dict(zip(names, "ab", strict=True)) | CLUTTER
    taken = take(course, files)
    assert (work(course), sorted(taken.new), taken.unplaced) == (expected, sorted(expected), [])
    before = in_use(course)
    wrapped = {f"Week 1/{name}": text for name, text in files.items()}
    for again in (take(course, wrapped, unpacked=True), take(course, {"inner.zip": zipped(wrapped)})):
        assert (sorted(again.unchanged), again.unplaced) == (sorted(expected), [])
    assert in_use(course) == before and all(len(kept(course, id)) == 1 for id in expected)


@given(st.text(max_size=300) | st.sampled_from(["..", "CON", " .x. ", "a/../b", "<b>", "é" * 200 + ".ipynb"]))
def test_any_name_becomes_a_safe_one(text):
    for name in (folder_name(text), file_name(text)):
        assert name == formgrader_safe(name) == name.strip(". ") and not set(name) & set('/\\:*?"<>|')
        assert 0 < len(name.encode()) <= 110 and name.upper() != "CON"


def test_the_download_is_not_changed(course):
    path = download(course.root.parent, {"s1.ipynb": "a", "s2.zip": zipped({"n.ipynb": "b"})}, unpacked=True)
    before = snapshot(path)
    with open_roster(course) as roster:
        take_download(roster, course.lesson("01"), path)
        with pytest.raises(InputError, match="overlaps"):
            take_download(roster, course.lesson("01"), course.root)
    assert snapshot(path) == before and work(course) == {"s1": ["a"], "s2": ["b"]}


def test_a_resubmission_replaces_the_work_and_keeps_the_old(course):
    take(course, {"a_11_901_advisor.ipynb": "first", "b_12_902_advisor.ipynb": "b"})
    assert take(course, {"a_LATE_11_950_advisor-1.ipynb": "second"}).again == ["11"]
    assert work(course) == {"11": ["second"], "12": ["b"]}
    assert take(course, {"a_11_901_advisor.ipynb": "first"}).unchanged == ["11"]
    assert kept(course, "11") == [["first"], ["second"]]
    with open_roster(course) as roster:
        assert origins(roster.course, course.lesson("01"))["11"].late
    assert work(course)["11"] == ["second"]


def test_a_file_fixed_by_hand_survives_the_same_download(course):
    take(course, {"s1.ipynb": "broken"})
    (course.root / "submitted/s1/01-advisor/advisor.ipynb").write_text("fixed")
    take(course, {"s1.ipynb": "broken"})
    assert work(course) == {"s1": ["fixed"]}


def test_a_student_cannot_upload_a_time_of_handing_in(course):
    take(course, {"a_11_901_timestamp.txt": "2001-01-01", "a_11_902_advisor.ipynb": "a"})
    take(course, {"s1/01-advisor/timestamp.txt": "2001-01-01", "s1/01-advisor/advisor.ipynb": "a"})
    assert [path.parts[-3] for path in course.root.glob("submitted/*/01-advisor/timestamp.txt")] == ["s1"]


def test_files_whose_names_collide_are_all_kept(course):
    top = "Sample A_7_assignsubmission_file/"
    take(course, {top + name: name for name in ("a?.txt", "a*.txt", "A_.txt", "x", "x/y")})
    assert work(course) == {"Sample A": ["A_.txt", "a*.txt", "a?.txt", "x", "x/y"]}


def test_one_students_bad_zip_does_not_stop_the_class(course, monkeypatch):
    monkeypatch.setattr(unpacking, "LARGEST_PART", 10**6)
    nested = "deep"
    for _ in range(5):
        nested = zipped({"n.zip": nested})
    bad = [b"junk", zipped({"big.ipynb": bytes(2 * 10**6)}), nested, zipped({"../../n.ipynb": "x"})]
    files = {f"s_{user}_9{user}_work.zip": data for user, data in enumerate(bad, start=1)}
    taken = take(course, files | {"s_5_95_work.zip": zipped({"w/advisor.ipynb": "good"} | CLUTTER)})
    assert work(course) == {"1": [], "2": [], "3": [], "4": [], "5": ["good"]}
    for cause in ("is damaged", "limit of 1 MB", "inside more than 3 zips", "leads out"):
        assert cause in " ".join(taken.unplaced)


def test_paths_that_leave_the_folder_and_links_are_refused(course, tmp_path):
    (secret := tmp_path / "secret.ipynb").write_text("secret")
    link = zipfile.ZipInfo("s2.ipynb")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    outside = ["../out.ipynb", "s1/../../out.ipynb", "..\\out.ipynb", f"{tmp_path}/out.ipynb", "C:/out.ipynb"]
    taken = take(course, {"s1.ipynb": "a", link: str(secret)} | dict.fromkeys(outside, "x"))
    assert len(taken.unplaced) == 6 and not list(tmp_path.rglob("out.ipynb"))
    folder = download(tmp_path, {"s1.ipynb": "a"}, unpacked=True)
    (folder / "s2.ipynb").symlink_to(secret)
    with open_roster(course) as roster:
        assert take_download(roster, course.lesson("01"), folder).unplaced == ["s2.ipynb: it is a link"]
    assert work(course) == {"s1": ["a"], "s2": []}


def test_a_download_that_cannot_be_used_is_refused_whole(course, monkeypatch):
    with pytest.raises(InputError, match="nobody's work.*notes.txt"):
        take(course, {"notes.txt": "x"})
    monkeypatch.setattr(unpacking, "LARGEST_DOWNLOAD", 10**6)
    with pytest.raises(InputError, match="limit of 1 MB"):
        take(course, {"s1.ipynb": "a", "s2.ipynb": bytes(10**6)})
    assert not students(course)


@pytest.mark.sweep
@pytest.mark.parametrize("step", range(13))
def test_killed_at_any_step_nothing_is_lost(course, monkeypatch, step):
    take(course, {"s1.ipynb": "old"})
    steps = iter(range(99))

    def dying(real):
        def move(*args):
            if next(steps) == step:
                raise KeyboardInterrupt
            real(*args)

        return move

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        for name in ("rename", "replace"):
            patch.setattr(os, name, dying(getattr(os, name)))
        take(course, {"s1.ipynb": "new", "s2.ipynb": "b"})
    students(course)
    assert work(course)["s1"] in (["old"], ["new"])
    take(course, {"s1.ipynb": "new", "s2.ipynb": "b"})
    assert work(course) == {"s1": ["new"], "s2": ["b"]} and set(students(course)) == {"s1", "s2"}
    assert kept(course, "s1") == [["old"], ["new"]]


RIGHT = solved().decode()
HANDS = next(lesson for lesson in LESSONS if lesson.name == "02-hands").path.read_text("utf-8")


@pytest.mark.parametrize("first", ["%PDF", RIGHT + " "], ids=["a PDF", "a notebook"])
@pytest.mark.parametrize("name", ["asample_11_901_advisor.ipynb", moodle("Sample A", 7)])
def test_work_that_an_emailed_file_replaced_does_not_come_back(course, name, first):
    enrol(course, "id,name\n00107,Sample A\n")
    take(course, {name: first})
    (course.root / "submitted/00107/01-advisor/advisor.ipynb").write_text("fixed in vain")
    with open_roster(course) as roster:
        assert take_download(roster, course.lesson("01"), saved(course, RIGHT, "00107.ipynb")).again
    assert take(course, {name: first}).unchanged == ["00107"]
    assert work(course) == {"00107": [RIGHT]}


@pytest.mark.parametrize("useless", ["%PDF", RIGHT[:500], HANDS], ids=["a PDF", "cut off", "another lesson"])
def test_unreadable_files_do_not_displace_readable_work(course, useless):
    take(course, {"a_11_901_advisor.ipynb": RIGHT, "b_12_902_advisor.ipynb": "{"})
    take(course, {"a_11_950_advisor.ipynb": useless, "b_12_951_advisor.ipynb": useless})
    assert work(course) == {"11": [RIGHT], "12": [useless]}
    assert kept(course, "11") == [[RIGHT], [useless]]


def test_work_that_stays_keeps_its_time(course, tmp_path):
    teach(course, "due 01", "2027-02-03 17:00 UTC")
    take(course, {moodle("Sample A", 7): RIGHT})
    sheet = saved(course, worksheet((7, "Sample A", "a@example.org"), time="5 February 2027, 7:00 PM"))
    late = download(tmp_path, {moodle("Sample A", 7): "%PDF"})
    done = teach(course, "grade 01", late, "--worksheet", sheet)
    assert "no readable copy" in " ".join(done.out.split()) and not list(course.root.rglob("timestamp.txt"))


def test_another_lessons_download_changes_nothing(course, tmp_path):
    take(course, {moodle("Sample 0", 7): RIGHT})
    before = snapshot(course.root / "submitted"), students(course)
    wrong = download(tmp_path, {moodle(f"Sample {n}", 20 + n): HANDS for n in range(3)})
    sheet = saved(course, worksheet((21, "Sample 1", "a@example.org")))
    done = teach(course, "grade 01", wrong, "--worksheet", sheet, status=2)
    assert "are lesson 02-hands, not 01-advisor" in done.err
    assert (snapshot(course.root / "submitted"), students(course)) == before


@pytest.mark.parametrize(("wrong", "right"), [(1, 0), (2, 0), (1, 2), (2, 2)])
def test_a_few_notebooks_of_another_lesson_are_taken_in(course, wrong, right):
    notebooks = [HANDS] * wrong + [RIGHT] * right
    assert len(take(course, {f"s{n}.ipynb": text for n, text in enumerate(notebooks)}).new) == wrong + right


def test_a_large_class_is_judged_by_a_sample_from_all_of_it(course, monkeypatch):
    wrong, right = ({"n.ipynb": saved(course, text, f"{n}.ipynb")} for n, text in enumerate((HANDS, RIGHT)))
    read, real = [], finding.recognise
    monkeypatch.setattr(finding, "recognise", lambda *args: read.append(1) or real(*args))
    lesson = course.lesson("01")
    assert wrong_lesson.other_lesson([right] * 100 + [wrong] * 900, lesson, course.lessons).name == "02-hands"
    assert len(read) == wrong_lesson.SAMPLE
    assert wrong_lesson.other_lesson([wrong] * 100 + [right] * 900, lesson, course.lessons) is None
    assert (
        wrong_lesson.other_lesson([wrong | {"o.ipynb": right["n.ipynb"]}] * 3, lesson, course.lessons) is None
    )
