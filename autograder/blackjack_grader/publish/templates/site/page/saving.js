// Saves without losing what another tab wrote. Tabs take turns, and each first takes in what the others stored.
// So JupyterLab never has to ask whether to overwrite.

import { contents, isNotebook, root, storage } from "./app.js";
import { takeChanges } from "./changes.js";
import { tell } from "./notices.js";
import * as versions from "./versions.js";

const SAVE_AFTER_MILLISECONDS = 1000;
const otherTabs = new BroadcastChannel(`Saved at ${root}`);

// The saver of each open document, by its context.
export const guarded = new Map();

export function guard(context) {
  const saver = new (isNotebook(context) ? NotebookSaver : Saver)(context);
  guarded.set(context, saver);
  context.disposed.connect(() => guarded.delete(context));
  return saver;
}

class Saver {
  constructor(context) {
    this.context = context;
    this.plainSave = context.save.bind(context);
    this.plainRevert = context.revert.bind(context);
    this.queue = context.ready.then(() => this.loaded());
    const download = context.download.bind(context);
    context.lastModifiedCheckMargin = Infinity;
    context.save = () => this.inTurn(() => this.store());
    context.revert = () => this.inTurn(() => this.revert());
    context.download = () => this.sync().then(download);
    // JupyterLab's autosave waits ten times as long as its last save took.
    context.model.contentChanged.connect(() => {
      this.timer ??= setTimeout(() => {
        this.timer = null;
        this.sync();
      }, SAVE_AFTER_MILLISECONDS);
    });
    this.sync();
  }

  // Runs `work` when this document is up to date, and no tab is saving it.
  inTurn(work) {
    const turn = async () => {
      if (this.context.isDisposed) return;
      await this.catchUp();
      return work();
    };
    // A page that is not served by HTTPS has no locks.
    const locked = () => navigator.locks?.request(`${root}${this.context.path}`, turn) ?? turn();
    const result = this.queue.then(locked);
    this.queue = result.catch(() => {});
    return result;
  }

  // JupyterLab itself reports a save that fails.
  sync() {
    return this.inTurn(() => this.context.model.dirty && this.store()).catch(console.error);
  }

  snapshot() {
    return this.context.model.toString();
  }

  // `base` is the document as this tab last read or stored it, and `stamp` is the time of that file.
  loaded(base = this.snapshot()) {
    this.base = base;
    this.stamp = this.context.contentsModel.last_modified;
  }

  async revert() {
    await this.plainRevert();
    this.loaded();
  }

  async store() {
    const now = this.snapshot();
    await this.plainSave();
    this.loaded(now);
    otherTabs.postMessage(this.context.path);
  }

  async catchUp() {
    const stored = await storage.getItem(this.context.path);
    if (!stored || stored.last_modified === this.stamp) return;
    await this.takeIn(stored);
    this.stamp = stored.last_modified;
  }

  async takeIn({ path }) {
    if (this.snapshot() === this.base) return this.revert();
    const copy = await contents.copy(path, path.split("/").slice(0, -1).join("/"));
    tell(`${path} was changed somewhere else too. That version is kept as ${copy.name}.`);
  }
}

class NotebookSaver extends Saver {
  constructor(context) {
    super(context);
    let path = context.path;
    context.pathChanged.connect(() => versions.move(path, (path = context.path)));
    // It may be closing because it was deleted.
    context.disposed.connect(() => this.base && versions.keep(path, this.base));
  }

  snapshot() {
    const open = this.context.model.sharedModel;
    if (open.nbformat_minor < 5) open.nbformat_minor = 5; // Older formats are stored without the cells' ids.
    return this.context.model.toJSON();
  }

  async revert() {
    await versions.keep(this.context.path, this.snapshot());
    await super.revert();
  }

  async store() {
    const earlier = this.base;
    await super.store();
    // After the save, so that a full disk refuses the version and not the work.
    await versions.keepIfDue(this.context.path, earlier, this.base).catch(console.error);
  }

  take(base, copy) {
    if (takeChanges(this.context.model.sharedModel, base, copy)) {
      tell(`Two tabs changed one cell of ${this.context.path}. The other tab's text is kept in a cell below it.`);
    }
  }

  async takeIn({ path, format, content }) {
    if (format !== "json") ({ content } = await contents.get(path, { content: true, format: "json" }));
    // A file that was uploaded over this one may have no ids.
    const copy = { ...content, cells: content.cells.map((cell, index) => ({ id: `cell-${index}`, ...cell })) };
    const earlier = this.base;
    this.take(earlier, (this.base = copy));
    await versions.keepIfDue(path, earlier, copy).catch(console.error);
  }

  get unsavedKey() {
    return `Unsaved at ${root}${this.context.path} in `;
  }

  // A tab that is closing cannot wait for a save. Only localStorage is written at once, and it is small.
  leaveUnsaved() {
    if (!this.base || !this.context.model.dirty) return;
    const brief = ({ cells }) => ({ cells: cells.map(({ outputs, execution_count, ...cell }) => cell) });
    const change = [this.base, this.snapshot()].map(brief);
    localStorage.setItem(this.unsavedKey + Date.now(), JSON.stringify(change));
  }

  async catchUp() {
    await super.catchUp();
    for (const key of Object.keys(localStorage).filter((key) => key.startsWith(this.unsavedKey)).sort()) {
      this.take(...JSON.parse(localStorage.getItem(key)));
      await this.store();
      localStorage.removeItem(key);
    }
  }
}

export const syncAll = () => Promise.all([...guarded.values()].map((saver) => saver.sync()));

otherTabs.onmessage = syncAll;
for (const event of ["focus", "blur", "storage", "visibilitychange"]) addEventListener(event, syncAll);
addEventListener("pagehide", () => guarded.forEach((saver) => saver.leaveUnsaved?.()));
