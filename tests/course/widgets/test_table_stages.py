import random

import numpy as np

from blackjack_course.widgets.table_stages.model import Stages, expected_row
from support import widget_answers as answers

STAGES = [
    answers.card_values,
    answers.running_sums,
    answers.best_totals,
    answers.reached_totals,
    answers.final_results,
]


def test_one_row_of_every_stage():
    row = expected_row(["A", "5", "K", "A", "2", "3", "4", "5", "6", "7"])
    assert row["values"] == [1, 5, 10, 1, 2, 3, 4, 5, 6, 7]
    assert row["sums"] == [6, 16, 17, 19, 22, 26, 31, 37, 44]
    assert row["totals"] == [16, 16, 17, 19, 22, 26, 31, 37, 44]
    assert row["reached"] == [16, 16, 17, 0, 0, 0, 0, 0, 0]
    assert row["results"] == [17, 4]


def test_whole_array_answers_agree_with_the_walk():
    assert [outcome.notice.kind for outcome in Stages(STAGES, random.Random(0)).outcomes] == ["passed"] * 5


def test_a_faulty_stage_does_not_spoil_the_later_ones():
    def spoils_its_input(values):
        values[:] = 0
        return values[:, 1:] * np.nan

    stages = Stages(
        [answers.unwritten, spoils_its_input, answers.ignores_aces, *STAGES[3:]], random.Random(0)
    )
    kinds = [outcome.notice.kind for outcome in stages.outcomes]
    assert kinds == ["unwritten", "wrong", "wrong", "passed", "passed"]
    stages.choose("2")
    wrong = stages.outcome.wrong_rows
    assert all("A" in stages.rows[index]["cards"] for index in wrong)
    assert [stages.next_wrong_row(row) for row in (wrong[0], wrong[-1])] == [wrong[1], wrong[0]]
    assert all(row in stages.page(row) and stages.page(row)[-1] < 1000 for row in range(1000))
