"""Drives a real JupyterLab in Chromium.

To use it in a folder of tests, put this in its conftest.py:

    from support.lab import chromium, lab, stays_on_loopback  # noqa: F401
"""

import asyncio
import json
import os
import secrets
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from urllib.parse import quote, urlsplit

import nbformat
import psutil
import pytest
from playwright.sync_api import expect, sync_playwright

PATIENCE = 180  # seconds; every wait is on a condition, so only a failure takes this long
THEMES = {"light": "JupyterLab Light", "dark": "JupyterLab Dark"}
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
]
SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    # Cells out of sight must stay in the page, or a test cannot find them.
    "notebook-extension/tracker": {"windowingMode": "none"},
    "docmanager-extension/plugin": {"autosave": False},
}
PANEL = "window.jupyterapp.shell.currentWidget"
# In tests, all that the page sends to the kernel is held back this many milliseconds. A test that looks before
# the answer has come then fails on every run, and not just now and then on a busy machine.
LAG = int(os.environ.get("BLACKJACK_TEST_LAG", "200"))
HOLD_BACK = """lag => {
    const send = WebSocket.prototype.send;
    WebSocket.prototype.send = function (message) { setTimeout(() => send.call(this, message), lag) };
}"""


def button(widget, name):
    return widget.get_by_role("button", name=name, exact=True)


def stat(widget, label):
    return widget.locator(f'[data-stat="{label}"] strong')


def leaves_loopback(url):
    parts = urlsplit(url)
    return parts.scheme not in ("data", "blob", "about", "file") and parts.hostname not in (
        "127.0.0.1",
        "localhost",
    )


