"""Probes for lesson 02. They run beside the student's code, and report what it did."""

from collections.abc import Callable
from typing import Any

from blackjack_course.checks.authoring.conversation import converse


def printed_lines(answer: Callable[..., Any], words: list[str]) -> list[str]:
    printed = converse(lambda: answer(words), [])["printed"]
    return [line.strip() for line in printed.splitlines()]
