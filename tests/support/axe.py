"""Runs axe-core, Deque's checker of accessibility, on part of a Playwright page. It is fetched from npm once."""

import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock

VERSION = "4.14.1"
STANDARDS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]


def axe_script():
    script = Path(sys.prefix, f"axe-core-{VERSION}.js")
    with FileLock(f"{script}.lock"), TemporaryDirectory(dir=sys.prefix) as draft:
        if not script.exists():
            subprocess.run(["npm", "pack", f"axe-core@{VERSION}"], cwd=draft, capture_output=True, check=True)
            shutil.unpack_archive(next(Path(draft).glob("*.tgz")), draft, filter="data")
            Path(draft, "package/axe.min.js").rename(script)
    return script


def violations(locator):
    """A line for each fault that axe finds inside this element."""
    if not locator.page.evaluate("'axe' in window"):
        locator.page.evaluate(axe_script().read_text("utf-8"))  # Feedback pages forbid a script tag.
    locator.scroll_into_view_if_needed()
    found = locator.evaluate(
        "(node, values) => axe.run(node, {runOnly: {type: 'tag', values}, resultTypes: ['violations']})",
        STANDARDS,
    )
    return [
        f"{rule['id']}: {node['html'][:160]} {node['failureSummary']}"
        for rule in found["violations"]
        for node in rule["nodes"]
    ]
