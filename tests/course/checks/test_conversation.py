"""The probe that types for a program."""

import sys

from hypothesis import given, settings
from hypothesis import strategies as st

from blackjack_course.checks.authoring.conversation import MOST_KEPT, converse


@settings(derandomize=True, max_examples=30)
@given(st.integers(0, 50_000), st.integers(0, 50_000), st.integers(0, 15), st.sampled_from(["x", "x\n"]))
def test_a_line_is_found_however_much_is_printed_around_it(before, after, cut, noise):
    line = "You should: Hit"

    def program():
        print(noise * before, end="")
        print(line[:cut], end="")
        print(line[cut:])
        print(noise * after, end="")

    talk = converse(program, [], "you should")
    assert talk["found"] == [line] and len(talk["printed"]) <= MOST_KEPT


def test_the_message_of_sys_exit_counts_as_printed_and_a_status_does_not():
    assert converse(lambda: sys.exit("Not valid."), [])["printed"] == "Not valid.\n"
    assert converse(lambda: sys.exit(1), [])["printed"] == ""


def test_a_notebooks_own_exit_only_ends_the_program():
    shutdowns = []
    names = {"exit": lambda: shutdowns.append("kernel")}
    exec("def program():\n    print('Sorry')\n    exit()\n    print('too far')", names)
    before = dict(names)
    assert converse(names["program"], [])["printed"] == "Sorry\n"
    assert shutdowns == [] and names == before


def test_a_program_that_asks_too_often_is_stopped():
    def program():
        while True:
            input("Again? ")

    talk = converse(program, ["1", "2"])
    assert (talk["asked"], talk["prompts"]) == (3, ["Again? "] * 3)
