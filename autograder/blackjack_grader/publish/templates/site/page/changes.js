// Makes in an open notebook the changes that were made to a copy of it, matching cells by their ids.
// It edits in place, so that the student keeps their position, their cursor and what they have just typed.

const CLASH = "This cell keeps what another tab had in the cell above. Take what you need, then delete this cell.";

const sorted = (_, value) =>
  value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;
export const same = (a, b) => JSON.stringify(a, sorted) === JSON.stringify(b, sorted);

export const textOf = (cell) => [cell.source].flat().join("");
export const written = (cell) => cell && JSON.stringify([cell.cell_type, textOf(cell), cell.attachments ?? {}]);
export const byId = (notebook) => new Map(notebook.cells.map((cell) => [cell.id, cell]));

// `open` is JupyterLab's shared model. `copy` began as `base`. Returns whether both had rewritten one cell.
export function takeChanges(open, base, copy) {
  const before = byId(base);
  const after = byId(copy);
  const indexOf = (id) => open.cells.findIndex((cell) => cell.id === id);
  const order = ({ cells }) =>
    cells.map((cell) => cell.id).filter((id) => before.has(id) && after.has(id) && indexOf(id) >= 0);
  const followOrder = same(order(open), order(base));
  let clashed = false;
  let place = 0;

  for (const cell of copy.cells) {
    const old = before.get(cell.id);
    const rewritten = written(cell) !== written(old);
    let index = indexOf(cell.id);
    if (index < 0) {
      if (rewritten) open.insertCell(place++, cell);
      continue;
    }
    if (followOrder && index < place) open.moveCell(index, (index = place - 1));
    place = index + 1;
    const ours = open.cells[index];
    if (!rewritten || written(ours) === written(cell)) {
      takeDetails(ours, old ?? ours.toJSON(), cell);
    } else if (written(ours) !== written(old)) {
      clashed = true;
      const source = `${CLASH}\n\n${textOf(cell)}`;
      open.insertCell(place++, { cell_type: "raw", source, attachments: cell.attachments });
    } else if (ours.cell_type === cell.cell_type) {
      Object.assign(ours, { source: textOf(cell) }, ours.cell_type !== "code" && { attachments: cell.attachments });
      takeDetails(ours, old, cell);
    } else {
      open.deleteCell(index);
      open.insertCell(index, cell);
    }
  }
  for (const [id, old] of before) {
    if (!after.has(id) && written(open.cells[indexOf(id)]) === written(old)) open.deleteCell(indexOf(id));
  }
  takeMetadata(open, base, copy);
  return clashed;
}

function takeDetails(ours, old, cell) {
  takeMetadata(ours, old, cell);
  if (ours.cell_type !== "code" || cell.cell_type !== "code" || ours.executionState === "running") return;
  for (const key of ["outputs", "execution_count"]) {
    if (!same(old[key], cell[key]) && !same(ours[key], cell[key])) ours[key] = cell[key];
  }
}

function takeMetadata(ours, { metadata: before = {} }, { metadata: after = {} }) {
  for (const key of Object.keys({ ...before, ...after })) {
    if (!(key in after)) ours.deleteMetadata(key);
    else if (!same(before[key], after[key])) ours.setMetadata(key, after[key]);
  }
}