class LabServer:
    """A JupyterLab that starts in `root`, on loopback, with a token and with settings of its own."""

    settings = SETTINGS

    def __init__(self, root, *, args=(), env=None):
        self.root, self.token = Path(root), secrets.token_hex(16)
        self._args, self._env = args, env or {}

    def __enter__(self):
        self.private = Path(tempfile.mkdtemp(prefix="lab-"))
        for plugin, values in self.settings.items():
            self.set(plugin, values)
        folders = {
            "JUPYTER_CONFIG_DIR": "config",
            "JUPYTER_DATA_DIR": "data",
            "JUPYTER_RUNTIME_DIR": "runtime",
            "JUPYTERLAB_SETTINGS_DIR": "settings",
            "JUPYTERLAB_WORKSPACES_DIR": "workspaces",
            "IPYTHONDIR": "ipython",
        }
        env = {
            **os.environ,
            **{name: str(self.private / folder) for name, folder in folders.items()},
            "JUPYTER_TOKEN": self.token,
            "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", "")]),
            **self._env,
        }
        with (self.private / "log").open("w") as log:
            self._process = subprocess.Popen(
                self.command(), cwd=self.root, env=env, stdin=subprocess.DEVNULL, stdout=log, stderr=log
            )
        try:
            self.url = self._wait_for_address()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *error):
        children = []
        with suppress(psutil.NoSuchProcess):
            children = psutil.Process(self._process.pid).children(recursive=True)
        self._process.terminate()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(20)
        self._process.kill()
        self._process.wait()
        for child in children:
            with suppress(psutil.NoSuchProcess):
                child.kill()
        shutil.rmtree(self.private, ignore_errors=True)

    def command(self):
        return [
            *(sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", "--expose-app-in-browser"),
            "--ServerApp.ip=127.0.0.1",
            "--ServerApp.port=0",
            "--LabApp.extension_manager=readonly",
            "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
            "--LanguageServerManager.autodetect=False",
            *self._args,
        ]

    def set(self, plugin, values):
        path = self.private / "settings" / "@jupyterlab" / f"{plugin}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(values))

    def log(self):
        return (self.private / "log").read_text(errors="replace")

    def link(self, path="lab"):
        return f"{self.url}/{path}{'&' if '?' in path else '?'}token={self.token}"

    def _wait_for_address(self):
        deadline = time.monotonic() + PATIENCE
        while self._process.poll() is None and time.monotonic() < deadline:
            # The server writes this file once it is listening.
            for path in (self.private / "runtime").glob("jpserver-*.json"):
                with suppress(json.JSONDecodeError):
                    return json.loads(path.read_text())["url"].rstrip("/")
            time.sleep(0.1)
        raise RuntimeError(f"JupyterLab did not start:\n{self.log()}")


class Chromium:
    """A browser that notes in `strays` every request that would leave this machine."""

    def __init__(self, executable):
        self._executable, self.strays = executable, []

    def __enter__(self):
        with ExitStack() as stack:
            playwright = stack.enter_context(sync_playwright())
            browser = playwright.chromium.launch(
                executable_path=self._executable, args=FLAGS, timeout=PATIENCE * 1000
            )
            stack.callback(browser.close)
            # One context, so that JupyterLab's scripts are fetched and compiled once.
            self.context = browser.new_context(reduced_motion="reduce")
            self.context.set_default_timeout(PATIENCE * 1000)
            self.context.on("request", self._note)
            expect.set_options(timeout=PATIENCE * 1000 / 3)
            self._stack, self._loop = stack.pop_all(), asyncio.get_running_loop()
        return self

    def __exit__(self, *error):
        with self.in_use():
            self._stack.close()

    @contextmanager
    def in_use(self):
        """Playwright leaves its event loop marked as running, which would break `asyncio.run` in other tests."""
        asyncio._set_running_loop(self._loop)
        try:
            yield self
        finally:
            asyncio._set_running_loop(None)

    def new_page(self):
        page = self.context.new_page()
        page.on("websocket", self._note)
        return page

    def _note(self, request):
        if leaves_loopback(request.url):
            self.strays.append(request.url)


class Notebook:
    """A notebook that is open in JupyterLab. `page` is its Playwright page, `path` its file."""

    def __init__(self, page, path):
        self.page, self.path = page, path

    def command(self, name, **args):
        self.page.evaluate(
            "async ([id, args]) => { await jupyterapp.commands.execute(id, args) }", [name, args]
        )

    def cell(self, index):
        return self.page.locator(".jp-Notebook .jp-Cell").nth(index)

    def find(self, text):
        """The index of the first code cell that has this grade id, or else that starts with this text."""
        cells = json.loads(self.path.read_text(encoding="utf-8"))["cells"]
        code = [(index, cell) for index, cell in enumerate(cells) if cell["cell_type"] == "code"]
        named = [
            index for index, cell in code if cell["metadata"].get("nbgrader", {}).get("grade_id") == text
        ]
        return (named or [index for index, cell in code if "".join(cell["source"]).startswith(text)])[0]

    def widget(self, name, index=0):
        """The frame of the `index`th widget called `name`, once its views are drawn."""
        frame = self.page.locator(f".bj.bj-{name}").nth(index)
        frame.locator(".bj-page > *").nth(1).wait_for(state="attached")
        return frame

    def run_all(self):
        """Run from the top, stopping at the first error as JupyterLab does."""
        self.command("notebook:run-all-cells")

    def run_cell(self, index, source=None):
        """Run a cell, after replacing its text if `source` is given, and return it."""
        self.page.evaluate(
            f"""([index, source]) => {{
                const notebook = {PANEL}.content;
                notebook.deselectAll();
                notebook.activeCellIndex = index;
                if (source !== null) notebook.activeCell.model.sharedModel.setSource(source);
            }}""",
            [index, source],
        )
        self.command("notebook:run-cell")
        return self.cell(index)

    def errors(self):
        """The tracebacks and warnings on show."""
        return self.page.locator(
            '.jp-Notebook [data-mime-type="application/vnd.jupyter.stderr"]'
        ).all_inner_texts()

    def set_theme(self, theme):
        if self.page.locator("body").get_attribute("data-jp-theme-name") != THEMES[theme]:
            self.command("apputils:change-theme", theme=THEMES[theme])
        expect(self.page.locator("body")).to_have_attribute("data-jp-theme-name", THEMES[theme])
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")

    def set_width(self, width, height=1100):
        """Make the notebook's pane `width` pixels wide."""
        self.page.evaluate("() => { jupyterapp.shell.collapseLeft(); jupyterapp.shell.collapseRight() }")
        self.page.wait_for_function(f"innerWidth - {PANEL}.node.offsetWidth < 120")
        margin = self.page.evaluate(f"innerWidth - {PANEL}.node.offsetWidth")
        self.page.set_viewport_size({"width": width + margin, "height": height})
        self.page.wait_for_function(f"Math.abs({PANEL}.node.offsetWidth - {width}) <= 2")

    def overflow(self, frame):
        """How many pixels of a widget stick out of its frame or its cell, sideways."""
        return frame.evaluate(
            """frame => Math.max(...[frame, frame.closest(".jp-OutputArea-output")]
                .map(box => box.scrollWidth - box.clientWidth))"""
        )


class Lab:
    def __init__(self, server, chromium, *, lag=0):
        self.server, self.chromium, self.lag = server, chromium, lag

    @contextmanager
    def notebook(self, cells, *, run=True, theme="light", width=700):
        """Open a new notebook of these code cells, or a copy of the notebook at this path."""
        folder = Path(tempfile.mkdtemp(prefix="work-", dir=self.server.root))
        if isinstance(cells, str | Path):
            path = Path(shutil.copy(cells, folder))
        else:
            path = folder / "widgets.ipynb"
            kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
            code = [nbformat.v4.new_code_cell(cell) for cell in cells]
            nbformat.write(nbformat.v4.new_notebook(cells=code, metadata={"kernelspec": kernel}), path)
        with self.open(path, run=run, theme=theme, width=width) as notebook:
            yield notebook

    @contextmanager
    def open(self, path, *, run=True, theme="light", width=700):
        """Open a notebook that is already under the server's folder, and shut its kernel down afterwards."""
        name = Path(path).relative_to(self.server.root).as_posix()
        self.server.set("apputils-extension/themes", {"theme": THEMES[theme]})
        page = self.chromium.new_page()
        try:
            page.goto(self.server.link(f"lab/workspaces/{secrets.token_hex(4)}/tree/{quote(name)}"))
            page.wait_for_function(
                f"""name => window.jupyterapp && {PANEL}?.context?.path === name && {PANEL}.context.isReady
                    && {PANEL}.sessionContext.session?.kernel?.connectionStatus === "connected" """,
                arg=name,
                polling=100,
            )
            page.evaluate(f"async () => {{ await jupyterapp.restored; await {PANEL}.sessionContext.ready }}")
            page.evaluate(f"async () => {{ await {PANEL}.sessionContext.session.kernel.info }}")
            if self.lag:
                page.evaluate(HOLD_BACK, self.lag)
            notebook = Notebook(page, Path(path))
            notebook.set_theme(theme)
            notebook.set_width(width)
            if run:
                notebook.run_all()
            yield notebook
        finally:
            page.close()
            self._shut_down_kernel(name)

    def _shut_down_kernel(self, name):
        client, address = self.chromium.context.request, f"{self.server.url}/api/sessions"
        options = {"headers": {"Authorization": f"token {self.server.token}"}, "timeout": PATIENCE * 1000}
        for session in client.get(address, **options).json():
            if session["path"] == name:
                client.delete(f"{address}/{session['id']}", **options)


def find_chromium():
    named = os.environ.get("BLACKJACK_CHROMIUM")
    names = [named] if named else ["chromium", "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def open_lab():
    """A Lab for a script, such as one that takes screenshots."""
    with (
        tempfile.TemporaryDirectory() as root,
        LabServer(root) as server,
        Chromium(find_chromium()) as browser,
    ):
        yield Lab(server, browser)


# pytest makes a fixture afresh for each conftest.py that imports it, so what they share is kept here.
_running = {}


def _once(config, name, make):
    if name not in _running:
        stack = ExitStack()
        _running[name] = stack.enter_context(make())
        config.add_cleanup(stack.close)
        config.add_cleanup(lambda: _running.pop(name))
    return _running[name]


@pytest.fixture(scope="module")
def chromium(pytestconfig):
    executable = find_chromium()
    if not executable:
        pytest.skip("Chromium was not found: put it on PATH, or name it in BLACKJACK_CHROMIUM")
    with _once(pytestconfig, "chromium", lambda: Chromium(executable)).in_use() as browser:
        yield browser


@pytest.fixture(scope="module")
def lab(pytestconfig, tmp_path_factory, chromium):
    server = _once(pytestconfig, "server", lambda: LabServer(tmp_path_factory.mktemp("lab")))
    return Lab(server, chromium, lag=LAG)


@pytest.fixture(autouse=True)
def stays_on_loopback():
    yield
    if browser := _running.get("chromium"):
        strays, browser.strays = browser.strays, []
        assert not strays, f"The page asked for something beyond this machine: {strays}"
