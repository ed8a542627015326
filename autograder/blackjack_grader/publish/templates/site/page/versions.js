// Earlier versions of each notebook, oldest first, in a store of their own.
// JupyterLite's checkpoints will not do: five presses of Ctrl+S push them all out, and so does deleting the file.

import { root, storage } from "./app.js";
import { byId, same, textOf, written } from "./changes.js";

const MOST = 10;
const NEWEST_KEPT = 3;
const MILLISECONDS_APART = 5 * 60_000;
const LARGE_DELETION = 20; // characters
export const BEFORE_UPDATE = "before the lesson was updated";

const store = storage.createInstance({ name: `Course versions - ${root.pathname}`, storeName: "versions" });

// When this tab last kept one of each. Saving is too frequent to ask the store.
const keptAt = new Map();

export const list = async (path) => (await store.getItem(path)) ?? [];

export async function keep(path, notebook, reason = "") {
  keptAt.set(path, Date.now());
  const versions = await list(path);
  const last = versions.at(-1);
  if (last && same(last.notebook.cells.map(written), notebook.cells.map(written))) {
    if (!reason) return;
    if (!last.reason) versions.pop();
  }
  versions.push({ time: Date.now(), reason, notebook });
  if (versions.length > MOST) versions.splice(leastNeeded(versions), 1);
  await store.setItem(path, versions);
}

export async function keepIfDue(path, earlier, now) {
  const cells = byId(now);
  const lost = (cell) => textOf(cell).length - textOf(cells.get(cell.id) ?? { source: "" }).length;
  if (earlier.cells.some((cell) => lost(cell) >= LARGE_DELETION)) return keep(path, earlier, "before a deletion");
  if (Date.now() - (keptAt.get(path) ?? 0) > MILLISECONDS_APART) await keep(path, earlier);
}

export async function move(from, to) {
  const both = [...(await list(to)), ...(await list(from))];
  await store.setItem(to, both.sort((a, b) => a.time - b.time).slice(-MOST));
  await store.removeItem(from);
}

// The one that leaves the smallest gap for its age, so that a busy hour does not push out last week.
function leastNeeded(versions) {
  const update = versions.findLastIndex((version) => version.reason === BEFORE_UPDATE);
  const gaps = versions.slice(0, -NEWEST_KEPT).map((_, index) => {
    if (index === 0 || index === update) return Infinity;
    const [before, after] = [versions[index - 1].time, versions[index + 1].time];
    return (after - before) / (Date.now() - before + 1);
  });
  return gaps.indexOf(Math.min(...gaps));
}
