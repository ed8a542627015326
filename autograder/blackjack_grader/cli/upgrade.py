"""`upgrade`."""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from blackjack_course.errors import InputError

if TYPE_CHECKING:
    from blackjack_grader.model.course import Course
    from blackjack_grader.publish.upgrading.planning import Plan


def upgrade(
    lessons: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[LESSON]...", help="All of yours, if none is named. Name a new one to add it."
        ),
    ] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show the changes, and make none.")] = False,
) -> None:
    """Merge this version's lessons into source/, keeping your edits, and release them."""
    from blackjack_course.editions.folder import Archive
    from blackjack_grader.model.course import Course
    from blackjack_grader.publish.upgrading.applying import apply_plan
    from blackjack_grader.publish.upgrading.planning import plan_upgrade

    course = Course.open()
    course.dry_run = dry_run
    archive, released = Archive(course.root), []
    with course.lock():
        plans, lacking = plan_upgrade(course, lessons or [])
        for plan in plans:
            try:
                if not (dry_run or plan.fault) and apply_plan(course, plan, archive):
                    released.append(plan.name)
            except InputError as error:
                plan.fault = str(error)
            if plan.fault:
                print(" ".join(plan.fault.split()), file=sys.stderr, flush=True)
            else:
                _show(plan, with_diff=dry_run)
    done = [plan for plan in plans if not plan.fault]
    _show_next_steps(course if dry_run else Course.open(), done, released)
    if archive.folder.exists():
        print(f"Your files as they were, and whatever was not taken, are in {archive.folder}")
    if lacking and not lessons:
        print(f"Not in your course: {', '.join(lacking)}. To add one: blackjack-teach upgrade {lacking[-1]}")
    if dry_run:
        print("This was a dry run: nothing was changed.")
    if len(done) < len(plans):
        raise typer.Exit(1)


def _show(plan: "Plan", *, with_diff: bool) -> None:
    from blackjack_course.editions.news import counted

    lines = list(plan.news)
    if plan.conflicts:
        lines.append(
            f"Both you and this version changed {counted(len(plan.conflicts), 'cell')}; yours stay, as shown below."
        )
    lines += [f"Your {name} differs from this version's, and stays." for name in plan.not_taken]
    if lines or plan.notebook:
        print(f"{plan.name}: {' '.join(lines) or 'up to date.'}")
    print(plan.taken if with_diff else "", *plan.conflicts, sep="", end="", flush=True)


def _show_next_steps(course: "Course", plans: list["Plan"], released: list[str]) -> None:
    from blackjack_grader.grading.status import to_regrade
    from blackjack_grader.publish.release import cautions, contents

    changed = {plan.name: bool(plan.writes) for plan in plans}
    if released:
        print(
            f"Released {', '.join(released)}. Make a new handout or site, so that students get the changes."
        )
    for lesson in (each for each in course.lessons if each.name in changed):
        for line in [*contents(course, lesson), *cautions(course, lesson)] if lesson.name in released else ():
            print(line)
        # The hidden cases come with the package, so scores can move although the notebook is the same.
        if (students := course.submitters(lesson)) and (changed[lesson.name] or to_regrade(course, lesson)):
            print(
                f"Scores in {lesson.name} may move for {', '.join(students)}. "
                f"They change when you run: blackjack-teach grade {lesson.name}"
            )


COMMANDS = {"upgrade": upgrade}
