"""Holds the figures of a lecture and its lab plan against the code, as support/prose.py does for a lesson."""

import functools
import io
import re
from contextlib import chdir, redirect_stdout

import matplotlib
import pytest
from nbformat.v4 import new_markdown_cell

from blackjack_course import mode
from blackjack_grader.lectures.lab_plan import read_plan
from blackjack_grader.lectures.slides import MINUTES, read_lecture, slides_of
from support.prose import Prose, plain
from support.slides import ROOT

FOLDER = ROOT / "lectures"
LECTURE_PROSE = {}


class LectureProse(Prose):
    """The slides, the notes without their minutes, and the lab plan's texts."""

    def __init__(self, name):
        path, plan = FOLDER / f"{name}.ipynb", read_plan(FOLDER / f"{name}.toml")
        self.cells = read_lecture(path).cells if path.exists() else []
        texts = [MINUTES.sub("", cell.source) for cell in self.cells if cell.cell_type == "markdown"]
        planned = [
            plan.goal,
            plan.homework,
            *(what for _, what in plan.timing),
            *(one.ask for one in plan.stuck),
        ]
        planned += [text for one in (plan.pairs, plan.check) for text in (one.task, one.answer)]
        self.text = "\n\n".join(plain(new_markdown_cell(text)) for text in texts + planned)
        # A lecture's number is a label, as a lesson's is. An empty line would cut a block of code in two.
        self.text = re.sub(r"\b([Ll])ecture(?=s? \d\d\b)", r"\1esson", self.text)
        self.text = re.sub(r"```.*?```", lambda code: re.sub(r"\n+", "\n", code[0]), self.text, flags=re.S)
        self.tests, self.made, self.running = [], [], False
        LECTURE_PROSE[name] = self

    @functools.cached_property
    def _run(self):
        names, printed = {"__name__": "__main__"}, []
        matplotlib.use("agg")
        from matplotlib import pyplot

        with pytest.MonkeyPatch.context() as patch, chdir(FOLDER):
            patch.setenv(mode.VARIABLE, "autograde")
            patch.setattr(pyplot, "show", lambda: pyplot.close("all"))
            for cell in (cell for cell in self.cells if cell.cell_type == "code"):
                with redirect_stdout(io.StringIO()) as out:
                    if "raises-exception" in cell.metadata.get("tags", ()):
                        with pytest.raises(Exception) as error:
                            exec(cell.source, names)
                        print(f"{error.typename}: {error.value}")
                    else:
                        exec(cell.source, names)
                printed.append((cell.source, out.getvalue().strip()))
        return names, printed

    @property
    def names(self):
        """What the lecture's code has defined by its end. Widgets are off."""
        return self._run[0]

    def printed(self, start):
        """What the one cell that starts with this text prints."""
        (found,) = (out for source, out in self._run[1] if source.startswith(start))
        return found

    def votes(self):
        """For each slide that answers a vote, what its first code cell prints."""
        printed = dict(self._run[1])
        answers = (slide for slide in slides_of(self.cells) if slide.heading.startswith("Answer"))
        return [
            next(printed[cell.source] for cell in one.cells if cell.cell_type == "code") for one in answers
        ]

    def asked(self, start):
        """The names after running the one block of code in the text that starts with this."""
        (code,) = re.findall(rf"```python\n({re.escape(start)}.*?)```", self.text, re.S)
        names = dict(self.names)
        exec(code, names)
        return names
