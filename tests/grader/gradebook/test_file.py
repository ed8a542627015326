import sqlite3
from contextlib import closing

import pytest

from blackjack_grader.gradebook import file


@pytest.mark.parametrize("name", ["plain", "a b", "50%25", "#1", "x&mode=rwc", "été 成绩"])
def test_the_named_file_is_opened_and_never_made(tmp_path, name):
    path = tmp_path / name
    with pytest.raises(sqlite3.OperationalError):
        file.connect(path)
    assert not list(tmp_path.iterdir())
    with closing(sqlite3.connect(path)) as db:
        db.executescript("CREATE TABLE notebook (x); INSERT INTO notebook VALUES (1)")
    assert file.has_lessons(path)
