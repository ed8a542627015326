"""The JupyterLab that `blackjack lab` opens, with its output going to a file."""

import os
import re
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from support.installing import free_ports
from support.lab import LabServer

pytestmark = [pytest.mark.browser, pytest.mark.skipif(os.name == "nt", reason="it uses a Unix shell")]

PROGRAM = Path(sys.executable).with_name("blackjack")


class StudentsLab(LabServer):
    settings = {}

    def command(self):
        return [PROGRAM, "lab", "--no-browser", "--port", *map(str, free_ports(1))]


def test_it_opens_on_the_lesson_alone_and_its_terminal_has_the_command(chromium, tmp_path):
    # As many systems do for a login shell.
    (tmp_path / ".profile").write_text("PATH=/usr/bin:/bin\n")
    env = {"HOME": str(tmp_path), "SHELL": "/bin/sh", "PATH": "/usr/bin:/bin"}
    with StudentsLab(tmp_path, env=env) as server, chromium.new_page() as page:
        page.goto(server.link(""))
        expect(page.locator(".jp-Notebook h1").first).to_be_visible()
        expect(page.get_by_text(re.compile(r"\| Idle"))).to_be_visible()

        page.get_by_role("menuitem", name="File").click()
        page.locator(".lm-Menu").get_by_text("New", exact=True).click()
        page.locator('.lm-Menu [data-command="terminal:create-new"]').click()
        expect(page.locator(".jp-Terminal textarea")).to_be_focused()
        found = tmp_path / "found.txt"
        page.keyboard.type("command -v blackjack > ~/found.txt; exit\n")
        expect(page.locator(".jp-Terminal")).to_have_count(0)
        assert found.read_text().strip() == str(PROGRAM)

        expect(page.get_by_text("Jupyter news")).to_have_count(0)
        expect(page.locator('[title="Nbgrader Create Assignment"]')).to_have_count(0)
