// Shows the HTML that a View draws, and sends button presses back to it.

// Make `node` like `wanted`, keeping every element that can stay. A changed data-key asks for a new one.
function patch(node, wanted) {
  const fresh = [...wanted.childNodes];
  fresh.forEach((next, index) => {
    const old = node.childNodes[index];
    if (!old) node.append(next);
    else if (old.nodeName !== next.nodeName || old.dataset?.key !== next.dataset?.key) old.replaceWith(next);
    else if (old.nodeType !== Node.ELEMENT_NODE) {
      if (old.data !== next.data) old.data = next.data;
    } else if (!old.isEqualNode(next)) {
      for (const name of old.getAttributeNames()) if (!next.hasAttribute(name)) old.removeAttribute(name);
      for (const { name, value } of next.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
      patch(old, next);
    }
  });
  while (node.childNodes.length > fresh.length) node.lastChild.remove();
}

const buttonsIn = (node) => [...node.querySelectorAll("[data-action]")];

// The buttons of a [data-arrows] group are one stop for Tab, and the arrow keys move among them.
function setTabStop(group) {
  const buttons = buttonsIn(group);
  const stop = [document.activeElement, group.tabStop, buttons[0]].find((button) => buttons.includes(button));
  group.tabStop = stop;
  for (const button of buttons) button.tabIndex = button === stop ? 0 : -1;
}

function moveByArrow(event) {
  const group = event.target.closest("[data-arrows]");
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (!group || !step) return;
  let buttons = buttonsIn(group);
  const cell = event.target.closest("td, th");
  if (cell && ["ArrowUp", "ArrowDown"].includes(event.key)) {
    buttons = buttons.filter((button) => button.closest("td, th")?.cellIndex === cell.cellIndex);
  }
  buttons[buttons.indexOf(event.target) + step]?.focus();
  event.preventDefault();
}

function redraw(area, html) {
  const focused = area.contains(document.activeElement) && document.activeElement;
  const { action, value } = focused ? focused.dataset : {};
  const wanted = document.createElement("template");
  wanted.innerHTML = html;
  patch(area, wanted.content);
  if (action) {
    const buttons = buttonsIn(area);
    const same = buttons.find((button) => button.dataset.action === action && button.dataset.value === value);
    const usable = buttons.find((button) => button.getAttribute("aria-disabled") !== "true");
    (same ?? (focused.isConnected ? focused : usable))?.focus({ preventScroll: true });
  }
  area.querySelectorAll("[data-arrows]").forEach(setTabStop);
}

// These also serve the ipywidgets controls in a frame, so they listen on the page, once.
function serveFrames() {
  if (document.body.dataset.bjServed) return;
  document.body.dataset.bjServed = "true";
  // JupyterLab would take a bare key as a command: arrows leave the cell, and D, D deletes it.
  document.body.addEventListener("keydown", (event) => {
    if (!event.target.closest?.(".bj")) return;
    const runsCell = event.key === "Enter" && event.shiftKey;
    if (!(runsCell || event.ctrlKey || event.metaKey || event.altKey || event.key === "Escape")) event.stopPropagation();
  });
  // An ipywidgets slider does not tell a screen reader its name.
  document.body.addEventListener("focusin", ({ target }) => {
    if (!target.matches?.(".bj .noUi-handle")) return;
    target.setAttribute("aria-label", target.closest(".widget-slider").querySelector("label").textContent);
  });
}

function render({ model, el }) {
  serveFrames();
  el.classList.add("bj-view");
  el.appendChild(document.createElement("style")).textContent = model.get("stylesheet");
  for (const [trait, className] of [["html", "bj-page"], ["notice", "bj-stack"], ["progress", "bj-working"]]) {
    const area = el.appendChild(document.createElement("div"));
    area.className = className;
    const update = () => redraw(area, model.get(trait));
    model.on(`change:${trait}`, update);
    update();
  }
  el.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-action]");
    // The kernel decides whether it is enabled: the page may be a press behind.
    if (button) model.send({ action: button.dataset.action, value: button.dataset.value });
  });
  el.addEventListener("keydown", moveByArrow);
  el.addEventListener("focusin", ({ target }) => {
    const group = target.closest("[data-arrows]");
    if (group) setTabStop(group);
  });
}

export default { render };
