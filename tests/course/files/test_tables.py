import csv
import io
import zipfile

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from blackjack_course.errors import InputError
from blackjack_course.files import limits
from blackjack_course.files.tables import read_rows, read_tables
from blackjack_course.files.text import decode_text, read_text

WESTERN = "id,name\n007,Zoé Müller\n008,Françoise Peña\n"


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("sheets") / "table"


def read(path, data):
    path.write_bytes(data)
    return read_rows(path)


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_usual_encodings(encoding):
    assert decode_text(WESTERN.encode(encoding)) == WESTERN


@pytest.mark.parametrize(
    "name", ["Léa", "João", "Inês", "Iñaki", "Lefèvre", "Nicolò", "O’Brien", "Søren", "Jääskeläinen"]
)
@pytest.mark.parametrize("encoding", ["cp1252", "utf-8"])
def test_a_roster_with_a_single_accent(name, encoding):
    assert decode_text(f"id,name\n1,{name}\n".encode(encoding)) == f"id,name\n1,{name}\n"


@pytest.mark.parametrize(
    "cell",
    [
        "said “well done” – see me…",
        "5 € or £4",
        "Section 1 – Léa",
        "2º A",
        "JOSÉ MUÑOZ",
        "The student’s answer – it’s close",
        "17–21",
    ],
)
def test_windows_punctuation(cell):
    assert decode_text(f"id,note\n1,{cell}\n".encode("cp1252")) == f"id,note\n1,{cell}\n"


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *((name, "cp1252") for name in ["André", "Émile", "Noël", "Vélez", "Mª José"]),
        *((name, "cp1252") for name in ["Müller", "Giosuè", "Ruth Öhman", "Conceição"]),
        ("נויה יצחק", "cp1255"),
        ("نافع الحجار", "cp1256"),
        ("Ελένη Παππά", "cp1253"),
        ("Анна Петрова", "cp1251"),
        ("佐藤 さくら", "cp932"),
        ("김민준", "cp949"),
    ],
)
def test_a_roster_of_one_name(name, encoding):
    assert decode_text(f"id,name\n1,{name}\n".encode(encoding)) == f"id,name\n1,{name}\n"


def class_list(names):
    rows = [f"{number},Sample Student,s{number}@example.edu\n" for number in range(30)]
    for number, name in enumerate(names):
        rows[number] = rows[number].replace("Student", name)
    return "".join(["id,name,email\n", *rows])


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        (["Debra Ó Coillte"], "cp1252"),
        (["José Luis"], "cp1252"),
        # Each accent and the letter after it also make one Chinese character.
        (["Sigurlín", "Gösta", "Élise"], "cp1252"),
        (["Río", "Léo", "Amilía"], "cp1252"),
        (["Петрова", "Иванов", "Смирнова", "Кузнецов", "Попова", "Соколов"] * 5, "cp1251"),
    ],
)
def test_a_whole_class(names, encoding):
    assert decode_text(class_list(names).encode(encoding)) == class_list(names)


@pytest.mark.parametrize("name", ["Iñaki Núñez", "Íñigo Yáñez"])
def test_accents_side_by_side_are_not_taken_for_chinese(name):
    text = f"id,name,email\n1,Sample One,s1@example.edu\n2,{name},s2@example.edu\n3,Sample Three,s3@example.edu\n"
    assert decode_text(text.encode("cp1252")) == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_an_accent_late_in_a_long_file(encoding):
    text = "1,Sample\n" * 50_000 + "2,Léa\n"
    assert decode_text(text.encode(encoding)).endswith("2,Léa\n")


@pytest.mark.parametrize("start", ["GIF89a", "+/v8-", '<meta charset="windows-1251">', "\x1b$B"])
def test_utf_8_that_starts_like_something_else(start):
    assert decode_text(f"{start},Léa".encode()) == f"{start},Léa"


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\ufeff")))
def test_utf_8_is_never_taken_for_anything_else(text):
    assert decode_text(text.encode()) == decode_text(text.encode("utf-8-sig")) == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_text_file_from_any_system(path, encoding, line_end):
    path.write_text("# André\nx = 1\n", encoding, newline=line_end)
    assert read_text(path) == "# André\nx = 1\n"


def test_commas_in_names_and_a_title_do_not_hide_semicolons(path):
    rows = read(path, b"Class, spring\r\rname;id\rOne, Sample;007\rTwo, Sample; 8 ;\r\r")
    assert rows == [
        ["Class, spring", ""],
        ["", ""],
        ["name", "id"],
        ["One, Sample", "007"],
        ["Two, Sample", "8"],
    ]


@given(
    st.lists(st.lists(st.text('ab é"\n,;=', max_size=6).map("x{}x".format), min_size=3, max_size=3)),
    st.sampled_from(",;\t|"),
)
def test_what_a_csv_writer_wrote(path, body, delimiter):
    rows, text = [["a", "b", "c"], *body], io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    assert read(path, text.getvalue().encode()) == rows


def test_a_very_long_cell_neither_stops_the_reading_nor_chooses_the_delimiter(path):
    essay = "a = 1; b = 2; c = 3\n" * 7000
    assert read(path, f'id,text\n1,"{essay}"\n2,\n'.encode()) == [
        ["id", "text"],
        ["1", essay.strip()],
        ["2", ""],
    ]


def test_cells_can_be_had_as_the_file_has_them(path):
    path.write_bytes(b'id,note\n  1 ," a, ""b"" "\n')
    (table,) = read_tables(path)
    assert (table.rows[1], table.verbatim[1]) == (["1", 'a, "b"'], ["  1 ", ' a, "b" '])
    assert read(path, b'id, name\n1, "One, Sample"\n')[1] == ["1", "One, Sample"]


def test_a_workbook_as_it_is_shown(path):
    book = openpyxl.Workbook()
    sheet = book.create_sheet()
    sheet["A2"], sheet["B2"], sheet["C2"], sheet["D2"] = 123, 4.0, 1.5, " 007 "
    sheet["A2"].number_format = "00000"
    book.save(path)
    assert read_rows(path) == [[""] * 4, ["00123", "4", "1.5", "007"]]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"PK\x03\x04 cut short", "damaged"),
        (b"\xd0\xcf\x11\xe0", "old .xls"),
        (b"%PDF-1.7", "not a table"),
        (b'id,name\n1,"Sample\n2,Other\n', "row 2, is not valid CSV"),
        (b'id,name\n1,"' + b"x" * 200_000, "row 2, is not valid CSV"),
        (b"1\n" * (limits.MAX_ROWS + 1), "100,000 rows"),
        (b"1," * (limits.MAX_COLUMNS + 1), "2,000 columns"),
        (b"1," * 1000 + b"\n1" * 3000, "2,000,000 cells"),
    ],
    ids=range(8),
)
def test_refusals(path, data, message):
    with pytest.raises(InputError, match=message):
        read(path, data)


def test_files_too_large_to_open(path):
    with pytest.raises(InputError, match="20 MB"):
        read(path, bytes(limits.MAX_BYTES + 1))
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("sheet.xml", bytes(limits.MAX_UNPACKED_BYTES + 1))
    with pytest.raises(InputError, match="50 MB unpacked"):
        read_rows(path)


def test_what_is_no_file(tmp_path):
    with pytest.raises(InputError, match="no file"):
        read_rows(tmp_path / "absent.csv")
    with pytest.raises(InputError, match="is a folder"):
        read_rows(tmp_path)
