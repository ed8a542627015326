"""What a lesson has to wait for. `make lint` holds which package may import which."""

import subprocess
import sys


def test_lesson_01_starts_without_the_heavy_libraries():
    code = "import sys, blackjack_course.widgets, blackjack_course.checks.advisor; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    ).stdout.split()
    assert "blackjack_course.checks" in loaded and not {"numpy", "numba", "pandas", "matplotlib"} & set(
        loaded
    )
