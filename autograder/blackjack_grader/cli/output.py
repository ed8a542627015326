"""Progress and results in the terminal."""

import sys
from collections import Counter
from collections.abc import Mapping
from pathlib import Path

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress
from rich.table import Table
from rich.text import Text

from blackjack_grader.grading.batch import ClassResults, grade_class
from blackjack_grader.model.course import Course
from blackjack_grader.model.lesson import Lesson
from blackjack_grader.reports.feedback import feedback_page
from blackjack_grader.sandbox.fork_server import ForkServer, describe_gaps


def grade_with_progress(
    course: Course,
    lesson: Lesson,
    *,
    jobs: int | None = None,
    force: bool = False,
    started: ForkServer | None = None,
) -> ClassResults:
    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    # Without a thread to refresh it, since grading forks this process.
    bar = Progress(
        *columns, console=console, transient=True, auto_refresh=False, disable=not console.is_terminal
    )
    with bar:
        task = bar.add_task(f"Grading {lesson.name}", total=None)
        graded = grade_class(
            course,
            lesson,
            feedback_page,
            jobs=jobs,
            force=force,
            started=started,
            progress=lambda done, total: bar.update(
                task, completed=done, total=total, refresh=done % (total // 100 + 1) == 0
            ),
        )
    if graded.gaps:
        print(describe_gaps(graded.gaps), file=sys.stderr)
    return graded


def relative_to_cwd(path: Path) -> str:
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)


def show_results(course: Course, lesson: Lesson, graded: ClassResults) -> None:
    table = Table("Student", "Status", box=None, title=Text(lesson.title), title_justify="left")
    table.add_column("Score", justify="right", no_wrap=True)
    table.add_column("Notes", overflow="fold")
    table.columns[0].overflow = "fold"
    for result in graded.results:
        score = "" if result.score is None else f"{result.score:g} / {result.max_score:g}"
        # As Text, so that brackets in a name or a note are not taken for styles.
        table.add_row(*map(Text, (result.student, result.status, score, " ".join(result.notes))))
    Console().print(table)
    counts = Counter(result.status for result in graded.results)
    summary = ", ".join(f"{count} {status}" for status, count in counts.items())
    print(summary + (f" ({graded.unchanged} unchanged since the last run)." if graded.unchanged else "."))
    print(f"Feedback: {relative_to_cwd(course.feedback(lesson, 'STUDENT'))}")


def moved_scores(graded: ClassResults, labels: Mapping[str, str]) -> list[str]:
    """Everybody whose unchanged work earns another score than it did."""
    lines = [f"  {labels.get(id, id)}: {old:g} -> {new:g}" for id, (old, new) in sorted(graded.moved.items())]
    return [f"Regrading moved the autograded score of {len(lines)}:", *lines] if lines else []
