import random

from blackjack_course.casino.rules import casino_for
from blackjack_course.widgets.my_casino import Table


def test_the_table_plays_by_its_placard():
    table = Table(casino_for("sample-01", "example"), random.Random(1))
    assert not table.round.finished and table.deciding_line == 0
    lines, won = set(), 0
    for _ in range(400):
        while not table.round.finished:
            table.play("Hit" if len(table.round.player) < 2 + table.rounds % 6 else "Stand")
        said = table.message().partition(": ")[2].rstrip(".")
        assert said in table.sections["The result"][table.deciding_line - 1]
        if said != "you neither win nor lose":
            won += {"win": 1, "lose": -1}[said.split()[1]] * float(said.split()[2])
        lines.add(table.deciding_line)
        assert abs(table.won - won) < 1e-9
        table.deal()
    assert lines == {1, 2, 3, 4, 5, 6}
