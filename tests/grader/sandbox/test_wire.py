"""The worker's replies are untrusted."""

import io
import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from blackjack_course.checks.diagnosis.answers import Answer
from blackjack_course.checks.running import plain
from blackjack_course.checks.running.calls import Batch, Outcome
from blackjack_course.checks.running.comparing import same, show
from blackjack_grader.sandbox import wire
from support.checking import grader
from support.grading import each_lesson

SCALARS = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text(max_size=5)
VALUES = st.recursive(
    SCALARS,
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.tuples(inner, inner)
        | st.sets(SCALARS, max_size=3)
        | st.dictionaries(SCALARS, inner, max_size=3)
    ),
    max_leaves=8,
)
TAGS = st.sampled_from(["tuple", "set", "dict", "array", "opaque", "outcomes", "stopped", "refused"])
JUNK = st.recursive(
    SCALARS | st.floats() | st.sampled_from(["<i8", "<U1", "|O", "AAAAAAAAAAA=", "/////w==", "", 10**400]),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(TAGS, inner, max_size=3),
    max_leaves=12,
)


def sent(value):
    return plain.decode(wire.receive(io.BytesIO(wire.frame({"value": plain.encode(value)})))["value"])


@given(VALUES)
def test_plain_data_arrives_as_it_was_sent(value):
    assert sent(value) == value and type(sent(value)) is type(value)


@given(arrays.arrays(st.sampled_from(["i8", "u1", "f4", "?", "U2"]), arrays.array_shapes(min_side=0)))
def test_arrays_arrive_as_they_were_sent(array):
    np.testing.assert_array_equal(sent(array.T), array.T, strict=True)


def test_numpy_scalars_become_python_values():
    got = sent([np.int8(3), np.float32(0.5), np.True_, np.str_("Hit"), np.array(7), {np.int64(2): 1}])
    assert got == [3, 0.5, True, "Hit", 7, {2: 1}] and list(map(type, got)) == [
        int,
        float,
        bool,
        str,
        int,
        dict,
    ]


@settings(max_examples=400)
@given(JUNK | st.builds(lambda *parts: {"array": list(parts)}, st.sampled_from(["<i8", "<U1"]), JUNK, JUNK))
def test_the_decoder_gives_plain_data_or_refuses(data):
    try:
        value = plain.decode(data)
    except plain.NotPlain:
        return
    assert len(show(value)) <= 240 and not same(value, "no such text")


@pytest.mark.parametrize(
    "data",
    [
        json.loads("[" * 30 + "]" * 30),
        [0] * (plain.MOST_ITEMS + 1),
        {"array": ["|O", [1], "AAAAAAAAAAA="]},
        {"array": ["<i8", [10**12, 0], ""]},
        {"array": ["<U1", [1], "/////w=="]},
        {"set": [[1]]},
    ],
    ids=["deep", "long", "pointers", "empty but vast", "not unicode", "unhashable"],
)
def test_the_decoder_refuses(data):
    with pytest.raises(plain.NotPlain):
        plain.decode(data)


@given(
    st.binary(max_size=40)
    | st.builds(lambda body: len(body).to_bytes(4, "big") + body, st.binary(max_size=40))
)
def test_any_bytes_are_a_message_or_are_refused(data):
    try:
        message = wire.receive(io.BytesIO(data))
    except (wire.MalformedMessage, EOFError):
        return
    assert isinstance(message, dict)


@pytest.mark.parametrize("data", [b"\xff\xff\xff\xff", (200_000).to_bytes(4, "big") + b"[" * 200_000])
def test_a_message_too_large_or_too_deep_is_refused(data):
    with pytest.raises(wire.MalformedMessage):
        wire.receive(io.BytesIO(data))


@settings(max_examples=300)
@given(st.fixed_dictionaries({"outcomes": JUNK, "stopped": JUNK, "refused": JUNK}), st.integers(0, 2))
def test_any_reply_is_a_batch_or_is_refused(message, calls):
    try:
        batch = wire.read_batch(message, calls)
    except wire.MalformedMessage:
        return
    assert len(batch.outcomes) == calls or batch.stopped


@pytest.mark.sweep(quick=2)
@each_lesson
@settings(max_examples=12)
@given(VALUES)
def test_no_result_can_crash_a_hidden_test(lesson, value):
    class Always(Answer):
        def run(self, calls, exercise):
            return Batch([Outcome(plain.encode(value))] * len(calls))

    grade = grader(lesson)
    for test in lesson.tests:
        score = grade.score(test.exercise, Always(), test.points)
        assert score.verdict.status == "wrong" and score <= test.points / 4, test.name
