"""The files are read by the paths that Canvas's and Moodle's importers use."""

import base64
import zipfile
from xml.etree import ElementTree

from hypothesis import given, settings
from hypothesis import strategies as st

from blackjack_grader.exams.questions import Question
from blackjack_grader.exams.quizzes import write_moodle, write_qti

PNG = b"\x89PNG\r\n\x1a\nchart"
texts = st.lists(
    st.sampled_from(["a", "<b>", "&amp;", "]]>", '"', "'", "−", "{{", "%s", "x < 1 > 0"]), min_size=1
).map("".join)
questions = st.builds(
    Question,
    kind=texts,
    title=texts,
    lesson=texts,
    text=texts,
    choices=st.tuples(texts, texts, texts, texts.map("`{}`".format)),
    right=st.integers(0, 3),
    worked=texts,
    code=st.just("") | texts.map("if a:\n    {}".format),
    picture=st.sampled_from(["", base64.b64encode(PNG).decode()]),
    picture_alt=texts,
)
pools = st.lists(st.lists(questions, min_size=1, max_size=2), min_size=1, max_size=2)


def page(html):
    return ElementTree.fromstring(f"<body>{html}</body>")


def words(element):
    return "".join(element.itertext()).strip()


def check_shown(question, body, choices, worked):
    """Returns the address of the picture."""
    body = page(body)
    assert words(body.find(".//p")) == question.text
    assert [words(page(choice)) for choice in choices] == [each.strip("`") for each in question.choices]
    assert words(page(worked)) == question.worked
    listing = "".join(text for pre in body.iter("pre") for text in pre.itertext())
    assert listing.splitlines() == [f" {at}  {line}" for at, line in enumerate(question.code.splitlines(), 1)]
    images = list(body.iter("img"))
    assert [image.get("alt") for image in images] == [question.picture_alt] * bool(question.picture)
    return images[0].get("src") if images else None


@settings(max_examples=15, deadline=None, derandomize=True)
@given(pools)
def test_qti_picks_one_version_from_each_pool(tmp_path_factory, pools):
    with zipfile.ZipFile(write_qti("mid & term", pools, tmp_path_factory.mktemp("qti"))) as package:
        files = {name: package.read(name) for name in package.namelist()}
    manifest = ElementTree.fromstring(files.pop("imsmanifest.xml"))
    assert {each.get("href") for each in manifest.findall(".//{*}file")} == files.keys()
    quiz = ElementTree.fromstring(files[manifest.find(".//{*}resource[@type='imsqti_xmlv1p2']").get("href")])
    assert quiz.find("{*}assessment").get("title") == "mid & term"
    idents = [item.get("ident") for item in quiz.findall(".//{*}item")]
    assert len(set(idents)) == len(idents)
    for section, pool in zip(quiz.findall("{*}assessment/{*}section/{*}section"), pools, strict=True):
        assert section.findtext(".//{*}selection_number") == section.findtext(".//{*}points_per_item") == "1"
        for item, question in zip(section.findall("{*}item"), pool, strict=True):
            labels = item.findall(".//{*}response_label")
            [scoring] = [
                each for each in item.findall(".//{*}respcondition") if each.findtext("{*}setvar") == "100"
            ]
            assert [each.get("ident") for each in labels].index(
                scoring.findtext(".//{*}varequal")
            ) == question.right
            picture = check_shown(
                question,
                item.findtext("{*}presentation/{*}material/{*}mattext"),
                [label.findtext(".//{*}mattext") for label in labels],
                item.find("{*}itemfeedback[@ident='general_fb']").findtext(".//{*}mattext"),
            )
            assert not picture or files[picture] == PNG


@settings(max_examples=15, deadline=None, derandomize=True)
@given(pools)
def test_moodle_has_a_category_for_each_pool(tmp_path_factory, pools):
    entries = iter(
        ElementTree.parse(write_moodle("mid & term", pools, tmp_path_factory.mktemp("moodle"))).getroot()
    )
    for number, pool in enumerate(pools, 1):
        assert next(entries).findtext("category/text") == f"$course$/top/mid & term/Question 0{number}"
        for question in pool:
            entry = next(entries)
            answers = entry.findall("answer")
            assert (entry.get("type"), entry.findtext("single")) == ("multichoice", "true")
            assert [int(each.get("fraction")) for each in answers] == [
                100 * (at == question.right) for at in range(4)
            ]
            picture = check_shown(
                question,
                entry.findtext("questiontext/text"),
                [each.findtext("text") for each in answers],
                entry.findtext("generalfeedback/text"),
            )
            files = {
                f"@@PLUGINFILE@@/{each.get('name')}": each.text for each in entry.findall("questiontext/file")
            }
            assert files == ({picture: question.picture} if picture else {})
    assert next(entries, None) is None
