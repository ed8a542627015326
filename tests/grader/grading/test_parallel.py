import os
import sys

import psutil
import pytest

from blackjack_course.errors import InputError
from blackjack_grader.grading.batch import grade_class
from blackjack_grader.grading.parallel import Pool
from blackjack_grader.publish.samples import generated_class
from blackjack_grader.reports.feedback import feedback_page
from support.grading import ADVISOR, hand_in, small_course

forks = pytest.mark.skipif(sys.platform != "linux", reason="other systems use threads")


def apply(shared, value):
    return shared(value), os.getpid()


@pytest.mark.parametrize("platform", ["linux", "win32"] if sys.platform == "linux" else [sys.platform])
def test_each_task_gets_what_is_shared_even_if_it_cannot_be_pickled(monkeypatch, platform):
    monkeypatch.setattr(sys, "platform", platform)
    with Pool(lambda value: 2 * value, 2, 50) as pool:
        values, processes = zip(*pool.map(apply, zip(range(50))), strict=True)
    assert sorted(values) == list(range(0, 100, 2))
    assert (set(processes) == {os.getpid()}) == (platform != "linux")


@forks
def test_a_process_that_dies_stops_the_run_with_a_plain_error():
    with pytest.raises(InputError, match="smaller --jobs"), Pool(os._exit, 2, 4) as pool:
        list(pool.map(apply, [(1,)]))


@forks
def test_no_process_is_left_after_an_interrupt():
    with pytest.raises(KeyboardInterrupt), Pool(abs, 2, 40) as pool:
        _, process = next(pool.map(apply, [(1,)]))
        raise KeyboardInterrupt
    assert not psutil.pid_exists(process)


@pytest.mark.slow
def test_results_and_pages_do_not_depend_on_the_number_of_jobs(tmp_path):
    outcomes = []
    for jobs in (1, 3):
        course = small_course(tmp_path / str(jobs))
        for student, data in generated_class(ADVISOR, 9).items():
            hand_in(course, student, data)
        results = grade_class(course, course.lesson("01"), feedback_page, jobs=jobs).results
        outcomes.append((results, [course.feedback(ADVISOR, one.student).read_text() for one in results]))
    assert outcomes[0] == outcomes[1] and {one.status for one in outcomes[0][0]} == {"graded"}
