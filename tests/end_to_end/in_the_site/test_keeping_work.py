"""Two tabs, earlier versions and a small screen."""

import copy
import json
import random

import pytest
from playwright.sync_api import expect

from support.lab import PANEL, button
from support.lite import SiteNotebook, browser_with

pytestmark = pytest.mark.site

LESSON = "01-advisor/advisor.ipynb"
TAKE_CHANGES = f"""async cases => {{
    const {{ takeChanges }} = await import(`../${{course.scripts}}/changes.js`);
    return cases.map(([base, ours, theirs]) => {{
        const open = {PANEL}.context.model.sharedModel.constructor.create({{ data: ours }});
        takeChanges(open, base, theirs);
        return open.toJSON();
    }});
}}"""


@pytest.fixture(scope="module")
def first(publish, tmp_path_factory):
    with browser_with(tmp_path_factory.mktemp("profile"), kernels=False) as page:
        page.goto(publish("00", "01"))
        yield SiteNotebook.open(page, LESSON)


def another_tab(notebook):
    page = notebook.page.context.new_page()
    page.goto(notebook.page.url)
    return SiteNotebook.open(page, LESSON)


def answer(notebook, grade_id, text):
    notebook.page.bring_to_front()
    notebook.type_into(notebook.index_of(grade_id), text)


def test_two_tabs_lose_no_answer(first):
    answer(first, "card_value", "# I chose")
    second = another_tab(first)
    answer(second, "advise", "# from the second tab")
    second.wait_until_saved()
    second.page.close()
    first.page.keyboard.type(" the edges of each range")
    assert b"# from the second tab" in first.download()[1]
    assert first.source_of("card_value") == "# I chose the edges of each range"
    expect(first.page.locator(".jp-Dialog")).to_have_count(0)

    # The tab is closed before it has saved, and the first has written in the same cell.
    second = another_tab(first)
    second.page.evaluate("() => { navigator.locks.request = () => new Promise(() => {}) }")
    answer(second, "advise", "# never saved")
    answer(first, "advise", "# from the first tab")
    second.page.close()
    expect(first.page.get_by_text("Two tabs changed one cell")).to_be_visible()
    button(first.page, "Close").click()
    first.wait_until_saved()
    first.page.reload()
    cells = SiteNotebook.open(first.page, LESSON).content()["cells"][first.index_of("advise") :]
    assert cells[0]["source"] == "# from the first tab" and cells[1]["source"].endswith("# never saved")


def edited(notebook, rng, who):
    cells = (notebook := copy.deepcopy(notebook))["cells"]
    for number in range(rng.randrange(1, 6)):
        index, words = rng.randrange(len(cells)), f"<{who} {number}>"
        match rng.choice(["type", "type", "add", "delete", "move", "convert"]):
            case "type":
                cells[index]["source"] += words
            case "add":
                cells.insert(index, {"id": f"{who}{number}", "cell_type": "raw", "source": words})
            case "delete":
                del cells[index]
            case "move":
                cells.insert(rng.randrange(len(cells)), cells.pop(index))
            case "convert":
                cells[index]["cell_type"] = "markdown"
    return notebook


def outline(notebook):
    return [(cell["id"], cell["cell_type"], cell["source"]) for cell in notebook["cells"]]


def test_after_any_edits_in_two_tabs_all_that_was_typed_is_there(first):
    rng = random.Random(21)
    base = {"cells": [{"id": f"c{n}", "cell_type": "code", "source": f"[{n}]"} for n in range(6)]}
    both = [(base, edited(base, rng, "ours"), edited(base, rng, "theirs")) for _ in range(200)]
    for (_, ours, theirs), result in zip(both, first.page.evaluate(TAKE_CHANGES, both), strict=True):
        typed = [cell["source"] for cell in ours["cells"] + theirs["cells"] if "<" in cell["source"]]
        assert [text for text in typed if text not in json.dumps(result)] == []
        assert len({cell["id"] for cell in result["cells"]}) == len(result["cells"])
    one = [(base, base, theirs) for *_, theirs in both]
    assert list(map(outline, first.page.evaluate(TAKE_CHANGES, one))) == [outline(each[2]) for each in one]


def test_a_text_file_that_changed_elsewhere_is_kept_too(first):
    write = "text => jupyterapp.serviceManager.contents.save('a.txt', {format: 'text', content: text})"
    read = "async path => (await jupyterapp.serviceManager.contents.get(path, {content: true})).content"
    first.page.evaluate(write, "old")
    first.command("docmanager:open", path="a.txt")
    expect(first.page.locator(".jp-FileEditor")).to_contain_text("old")
    first.page.evaluate(
        f"""async () => {{
            await navigator.locks.request(new URL("../a.txt", location).href, async () => {{
                {PANEL}.context.model.fromString("ours");
                await ({write})("theirs");
            }});
            await {PANEL}.context.save();
        }}"""
    )
    assert [first.page.evaluate(read, path) for path in ("a.txt", "a (copy).txt")] == ["ours", "theirs"]
    button(first.page, "Close").click()
    first.command("docmanager:open", path=LESSON)


def test_a_student_goes_back_to_an_answer_and_forward_again(first):
    page, long = first.page, "# an answer that took a whole evening to write"
    for text in (long, "# oops"):
        answer(first, "advise", text)
        first.command("docmanager:save")
    for reason, text in (("before a deletion", long), ("before going back", "# oops")):
        button(page, "Earlier versions").click()
        button(page.get_by_role("listitem").filter(has_text=reason).first, "Go back").click()
        expect(page.get_by_text("The notebook is as it was")).to_be_visible()
        assert first.source_of("advise") == text
        button(page, "Close").click()


def test_a_busy_hour_does_not_push_out_last_week(first):
    days = first.page.evaluate(
        """async () => {
            const versions = await import(`../${course.scripts}/versions.js`), now = Date.now;
            for (const day of [1, 2, 4, 7]) for (let minute = 0; minute < 60; minute += 2) {
                Date.now = () => (day * 1440 + minute) * 60000;
                const reason = day === 2 && minute === 30 ? versions.BEFORE_UPDATE : "";
                await versions.keep("busy.ipynb", { cells: [{ source: `${day} ${minute}` }] }, reason);
            }
            Date.now = now;
            return (await versions.list("busy.ipynb")).map((version) => version.notebook.cells[0].source);
        }"""
    )
    assert len(days) == 10 and {"1 0", "2 30", "7 54", "7 56", "7 58"} <= set(days)
    assert any(each.startswith("4") for each in days)


def test_on_a_tablet_the_notebook_has_the_whole_width(first):
    page = first.page
    page.set_viewport_size({"width": 768, "height": 1024})
    page.add_init_script("navigator.storage.persist = async () => (window.askedToPersist = true)")
    page.reload()
    page.wait_for_function(f"window.askedToPersist && {PANEL}.node.offsetWidth > 680")
    button(page, "Lessons").click()
    page.locator(".jp-DirListing-item", has_text="00-start").dblclick()
    page.locator(".jp-DirListing-item", has_text="start.ipynb").dblclick()
    SiteNotebook(page, "00-start/start.ipynb")
    expect(page.locator(".jp-DirListing")).to_be_hidden()
