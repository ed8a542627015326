"""Release Feedback, for a class in which some work did not come through the exchange."""

import glob
from pathlib import Path

from nbgrader.exchange.default import ExchangeReleaseFeedback

from blackjack_grader.model.course import RECEIPTS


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
