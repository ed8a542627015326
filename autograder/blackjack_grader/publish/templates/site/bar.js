// Keeps a student's work: safe saving, and the two buttons above JupyterLab. Neither overwrites a notebook.

const MOST_MEGABYTES = 50;
const [download, restore, chooser] = ["download", "restore", "file"].map((name) =>
  document.getElementById(`course-${name}`),
);

while (!window.jupyterapp) await new Promise((resolve) => setTimeout(resolve, 100));
const app = window.jupyterapp;
const contents = app.serviceManager.contents;

// On a slow computer a save can begin before the last has ended. JupyterLab would then take its own save for
// someone else's, and offer to "revert" the student's work.
const guarded = new WeakSet();
function saveOneAtATime() {
  for (const { context } of app.shell.widgets("main")) {
    if (!context || guarded.has(context)) continue;
    guarded.add(context);
    const save = context.save.bind(context);
    let saving = null;
    context.save = () => saving?.then(() => context.save()) ?? (saving = save().finally(() => (saving = null)));
  }
}
app.shell.currentChanged.connect(saveOneAtATime);
saveOneAtATime();
await app.restored;

function tell(message, type) {
  app.commands.execute("apputils:notify", { message, type, options: { autoClose: 10000 } });
}

// JupyterLab's own Download gives the last saved version, which may lack the last thing typed.
async function downloadNotebook() {
  const context = app.shell.currentWidget?.context;
  if (!context?.path.endsWith(".ipynb")) throw new Error("Open the notebook that you want, then press Download.");
  await context.ready;
  const text = JSON.stringify(context.model.toJSON(), null, 1);
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/x-ipynb+json" }));
  link.download = context.path.split("/").pop();
  link.click();
  // Asks the browser not to clear our storage when its disk is short of room.
  navigator.storage?.persist?.();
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
  tell(`Restored as ${path}. Go on working in this copy.`, "success");
}

const reporting = (action) => () => action().catch((error) => tell(error.message, "error"));
download.onclick = reporting(downloadNotebook);
restore.onclick = () => chooser.click();
chooser.onchange = reporting(restoreNotebook);
download.disabled = restore.disabled = false;
