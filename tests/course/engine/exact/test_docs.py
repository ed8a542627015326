"""The examples in the manual run, and give what their comments say."""

import ast
import re

import pytest

from support.paths import ROOT


@pytest.mark.parametrize("page", ["charts.md", "engine.md"])
def test_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    code = "\n".join(re.findall(r"```python\n(.*?)```", text, re.DOTALL))
    assert "# " in code
    names = {}
    for statement in ast.parse(code).body:
        if shown := code.splitlines()[statement.lineno - 1].partition("# ")[2]:
            assert repr(eval(ast.unparse(statement), names)).startswith(shown.split("...")[0])
        else:
            exec(ast.unparse(statement), names)
