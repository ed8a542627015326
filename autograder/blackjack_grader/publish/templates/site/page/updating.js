// Brings a newly published edition of a lesson into the student's notebook. The merge itself is the course's, in Python.

import { course, root } from "./app.js";
import { same } from "./changes.js";
import { tell } from "./notices.js";
import { syncAll } from "./saving.js";
import * as versions from "./versions.js";

const fetchJson = async (path) => (await fetch(new URL(path, root))).json();

// A page that has stayed open has the old list of lessons, and the old checks.
export async function siteIsCurrent() {
  if (same(await fetchJson("course.json").catch(() => course), course)) return true;
  tell("The course has been updated. Reload the page to get what is new. Your work stays.", "Reload", async () => {
    await syncAll();
    location.reload();
  });
  return false;
}

export async function update(saver) {
  await saver.context.ready;
  const name = saver.context.path.split("/").pop();
  try {
    const news = await merge(saver);
    if (news) tell(`${name}: ${news} The notebook as it was is under Earlier versions.`);
  } catch (error) {
    tell(`${name} could not be brought up to date: ${error.message}. Your work is still here.`);
  }
}

async function merge(saver) {
  const { model, path } = saver.context;
  const lesson = path.replace(/-restored(-\d+)?\.ipynb$/, ".ipynb");
  if (!course.notebooks.includes(lesson) || !(await siteIsCurrent())) return;
  const published = await fetchJson(`files/${lesson.split("/").map(encodeURIComponent).join("/")}`);
  const edition = ({ metadata }) => metadata.blackjack_edition?.fingerprints;
  if (edition(model) === edition(published)) return;

  const python = new Worker(new URL("merge-worker.js", import.meta.url), { type: "module" });
  try {
    // Python takes seconds to start, and saving must go on meanwhile.
    await ask(python, { pyodide: new URL(course.pyodide, root).href, wheel: new URL(course.wheel, root).href });
    return await saver.inTurn(async () => {
      const mine = model.toJSON();
      const { notebook, news } = JSON.parse(await ask(python, [JSON.stringify(mine), JSON.stringify(published)]));
      if (!same(mine.cells, notebook.cells)) await versions.keep(saver.context.path, mine, versions.BEFORE_UPDATE);
      saver.take(mine, notebook);
      await saver.store();
      return news;
    });
  } finally {
    python.terminate();
  }
}

function ask(worker, request) {
  return new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => (data.error ? reject(new Error(data.error)) : resolve(data.result));
    worker.onerror = () => reject(new Error("Python did not start"));
    worker.postMessage(request);
  });
}
