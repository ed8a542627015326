import re
from contextlib import suppress

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from blackjack_course.errors import InputError
from blackjack_course.game import ROWS, Chart, named_chart, read_chart, write_chart
from blackjack_course.game.chart import PAIR_CODES, TOTAL_CODES
from support.paths import ROOT

PUBLISHED = ROOT / "tests" / "figures" / "published_chart_h17.csv"
CLEAN = PUBLISHED.read_text()
HEADER = CLEAN.splitlines()[0]

SAVED = {
    "semicolons and a byte-order mark": "\ufeff" + CLEAN.replace(",", ";").replace("\n", "\r\n"),
    "tabs": CLEAN.replace(",", "\t"),
    "a delimiter line": "sep=;\n" + CLEAN.replace(",", ";"),
    "lower case": CLEAN.lower(),
    "upper case": CLEAN.upper(),
    "stray spaces": CLEAN.replace(",", " , ").replace("hard ", " hard\xa0 "),
    "empty rows": CLEAN.replace("\n", "\n,,,,,,,,,,\n\n"),
    "a title": "My chart, for 6 decks\n\n,Dealer shows\n" + CLEAN,
    "a legend": CLEAN + "\nKey,H,hit,S,stand,P,split\nH,hit\nDh,double or hit\n",
    "a margin and notes": "".join(f",{line},checked\n" for line in CLEAN.splitlines()),
    "headers above each part": CLEAN.replace("soft 12", f"Soft totals\n{HEADER}\nsoft 12"),
    "T and 11": CLEAN.replace("10,A\n", "T,11\n", 1)
    .replace("pair 10", "pair T")
    .replace("pair A", "pair 11"),
    "Ace": CLEAN.replace(",A\n", ",Ace\n", 1).replace("pair A", "Pair of aces"),
    "the ace first": "".join(
        re.sub(r"^([^,]*)(.*)(,[^,]*)$", r"\1\3\2\n", row) for row in CLEAN.splitlines()
    ),
    "rows in reverse": "\n".join([HEADER, *CLEAN.splitlines()[:0:-1]]),
    "D for Dh": CLEAN.replace("Dh", "D"),
    "empty pair cells": re.sub(",+$", "", CLEAN.replace("-", ""), flags=re.MULTILINE),
    "long dashes": CLEAN.replace("-", "\u2013"),
    "a row for 21": CLEAN + "hard 21" + ",S" * 10,
}
REFUSED = [
    (re.sub("hard 16.*\n", "", CLEAN), "no row for hard 16: add it"),
    (re.sub("pair 8.*\n", "", CLEAN), "no row for pair 8"),
    (CLEAN.replace("hard 9,H,Dh", "hard 9,H,X"), "cell C7, hard 9 against 3 holds 'X'"),
    ("Title\n\n" + CLEAN.replace("hard 9,H", "hard 9,P"), "cell B9, hard 9 against 2 holds 'P'"),
    (CLEAN.replace("hard 9,H", "hard 9,"), "cell B7, hard 9 against 2 is empty"),
    (CLEAN.replace("hard 9,H", "hard 9,H,H"), "cell L7 holds a code under no upcard"),
    (CLEAN.replace("hard 9", "hrad 9"), "cell A7 holds 'hrad 9'"),
    (CLEAN.split("pair")[0] + "8s,P,P,P\n", "cell A28 holds '8s'"),
    (CLEAN + "hard 9" + ",S" * 10, "row 38 gives hard 9 a second time"),
    (CLEAN.replace(",A\n", ",\n", 1), "no column for upcard A"),
    (CLEAN.replace(",A\n", ",T\n", 1), "cell K1 starts a second column for upcard 10"),
    ("", "no row lists the upcards"),
    ("a,b\n" * 50_001, "over 100,000 cells"),
]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("charts")


def read_text(folder, text):
    (folder / "chart.csv").write_bytes(text.encode())
    return read_chart(folder / "chart.csv")


def test_the_clean_file_cell_for_cell(folder):
    chart = read_chart(PUBLISHED)
    assert [chart.code(*cell) for cell in (("hard 17", 11), ("soft 19", 6), ("pair 8", 11))] == [
        "Rs",
        "Ds",
        "Rp",
    ]
    write_chart(chart, folder / "copy.csv")
    assert (folder / "copy.csv").read_text() == CLEAN


@pytest.mark.parametrize("form", SAVED)
def test_as_people_save_it(folder, form):
    assert read_text(folder, SAVED[form]) == read_chart(PUBLISHED)


def test_without_pair_rows_nothing_is_split(folder):
    assert set(read_text(folder, CLEAN.split("pair")[0]).codes[-10:]) == {("-",) * 10}


def test_a_workbook_with_numbers_and_a_cover_sheet(folder):
    book = openpyxl.Workbook()
    book.active.append(["Notes"])
    sheet = book.create_sheet()
    for line in ["Title", "", *CLEAN.splitlines()]:
        sheet.append([None, *(int(cell) if cell.isdigit() else cell for cell in line.split(","))])
    book.save(folder / "book.xlsx")
    assert read_chart(folder / "book.xlsx") == read_chart(PUBLISHED)


@pytest.mark.parametrize(("text", "message"), REFUSED, ids=[message for _, message in REFUSED])
def test_a_fault_gets_one_line(folder, text, message):
    with pytest.raises(InputError, match=message) as caught:
        read_text(folder, text)
    assert "chart.csv" in str(caught.value) and "\n" not in str(caught.value)


@given(st.randoms(use_true_random=True), st.sampled_from(["any.csv", "any.XLSX"]))
def test_any_chart_survives_saving(folder, rng, name):
    chart = Chart([rng.choices(PAIR_CODES if "pair" in row else TOTAL_CODES, k=10) for row in ROWS])
    write_chart(chart, folder / name)
    assert read_chart(folder / name) == chart


@given(st.integers(0, len(CLEAN)), st.integers(0, 30), st.binary(max_size=8))
def test_damage_gives_a_chart_or_a_message(folder, at, lost, junk):
    (folder / "damaged.csv").write_bytes(CLEAN[:at].encode() + junk + CLEAN[at + lost :].encode())
    with suppress(InputError):
        changed = read_chart(folder / "damaged.csv").differences(read_chart(PUBLISHED))
        assert len({row for row, _ in changed}) <= 1


def test_a_failed_save_leaves_nothing_behind(tmp_path):
    (tmp_path / "taken.csv").mkdir()
    for name, message in (
        ("taken.csv", "Cannot save"),
        ("no/chart.csv", "Cannot save"),
        ("a.txt", ".csv or"),
    ):
        with pytest.raises(InputError, match=message):
            write_chart(named_chart("basic"), tmp_path / name)
    assert [path.name for path in tmp_path.iterdir()] == ["taken.csv"]
