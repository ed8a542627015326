from blackjack_course.widgets.shared.wording import dollars, percent


def test_money_and_percentages_have_no_negative_zero():
    assert [dollars(-0.001), dollars(-1234.5), dollars(2, signed=True)] == ["$0.00", "−$1,234.50", "+$2.00"]
    assert [percent(-0.00001), percent(-0.0123)] == ["0.0%", "−1.2%"]
