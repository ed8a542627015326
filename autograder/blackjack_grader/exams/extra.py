"""The libraries that print papers and read scans are an extra. Quizzes and typed answers need none of them."""

from importlib.util import find_spec

from blackjack_course.errors import InputError

MISSING = "Printing papers and reading scans need the extra `exam`: pip install pypdfium2 reportlab zxing-cpp"


def has_extra() -> bool:
    return all(map(find_spec, ("pypdfium2", "reportlab", "zxingcpp")))


def need_extra() -> None:
    if not has_extra():
        raise InputError(MISSING)
