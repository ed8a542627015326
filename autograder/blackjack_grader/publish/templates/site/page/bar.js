// The buttons above JupyterLab. None of them loses anything.

import { app, contents, isNotebook } from "./app.js";
import { fromTemplate, part, reporting, tell } from "./notices.js";
import { guarded } from "./saving.js";
import * as versions from "./versions.js";

const MOST_MEGABYTES = 50;
const chooser = part("file");

export async function showBar() {
  await app.restored;
  chooser.onchange = reporting(restoreNotebook);
  const restore = () => chooser.click();
  const actions = { lessons: toggleLessons, download: downloadNotebook, restore, earlier: showVersions };
  for (const [name, action] of Object.entries(actions)) {
    Object.assign(part(name), { onclick: reporting(action), disabled: false });
  }
}

async function toggleLessons() {
  if (!app.shell.leftCollapsed) return app.shell.collapseLeft();
  await app.commands.execute("filebrowser:go-to-path", { path: "/" });
}

async function saverInFront() {
  const context = app.shell.currentWidget?.context;
  if (!isNotebook(context)) throw new Error("Open the notebook that you want, then press the button again.");
  await context.ready;
  return guarded.get(context);
}

function download(path, notebook) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([JSON.stringify(notebook, null, 1)], { type: "application/x-ipynb+json" }));
  link.download = path.split("/").pop();
  link.click();
}

// What is on the screen, with what other tabs wrote. It must work even when saving does not.
async function downloadNotebook() {
  const saver = await saverInFront();
  await Promise.race([saver.sync(), new Promise((resolve) => setTimeout(resolve, 3000))]);
  download(saver.context.path, saver.context.model.toJSON());
}

async function showVersions() {
  const saver = await saverInFront();
  const { path } = saver.context;
  const earlier = await versions.list(path);
  if (!earlier.length) throw new Error("This notebook has no earlier version yet.");
  const dialog = part("versions");
  const rows = earlier.reverse().map(({ time, reason, notebook }) => {
    const row = fromTemplate("version");
    const when = new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "medium" });
    row.querySelector("time").textContent = when;
    row.querySelector("span").textContent = reason && `(${reason})`;
    const [save, back] = row.querySelectorAll("button");
    save.onclick = () => download(path, notebook);
    back.onclick = reporting(async () => {
      dialog.close();
      await goBack(saver, notebook);
      tell(`The notebook is as it was on ${when}.`);
    });
    return row;
  });
  dialog.querySelector("h2 span").textContent = path.split("/").pop();
  dialog.querySelector("ul").replaceChildren(...rows);
  dialog.showModal();
}

function goBack(saver, notebook) {
  return saver.inTurn(async () => {
    const now = saver.context.model.toJSON();
    await versions.keep(saver.context.path, now, "before going back");
    saver.take(now, notebook);
    await saver.store();
  });
}

async function readNotebook(file) {
  if (file.size > MOST_MEGABYTES * 1e6) throw new Error(`That file is over ${MOST_MEGABYTES} MB. Choose a notebook.`);
  const notebook = await new Response(file).json().catch(() => null);
  if (!Array.isArray(notebook?.cells)) throw new Error("That file is not a notebook. Choose one that ends in .ipynb.");
  return notebook;
}

// Beside the lesson of the same name, if there is one, so that it finds the lesson's other files.
async function freePath(filename) {
  const stem = filename.replace(/(\.(ipynb|json|txt))+$/i, "").replace(/( ?\(\d+\)|-restored(-\d+)?)+$/, "");
  const list = async (folder) => (await contents.get(folder, { content: true })).content;
  const top = await list("");
  const folders = await Promise.all(top.filter((item) => item.type === "directory").map((item) => list(item.path)));
  const paths = [top, ...folders].flat().map((item) => item.path);
  const lesson = paths.find((path) => path.endsWith(`/${stem}.ipynb`));
  const base = lesson ? lesson.slice(0, -".ipynb".length) : stem.replace(/[:\\%#?]/g, "-");
  for (let copy = 1; ; copy++) {
    const path = `${base}-restored${copy > 1 ? `-${copy}` : ""}.ipynb`;
    if (!paths.includes(path)) return path;
  }
}

async function restoreNotebook() {
  const [file] = chooser.files;
  if (!file) return;
  chooser.value = "";
  const content = await readNotebook(file);
  const path = await freePath(file.name);
  await contents.save(path, { type: "notebook", format: "json", content });
  await app.commands.execute("filebrowser:open-path", { path });
  tell(`Restored as ${path}. Go on working in this copy.`);
}
