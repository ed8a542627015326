"""The list of commands."""

import sys

from blackjack_course.cli.running import new_app, run
from blackjack_grader.cli.course import init, release
from blackjack_grader.cli.deadlines import due, extend, handed_in, late_penalty
from blackjack_grader.cli.demo import demo
from blackjack_grader.cli.export import export, report
from blackjack_grader.cli.grade import grade
from blackjack_grader.cli.handout import handout
from blackjack_grader.cli.students import import_roster, same_student

app = new_app(
    "Release, hand out and grade the blackjack course. All but init and demo run in a course folder."
)
for command in (init, demo, release, handout, grade, export, report):
    app.command()(command)
app.command("roster", rich_help_panel="Students and deadlines")(import_roster)
for optional in (same_student, due, extend, handed_in, late_penalty):
    app.command(rich_help_panel="Students and deadlines")(optional)


def main() -> None:
    # jsonschema would spend a third of our start-up building a grammar for addresses, which no notebook holds.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    run(app)
