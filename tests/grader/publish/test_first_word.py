"""The project must not reach students unnoticed with the word that it came with."""

import pytest

from blackjack_grader.cli import handout
from support.grading import ROOT


@pytest.mark.parametrize("command", [handout.handout, handout.site])
@pytest.mark.parametrize(("lesson", "is_said"), [("11", True), ("01", False)])
def test_the_first_word_is_named(command, lesson, is_said, monkeypatch, tmp_path, capsys):
    monkeypatch.chdir(ROOT)
    monkeypatch.setattr("blackjack_grader.publish.handout.write_handout", lambda *_: None)
    monkeypatch.setattr("blackjack_grader.publish.site.building.write_site", lambda *_: None)
    command(tmp_path / "out", [lesson])
    assert ("release 11-project --term WORD" in capsys.readouterr().out) == is_said
