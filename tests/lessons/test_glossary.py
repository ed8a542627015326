"""Every lesson links to the glossary, which has all its new words."""

import re
from importlib.resources import files

from support.grading import LESSONS, each_lesson

GLOSSARY = (files("blackjack_course") / "glossary.md").read_text("utf-8")


def text_of(lesson):
    return "\n".join(cell.source for cell in lesson.release.cells if cell.cell_type == "markdown")


def bold(text):
    return {word.lower().removesuffix("s") for word in re.findall(r"\*\*(.+?)\*\*", text)}


@each_lesson
def test_a_lesson_links_to_the_glossary_and_finds_its_new_words_there(lesson):
    text = text_of(lesson)
    assert "[glossary](glossary.md)" in text
    new_words = text.partition("### New words")[2].partition("\n#")[0]
    assert bold(new_words) - bold(GLOSSARY) == set()


def test_a_word_is_in_the_lesson_that_the_glossary_names():
    texts = {lesson.name[:2]: text_of(lesson).lower() for lesson in LESSONS}
    entries = re.findall(r"\*\*([^*]+)\*\* \((\d\d)\)", GLOSSARY)
    assert len(entries) > 80
    assert [(word, number) for word, number in entries if word.lower() not in texts[number]] == []
