from hypothesis import given
from hypothesis import strategies as st

from blackjack_course.widgets.shared.jobs import pieces


@given(st.integers(1, 10_000), st.integers(10, 20_000), st.integers(0, 2**32 - 2))
def test_pieces_are_even_cover_the_whole_and_share_no_seed(total, most, seed):
    sizes, seeds = zip(*pieces(total, most, seed), strict=True)
    assert sum(sizes) == total and max(sizes) <= min(most, min(sizes) + 1)
    assert len(set(seeds)) == len(seeds)
    assert set(seeds).isdisjoint(other for _, other in pieces(total, most, seed + 1))
