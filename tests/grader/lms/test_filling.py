import pytest
from hypothesis import given
from hypothesis import strategies as st

from blackjack_course.errors import InputError
from blackjack_grader.lms.sheet import read_number
from blackjack_grader.model.groups import Groups
from support.downloads import cells_of, written
from support.graded_class import AUTO, FULL, PEOPLE
from support.grading import hand_in, solved
from support.instructor import teach
from support.term import exported, saved, table, worksheet

TEN = f"{round(10 * AUTO / FULL, 2):g}"
# A sheet of each kind with one column, Lab, out of 10; and the row and the column of student 0A's grade.
SHEETS = {
    "csv": ("id,Lab\n0A,\n0B,\n", 1, 1),
    "canvas": (
        "Student,ID,SIS User ID,SIS Login ID,Section,Lab (5)\nPoints Possible,,,,,10\nA,1,0A,,,\nB,2,0B,,,\n",
        2,
        5,
    ),
    "moodle": (worksheet(*PEOPLE[:2], maximum="10.00"), 1, 4),
    "blackboard": ("Username,Student ID,Lab [Total Pts: 10 Score] |5\na,0A,\nb,0B,\n", 1, 2),
    "brightspace": (
        "OrgDefinedId,Lab Points Grade <Numeric MaxPoints:10>,End-of-Line Indicator\n#0A,,#\n#0B,,#\n",
        1,
        1,
    ),
}


@pytest.mark.parametrize("form", SHEETS)
def test_every_format_fills_in_its_only_column_and_spells_excused(graded, form):
    text, row, column = SHEETS[form]
    groups = Groups.load(graded)
    groups.set_excused("01-advisor", "0B")
    groups.save()
    warnings = exported(graded, form, worksheet=saved(graded, text), out_of=10 if form == "csv" else None)[1]
    cells = written(graded)
    assert float(cells[row][column]) == float(TEN)
    assert [one[column] for one in cells[row + 1 :]] == {"csv": ["excused"], "canvas": ["EX"]}.get(form, [])
    assert ("has no word for that" in warnings) == (form not in ("csv", "canvas"))
    if form != "csv":
        # The worksheet shows which system it is from.
        exported(graded, worksheet=saved(graded, text), out_of=10)
        assert written(graded) == cells
        with pytest.raises(InputError, match="out of 10, not 20"):
            exported(graded, form, worksheet=saved(graded, text), out_of=20)


def test_column_and_out_of_without_a_worksheet(graded):
    row = table(graded, column="Lab", out_of=10)[0]["0A"]
    assert (row["Lab"], row["autograded"], row["max_score"]) == (TEN, TEN, "10")
    exported(graded, "canvas", column="Lab", out_of=10)
    assert [row[5] for row in written(graded)[:3]] == ["Lab", "10", TEN]
    exported(graded, "brightspace", column="Lab", out_of=10)
    assert [row[2] for row in written(graded)[:2]] == ["Lab Points Grade <Numeric MaxPoints:10>", TEN]
    assert "no id is known by which Blackboard would find them: Sample A" in exported(graded, "blackboard")[1]


def test_columns_that_bear_the_lessons_names_need_no_flag(graded):
    text = (
        "Username,Student ID,02-hands [Total Pts: 5 Score] |4,01 Advisor [Total Pts: 10 Score] |5\na,0A,3,\n"
    )
    exported(graded, "blackboard", worksheet=saved(graded, text))
    assert written(graded)[1] == ["a", "0A", TEN]


@pytest.mark.parametrize(
    ("form", "text", "options", "cause"),
    [
        ("canvas", SHEETS["moodle"][0], {}, "use --format moodle"),
        ("canvas", SHEETS["canvas"][0], {"column": "Quiz"}, r"no grade column called 'Quiz'.*Lab \(5\)"),
        ("canvas", SHEETS["canvas"][0].replace("Lab", "02-hands"), {}, "Say which column"),
        ("canvas", SHEETS["canvas"][0].replace(",10", ",0"), {}, "Lab carries no points"),
        ("canvas", SHEETS["canvas"][0].replace(",10", ",ten"), {}, "--out-of N"),
        ("canvas", "Student,ID,Section\nA,1,X\n", {}, "no column for grades"),
        ("brightspace", SHEETS["brightspace"][0].replace(" <Numeric MaxPoints:10>", ""), {}, "--out-of N"),
        ("brightspace", SHEETS["brightspace"][0].replace("Numeric", "PassFail"), {}, "not a numeric"),
        ("csv", SHEETS["csv"][0], {"out_of": float("nan")}, "above 0"),
        ("csv", SHEETS["csv"][0], {"out_of": 0}, "above 0"),
    ],
    ids=range(10),
)
def test_what_cannot_be_told_is_refused(graded, form, text, options, cause):
    with pytest.raises(InputError, match=cause):
        exported(graded, form, worksheet=saved(graded, text), **options)
    assert not (graded.root.parent / "grades.csv").exists()


@pytest.mark.parametrize("with_worksheet", [True, False])
def test_no_cell_without_a_score_of_ours_goes_to_canvas(graded, with_worksheet):
    """Only A has lesson 02. An empty cell would remove a grade, and one from the worksheet put an old one back."""
    hands = graded.lesson("02")
    hand_in(graded, "0A", solved(hands), hands.path.name, hands.name)
    teach(graded, "grade 02")
    text = "Student,ID,SIS User ID,Section,01-advisor (5),02-hands (6)\nPoints Possible,,,,10,10\n"
    text += "".join(f"Sample {one},{ord(one)},0{one},X,1,2\n" for one in "ACD")
    options = {"worksheet": saved(graded, text)} if with_worksheet else {}
    said = exported(graded, "canvas", **options)[1]
    rest = graded.root.parent / "grades-rest-01-advisor.csv"
    assert [(row[2], all(row[-2:])) for row in written(graded)[2:]] == [("0A", True)] and str(rest) in said
    headings, _, *rows = cells_of(rest.read_text("utf-8"))
    assert (
        "01-advisor" in headings[-1] and rows[0][2] == "0D" and all(row[-1] not in ("", "1") for row in rows)
    )
    exported(graded, "canvas", [graded.lesson("01")], **options)
    assert not rest.exists()


@given(st.integers(0, 10**7))
def test_a_maximum_reads_the_same_in_any_locale(cents):
    plain, grouped = f"{cents / 100:.2f}", f"{cents / 100:,.2f}"
    texts = [plain, grouped, *(text.translate(str.maketrans(".,", ",.")) for text in (plain, grouped))]
    assert set(map(read_number, texts)) == {cents / 100}
