"""A lesson's feedback pages, brought up to date, in one zip that the LMS can hand out."""

import io
import zipfile
from collections.abc import Sequence

from blackjack_course.files.saving import save
from blackjack_grader.grading import autograded
from blackjack_grader.grading.batch import Feedback
from blackjack_grader.grading.status import StudentStatus
from blackjack_grader.model.course import Course
from blackjack_grader.model.lesson import Lesson
from blackjack_grader.model.names import folder_name


def feedback_zip(
    course: Course, lesson: Lesson, statuses: Sequence[StudentStatus], feedback: Feedback
) -> tuple[bytes, int, list[str]]:
    """The zip, the number of pages in it, and who has marks but no page. feedback/ is refreshed on the way."""
    packed, lost = io.BytesIO(), []
    with zipfile.ZipFile(packed, "w") as archive:
        for one in statuses:
            notebook = autograded.read(course.autograded(lesson, one.student.id)) if one.marks else None
            if not one.result or (one.marks and not notebook):
                lost += [one.student.label] * bool(one.marks)
                continue
            page = feedback(lesson, one.result, notebook, one.marks)
            save(course.feedback(lesson, one.student.id), page)
            # Without a date, so that the same marks give the same zip.
            member = zipfile.ZipInfo(_upload_name(one, lesson))
            member.external_attr = 0o100644 << 16
            archive.writestr(member, page, zipfile.ZIP_DEFLATED)
        pages = len(archive.namelist())
    return packed.getvalue(), pages, lost


def _upload_name(status: StudentStatus, lesson: Lesson) -> str:
    """Both systems cut the name at underscores and look for their ids, so the student's name may hold none."""
    origin, page = status.origin, f"{lesson.notebook}-feedback.html"
    if origin and origin.lms == "Moodle":
        return f"{folder_name(origin.name).replace('_', ' ')}_{origin.user}_assignsubmission_file_{page}"
    if origin and origin.lms == "Canvas" and origin.attachment:
        name = folder_name(origin.name).replace("_", "")
        who = (
            origin.user if origin.user.startswith("anon_") else f"{name}{'x' * name.isdigit()}_{origin.user}"
        )
        return f"{who}_{origin.attachment}_{page}"
    return f"{status.student.id}/{page}"
