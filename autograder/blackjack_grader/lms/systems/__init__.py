"""A module for each LMS, and `plain` for folders and CSV files that come from none."""

from blackjack_grader.lms.systems import canvas, moodle, plain

# By the name that an `Origin` has for it. Of two that could have named a file, the earlier one did.
SYSTEMS = {system.name: system for system in (moodle.Moodle(), canvas.Canvas(), plain.Plain())}
