"""The list of commands. Each module names its own, in `COMMANDS`."""

import atexit
import gc
import sys
from types import SimpleNamespace

from blackjack_course.cli.running import new_app, run
from blackjack_grader.cli import (
    course,
    deadlines,
    demo,
    exam,
    exam_marking,
    export,
    grade,
    handout,
    lectures,
    mark,
    solutions,
    students,
    upgrade,
)

PANELS = {
    "Commands": (course, demo, handout, grade, mark, export, solutions, upgrade),
    "Teaching": (lectures,),
    "Exams": (exam, exam_marking),
    "Students and deadlines": (students, deadlines),
}

app = new_app(
    "Release, hand out and grade the blackjack course. All but init and demo run in a course folder."
)
for panel, modules in PANELS.items():
    for module in modules:
        for name, command in module.COMMANDS.items():
            app.command(name, rich_help_panel=panel)(command)


def main() -> None:
    # Importing any part of nbgrader imports its server extensions, and Jupyter's server with them.
    for name in ("assignment_list", "course_list", "formgrader", "validate_assignment"):
        unused = SimpleNamespace(load_jupyter_server_extension=None)
        sys.modules.setdefault(f"nbgrader.server_extensions.{name}", unused)  # type: ignore[arg-type]
    # By default the collector walks nbgrader's and SQLAlchemy's many lasting objects again and again,
    # and once more on the way out.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    run(app)
