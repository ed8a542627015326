"""A module for each LMS, and `plain` for folders and tables that come from none."""

from blackjack_grader.lms.systems import blackboard, brightspace, canvas, gradescope, moodle, plain

# By the name that an `Origin` has for it. Of two that could have written a name or a table, the earlier one did.
SYSTEMS = {
    system.name: system
    for system in (
        moodle.Moodle(),
        blackboard.Blackboard(),
        brightspace.Brightspace(),
        gradescope.Gradescope(),
        canvas.Canvas(),
        plain.Plain(),
    )
}
