"""Notices that Python still holds an old definition, because the cell's last run failed."""

import ast
import linecache
import re
from collections.abc import Sequence
from types import FunctionType
from typing import Any

from blackjack_course.checks.running.crashes import describe_crash


def why_stale(name: str, value: Any, history: Sequence[str]) -> str:
    """`history` is the text of each cell that has been run. Empty if the last definition of `name` took hold."""
    defines = re.compile(rf"^ ?((?!assert |if |while |print )\w+ +{name} *[(:]|{name} *=(?!=))", re.MULTILINE)
    latest = next((cell for cell in reversed(history) if defines.search(cell)), "")
    try:
        body = ast.parse(latest).body
        compile(latest, "<cell>", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
    except SyntaxError as error:
        error.text = error.text or "".join(latest.splitlines()[(error.lineno or 1) - 1 :][:1])
        return describe_crash(error)
    defined_here = any(isinstance(node, ast.FunctionDef) and node.name == name for node in body)
    if defined_here and isinstance(value, FunctionType) and value.__code__.co_name == name:
        held = "".join(linecache.getlines(value.__code__.co_filename))
        if held.strip() in map(str.strip, history) and held.split() != latest.split():
            return f"The cell stopped with an error before it reached `def {name}`."
    return ""
