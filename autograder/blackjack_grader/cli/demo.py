"""`demo`."""

from itertools import count
from pathlib import Path
from typing import Annotated

import typer

CLASS_SIZE = 8


def demo(
    folder: Annotated[
        Path | None, typer.Argument(metavar="[DIR]", help="A new folder; blackjack-demo if unset.")
    ] = None,
    lessons: Annotated[
        list[str] | None, typer.Option("--lesson", help="Only this lesson; may be repeated.")
    ] = None,
) -> None:
    """Run the whole cycle on a generated class: release, hand in, grade, feedback, and an exam."""
    from rich.console import Console
    from rich.table import Table

    from blackjack_course.files.saving import save
    from blackjack_grader.cli.output import grade_with_progress, relative_to_cwd
    from blackjack_grader.exams.demo import FOLDER, NAME, QUESTIONS, sit_exam
    from blackjack_grader.publish.new_course import create
    from blackjack_grader.publish.release import release
    from blackjack_grader.publish.samples import generated_class
    from blackjack_grader.roster.roster import open_roster

    names = (Path("blackjack-demo" + (f"-{number}" if number > 1 else "")) for number in count(1))
    course = create(folder or next(name for name in names if not name.exists()))
    chosen = [course.lesson(name) for name in lessons] if lessons else course.lessons
    scores: dict[str, list[str]] = {}
    faults = []
    for lesson in chosen:
        release(course, [lesson])
        for student, notebook in generated_class(lesson, CLASS_SIZE).items():
            save(course.submitted(lesson, student) / lesson.path.name, notebook)
        results = grade_with_progress(course, lesson).results
        print(f"Released {lesson.name}, and graded {len(results)} generated submissions.", flush=True)
        faults += [note for result in results if result.status == "error" for note in result.notes]
        for result in results:
            scores.setdefault(result.student, []).append(
                result.status if result.score is None else f"{result.score:.0f}"
            )

    if examined := [lesson for lesson in chosen if lesson.max_score][:3]:
        with open_roster(course) as roster:
            for one in sit_exam(roster, examined).statuses:
                scores[one.student.id].append("?" if one.score is None else f"{one.score:.0f}")
        print(
            f"Made an exam in {relative_to_cwd(course.root / FOLDER)}, and marked the class's generated answers."
        )
        print(
            f"One mark is in doubt. To see it, run this in the demo's folder: blackjack-teach settle {NAME}"
        )

    table = Table("Lesson", box=None, title="\nAutograded points", title_justify="left", show_footer=True)
    table.columns[0].footer = "out of"
    for lesson in chosen:
        table.add_column(lesson.name.split("-")[0], f"{lesson.max_score:g}", justify="right")
    if examined:
        table.add_column("exam", str(QUESTIONS), justify="right")
    for student, row in scores.items():
        table.add_row(student, *row)
    Console().print(table)
    example = next((lesson for lesson in chosen if lesson.max_score), chosen[0])
    print(
        f"\nOpen a feedback page in your browser:\n  {relative_to_cwd(course.feedback(example, list(scores)[1]))}"
    )
    if faults:
        print(f"The grader had a fault: {faults[0]}")
        raise typer.Exit(1)


COMMANDS = {"demo": demo}
