"""What a course's nbgrader_config.py calls."""

from pathlib import Path

from nbgrader import preprocessors
from traitlets.config import Config

from blackjack_grader.deadlines.penalty import LatePenalty
from blackjack_grader.gradebook.opening import ensure_gradebook
from blackjack_grader.model.course import Course
from blackjack_grader.model.lesson import TO_MASTER, TO_RELEASE
from blackjack_grader.nbgrader_plugins import steps


def configure(c: Config, config_file: str) -> None:
    """Put our steps into nbgrader, and make the gradebook and the exchange if they are missing.

    Settings made before this call are kept.
    """
    root = Path(config_file).resolve().parent
    c.CourseDirectory.setdefault("root", str(root))
    c.CourseDirectory.setdefault("course_id", "blackjack")
    if "root" not in c.Exchange:
        (root / "exchange").mkdir(exist_ok=True)
        c.Exchange.root = str(root / "exchange")

    c.GenerateAssignment.setdefault("preprocessors", [*TO_MASTER, steps.SaveCells, *TO_RELEASE])
    c.Autograde.setdefault(
        "sanitize_preprocessors", [steps.RebuildOnTemplate, preprocessors.CheckCellMetadata]
    )
    c.Autograde.setdefault(
        "autograde_preprocessors",
        [steps.ExecuteInIsolation, preprocessors.SaveAutoGrades, preprocessors.AssignLatePenalties],
    )
    c.GenerateFeedback.setdefault("exporter_class", steps.FeedbackExporter)
    c.AssignLatePenalties.setdefault("plugin_class", LatePenalty)
    c.ExportApp.setdefault("plugin_class", "blackjack_grader.nbgrader_plugins.export.StatusExport")
    ensure_gradebook(Course(c))
