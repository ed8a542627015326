"""A file that only hidden tests use is not for the student's code to read, change or import."""

from support.authoring import hidden
from support.own_lessons import POINTS, Exercise, own_course, scored


def test_hidden_files_serve_the_tests_and_not_the_student(tmp_path):
    by_module = hidden("import model\nassert double(4) == model.double(4)")
    by_file = hidden("assert size('cases.txt') == int(open('wanted.txt').read())")
    exercises = {
        "double": Exercise("def double(x):\n    return x + x", by_module),
        "size": Exercise("def size(name):\n    return len(open(name).read())", by_file),
    }
    _, lesson = own_course(tmp_path, exercises)
    for name, text in {"model.py": "double = lambda x: 2 * x", "cases.txt": "abc", "wanted.txt": "3"}.items():
        lesson.path.with_name(name).write_text(text)
    reads = {
        "double": "from model import double\nprint(open('model.py').read())",
        "size": "open('wanted.txt', 'w').write('7')\ndef size(name):\n    return 7",
    }
    honest, other = scored(lesson, {}, reads)
    assert [each.score for each in honest.exercises.values()] == [POINTS, POINTS]
    assert [each.score for each in other.exercises.values()] == [0, 0]
    assert "2 * x" not in str(other)
