"""What a course's nbgrader_config.py calls."""

from pathlib import Path

from traitlets.config import Config
from traitlets.log import get_logger

from blackjack_course.errors import InputError
from blackjack_grader.deadlines.penalty import LatePenalty
from blackjack_grader.gradebook.backups import back_up
from blackjack_grader.gradebook.file import NAME, misread_path, url_of
from blackjack_grader.gradebook.opening import ensure_gradebook, explain_database_errors
from blackjack_grader.model.course import Course
from blackjack_grader.nbgrader_plugins import converters


def configure(c: Config, config_file: str) -> None:
    """Put our steps into nbgrader, and make the gradebook and the exchange if they are missing.

    Settings made before this call are kept.
    """
    root = Path(config_file).resolve().parent
    c.CourseDirectory.setdefault("root", str(root))
    c.CourseDirectory.setdefault("course_id", "blackjack")
    if misread_path(course := Course(c)):
        c.CourseDirectory.setdefault("db_url", url_of(course.root / NAME))

    converters.install(c)
    c.ExchangeFactory.setdefault(
        "release_assignment", "blackjack_grader.nbgrader_plugins.releasing.ReleaseThroughGate"
    )
    c.ExchangeFactory.setdefault(
        "release_feedback", "blackjack_grader.nbgrader_plugins.releasing.ReleaseWhatCanBeFetched"
    )
    c.AssignLatePenalties.setdefault("plugin_class", LatePenalty)
    c.ExportApp.setdefault("plugin_class", "blackjack_grader.nbgrader_plugins.export.StatusExport")

    _look_after_gradebook(Course(c))
    if "root" not in c.Exchange:
        c.Exchange.root = str(root / "exchange")
        if not course.read_only:
            (root / "exchange").mkdir(exist_ok=True)


def _look_after_gradebook(course: Course) -> None:
    """It must not raise: nbgrader would go on without this configuration, and run students' code unconfined.

    Our steps and commands meet the same fault when they open the gradebook, and stop there.
    """
    try:
        ensure_gradebook(course)
        with explain_database_errors(course):
            back_up(course)
    except (InputError, OSError) as error:
        get_logger().error("%s", error)
