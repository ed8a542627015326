"""The project has a lab plan and no lecture. Every casino differs, so the plan can state no figure."""

from support.figures import figures_in
from support.lectures import LectureProse

prose = LectureProse("11-project")


def test_the_plan_states_no_figure():
    assert not figures_in(prose.text)
