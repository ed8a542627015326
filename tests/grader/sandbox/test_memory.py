"""The memory limit fits the container."""

import sys

import pytest

from blackjack_course.files.saving import save
from blackjack_grader.grading.scoring import fork_server_for, score_work
from blackjack_grader.intake.finding import recognise
from blackjack_grader.sandbox.confinement import memory
from support.editing import FULL, scores
from support.grading import ADVISOR, ROOT, solved

GRADESCOPE = 768 << 20


@pytest.mark.parametrize(
    ("groups", "files", "expected"),
    [
        ("0::/", {"memory.max": GRADESCOPE}, [GRADESCOPE]),
        ("0::/pod/box", {"pod/memory.max": GRADESCOPE, "pod/box/memory.max": "max"}, [GRADESCOPE]),
        ("5:cpu,cpuacct:/\n4:memory:/ecs/task", {"memory/memory.limit_in_bytes": GRADESCOPE}, [GRADESCOPE]),
        ("0::/", {"memory.max": "max"}, []),
        (None, {}, []),
    ],
)
def test_a_containers_limit_is_found(tmp_path, groups, files, expected):
    if groups:
        save(tmp_path / "proc/self/cgroup", f"{groups}\n")
    for name, limit in files.items():
        save(tmp_path / "sys/fs/cgroup" / name, f"{limit}\n")
    assert list(memory.container_limits(tmp_path)) == expected


@pytest.mark.skipif(sys.platform != "linux", reason="Gradescope runs Linux")
def test_in_gradescopes_container_an_answer_is_stopped_before_it_fills_it(monkeypatch, request):
    monkeypatch.setattr(memory, "container_limits", lambda: [GRADESCOPE])
    memory.memory_limit.cache_clear()
    request.addfinalizer(memory.memory_limit.cache_clear)
    with fork_server_for(ADVISOR, ROOT) as server:

        def graded_with(megabytes):
            answer = f"def zone(total):\n    bytes({megabytes} << 20)"
            return score_work(recognise(solved(zone=answer), ADVISOR), ADVISOR, server).exercises

        assert "all the memory" not in graded_with(150)["zone"].message
        hog = graded_with(400)
    assert "all the memory" in hog["zone"].message and scores(hog) == FULL | {"zone": 0}
