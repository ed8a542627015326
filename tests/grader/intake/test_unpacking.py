from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st

from blackjack_course.errors import InputError
from blackjack_grader.intake.unpacking import unpack
from support.term import zipped


def test_names_in_utf8_without_the_flag(tmp_path):
    (path := tmp_path / "mac.zip").write_bytes(zipped({"Xx.ipynb": "a"}).replace(b"Xx", "é".encode()))
    assert [entry.path for entry in unpack(path, tmp_path)[0]] == ["é.ipynb"]


@given(st.lists(st.tuples(st.integers(0, 400), st.integers(0, 255)), min_size=1, max_size=4))
def test_a_damaged_zip_never_crashes(tmp_path, changes):
    data = bytearray(zipped({"s1.ipynb": "a" * 50, "s2.zip": zipped({"n.ipynb": "b"})}))
    for place, byte in changes:
        data[place % len(data)] = byte
    (tmp_path / "damaged.zip").write_bytes(data)
    with suppress(InputError):
        assert all(one.content or one.problem for one in unpack(tmp_path / "damaged.zip", tmp_path)[0])


def test_the_copies_that_an_update_kept_are_not_handed_in(tmp_path):
    names = ["work/01/a.ipynb", "work/lesson-updates/1/before/01/a.ipynb"]
    (path := tmp_path / "work.zip").write_bytes(zipped(dict.fromkeys(names, "a")))
    assert [entry.path for entry in unpack(path, tmp_path)[0]] == names[:1]
