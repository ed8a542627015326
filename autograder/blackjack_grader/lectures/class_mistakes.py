"""The slide that opens a lecture with what the class got wrong in an earlier lesson."""

import builtins
import keyword
import re

from nbformat import v4

from blackjack_grader.lectures.pages import render
from blackjack_grader.lectures.slides import Slide
from blackjack_grader.model.course import Course
from blackjack_grader.model.lesson import Lesson
from blackjack_grader.reports.class_report import HEADLINED, commonest_mistakes
from blackjack_grader.roster.roster import open_roster

NOTES = (
    "**3 minutes.** Read each mistake aloud, and ask for an input that would show it. "
    "For examples, run `blackjack-teach report {lesson}`."
)
# In Markdown a backslash makes any of these plain text. Code in backticks is plain already.
_CODE_OR_SIGN = re.compile(r"(`[^`]+`)|([\\`*_\[\]<>&$~|#])")
_WORD = re.compile(r"[^\W\d]\w*")


def previous_lesson(course: Course, lesson: Lesson) -> Lesson | None:
    earlier = [one for one in course.lessons if one.name < lesson.name]
    return earlier[-1] if earlier else None


def mistakes_slide(course: Course, lesson: Lesson) -> Slide | None:
    """None if nothing of the lesson is graded, or nobody made a mistake."""
    if not course.submitters(lesson):
        return None
    with open_roster(course) as roster:
        mistakes = commonest_mistakes(roster, lesson)[:HEADLINED]
    if not mistakes:
        return None
    public = {*keyword.kwlist, *dir(builtins), *dir(list), *dir(str), *dir(dict)}
    public.update(word for cell in lesson.release.cells for word in _WORD.findall(cell.source))
    headings = [_plain(one.heading, public) for one in mistakes]
    text = render(
        "mistakes.md", number=lesson.name.partition("-")[0], mistakes=zip(mistakes, headings, strict=True)
    )
    return Slide([v4.new_markdown_cell(text)], [v4.new_markdown_cell(NOTES.format(lesson=lesson.name))])


def _plain(hint: str, public: set[str]) -> str:
    """As Markdown. A hint may quote a name that a student chose, so only `public` words are shown as code."""

    def shown(found: re.Match[str]) -> str:
        if found[1]:
            return _WORD.sub(lambda word: word[0] if word[0] in public else "…", found[1])
        return f"\\{found[2]}"

    return _CODE_OR_SIGN.sub(shown, " ".join(hint.split()))
