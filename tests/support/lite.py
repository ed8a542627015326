"""Serves a built site on loopback, under a sub-path, and drives it in Chromium."""

import threading
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from playwright.sync_api import expect, sync_playwright

from blackjack_grader.model.course import Course
from blackjack_grader.publish.site.building import write_site
from support.lab import FLAGS, PANEL, PATIENCE, Notebook, button, find_chromium, leaves_loopback
from support.paths import ROOT

SUB_PATH = "classes/spring"
# Each kernel takes ten seconds of processor time to start.
NO_KERNELS = """window.Worker = class extends Worker {
    constructor(url, options) { super(String(url).includes("comlink") ? "data:text/javascript," : url, options) }
}"""


class _Files(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def copyfile(self, source, output):
        data = source.read()
        self.server.sent.append(len(data))
        with suppress(ConnectionError):  # The page was closed.
            output.write(data)


@contextmanager
def serving(folder, sent=None):
    """Plain files with no special headers, as on GitHub Pages. Gives the address of `folder / SUB_PATH`.

    The size of each file that goes out is added to the list `sent`.
    """
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Files, directory=folder)) as server:
        server.sent = [] if sent is None else sent
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/{SUB_PATH}/"
        finally:
            server.shutdown()


@contextmanager
def browser_with(profile, *, kernels=True):
    """A page in a browser that keeps its storage in this folder, and can find no other host."""
    strays = []
    with sync_playwright() as playwright:
        context = playwright.chromium.launch_persistent_context(
            profile,
            executable_path=find_chromium(),
            args=FLAGS,
            reduced_motion="reduce",
            viewport={"width": 1280, "height": 800},
        )
        if not kernels:
            context.add_init_script(NO_KERNELS)
        context.set_default_timeout(PATIENCE * 1000)
        expect.set_options(timeout=PATIENCE * 1000 / 3)
        context.on("request", lambda request: leaves_loopback(request.url) and strays.append(request.url))
        try:
            yield context.pages[0]
        except Exception:
            context.pages[0].screenshot(path=Path(profile, "failure.png"))
            raise
        finally:
            context.close()
    assert strays == []


class SiteNotebook(Notebook):
    """The notebook in front, once it is at `path` and has a kernel."""

    def __init__(self, page, path):
        super().__init__(page, path)
        page.wait_for_function(
            f"""path => window.jupyterapp && {PANEL}?.context?.path === path && {PANEL}.context.isReady
                && {PANEL}.sessionContext.session?.kernel""",
            arg=path,
            polling=50,
        )

    @classmethod
    def open(cls, page, path):
        page.locator("#course-download:enabled").wait_for()
        page.locator(".jp-NotebookPanel:visible .jp-Cell").first.wait_for(state="attached")
        Notebook(page, path).command("docmanager:open", path=path)
        return cls(page, path)

    def command(self, name, **args):
        """A kernel that fails to start never answers, so this gives up in the end."""
        self.page.evaluate(
            """([id, args, patience]) => Promise.race([
                jupyterapp.commands.execute(id, args).then(() => null),
                new Promise((_, fail) => setTimeout(() => fail(new Error(`${id} never ended`)), patience)),
            ])""",
            [name, args, 3 * PATIENCE * 1000],
        )

    def content(self):
        return self.page.evaluate(f"{PANEL}.context.model.toJSON()")

    def replace_cells(self, notebook):
        self.page.evaluate(
            f"""cells => {{
                const model = {PANEL}.context.model.sharedModel;
                model.deleteCellRange(0, model.cells.length);
                model.insertCells(0, cells);
            }}""",
            notebook["cells"],
        )

    def index_of(self, grade_id):
        cells = self.content()["cells"]
        return [cell["metadata"].get("nbgrader", {}).get("grade_id") for cell in cells].index(grade_id)

    def index_with(self, words):
        """The first code cell that holds these words."""
        cells = enumerate(self.content()["cells"])
        return next(index for index, cell in cells if cell["cell_type"] == "code" and words in cell["source"])

    def show(self, index):
        """Only the cells in sight are drawn, so this scrolls to one and returns it."""
        self.page.evaluate(
            f"""index => {{
                {PANEL}.content.activeCellIndex = index;
                {PANEL}.content.scrollToItem(index, "start").catch(() => null);
            }}""",
            index,
        )
        return self.cell(index)

    def cell(self, index):
        return self.page.locator(f'.jp-NotebookPanel:visible .jp-Cell[data-windowed-list-index="{index}"]')

    def run_cell(self, index, source=None):
        self.show(index)
        return super().run_cell(index, source)

    def type_into(self, index, text):
        self.show(index).locator(".cm-content").click()
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(text)

    def source_of(self, grade_id):
        return self.content()["cells"][self.index_of(grade_id)]["source"]

    def download(self):
        """The name and the content of the file that the bar's button gives."""
        with self.page.expect_download() as coming:
            button(self.page, "Download notebook").click()
        return coming.value.suggested_filename, coming.value.path().read_bytes()

    def wait_until_saved(self):
        self.page.wait_for_function(f"!{PANEL}.context.model.dirty")


@contextmanager
def scratch_notebook(cells):
    """For a script: a notebook of these code cells, already run, in a newly built site."""
    from support.local_pyodide import local_pyodide

    course = Course.open(ROOT)
    with TemporaryDirectory() as folder, serving(folder) as address:
        write_site(course, [course.lesson("00")], Path(folder, SUB_PATH), local_pyodide())
        with browser_with(Path(folder, "profile")) as page:
            page.goto(address)
            notebook = SiteNotebook(page, "00-start/start.ipynb")
            notebook.replace_cells({"cells": list(map(nbformat.v4.new_code_cell, cells))})
            notebook.run_all()
            yield notebook
