// What the course adds to JupyterLite's page.

import { app, isNotebook } from "./app.js";
import { showBar } from "./bar.js";
import { guard, guarded } from "./saving.js";
import "./stopping.js";
import { siteIsCurrent, update } from "./updating.js";

// On a tablet the file list would take a third of the width.
function makeRoom() {
  if (matchMedia("(max-width: 1100px)").matches && app.shell.currentWidget?.context) app.shell.collapseLeft();
}

function adoptDocuments() {
  for (const { context } of app.shell.widgets("main")) {
    if (!context || guarded.has(context)) continue;
    const saver = guard(context);
    if (isNotebook(context)) update(saver);
  }
}

app.shell.currentChanged.connect(adoptDocuments);
app.shell.layoutModified.connect(adoptDocuments);
adoptDocuments();
await showBar();
app.shell.currentChanged.connect(makeRoom);
makeRoom();
document.addEventListener("visibilitychange", () => document.hidden || siteIsCurrent());
// Asks the browser not to clear our storage when its disk is short of room.
navigator.storage?.persist?.();
