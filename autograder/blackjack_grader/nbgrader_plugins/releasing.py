"""What the exchange hands to students: lessons, and feedback."""

import glob
from pathlib import Path
from tempfile import TemporaryDirectory

from nbgrader.exchange.default import ExchangeReleaseAssignment, ExchangeReleaseFeedback

from blackjack_course.errors import InputError
from blackjack_course.files.saving import save
from blackjack_grader.model.course import RECEIPTS, Course
from blackjack_grader.publish.release import contents
from blackjack_grader.publish.student_files import released_files


class ReleaseThroughGate(ExchangeReleaseAssignment):
    """Publishes what a handout would hold. nbgrader's own step copies whatever lies in release/."""

    def copy_files(self) -> None:
        course = Course(self.config)
        with TemporaryDirectory() as folder:
            try:
                lesson = course.lesson(self.coursedir.assignment_id)
                for name, data in released_files(course, [lesson]).items():
                    save(Path(folder, name), data)
            except InputError as error:
                self.fail(str(error))
            self.src_path: str = str(Path(folder, lesson.name))
            super().copy_files()
        for line in contents(course, lesson):
            self.log.info(line)


class ReleaseWhatCanBeFetched(ExchangeReleaseFeedback):
    """The exchange addresses feedback by a submission's receipts. nbgrader's own step stops where there are none."""

    def copy_files(self) -> None:
        excluded = self.coursedir.student_id_exclude.split(",")
        for folder in map(Path, sorted(glob.glob(self.src_path))):
            if all((folder / name).is_file() for name in RECEIPTS):
                self.src_path: str = glob.escape(str(folder))
                super().copy_files()
            elif folder.parent.name not in excluded:
                for page in sorted(folder.glob("*.html")):
                    self.log.warning(
                        "Not released: %s did not hand this in through the exchange. Send them %s yourself.",
                        folder.parent.name,
                        page,
                    )
