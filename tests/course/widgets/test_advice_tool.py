from blackjack_course import game, widgets
from blackjack_course.widgets.advice_tool import TOTALS, adviser, ask, example_hand
from support import widget_answers as answers
from support.views import Shown


def test_the_advice_tool_pictures_each_total_and_accepts_right_advice():
    for total in TOTALS:
        assert game.hand_total(example_hand(total)) == total
        assert not any(ask(adviser(answers.advise), total, upcard).notice for upcard in game.UPCARDS)
    assert [ask(adviser(answers.advise), total, 2).busting_ranks for total in (11, 12, 16, 21)] == [
        0,
        4,
        8,
        13,
    ]
    assert "rules say Hit" in Shown(widgets.advice_tool, answers.stands_on_16).text
