// Shows the HTML that a View draws, and sends button presses and shortcut keys back to it.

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
const isEnabled = (button) => button.getAttribute("aria-disabled") !== "true";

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

const frameOf = (node) => node.closest?.(".bj");

// Unless something in the frame has the focus, the frame takes it. Keys would otherwise be JupyterLab's commands.
function takeKeyboard(frame) {
  if (!frame || frame.contains(document.activeElement)) return;
  frame.tabIndex = -1;
  frame.focus({ preventScroll: true });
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
    // A button that is now disabled hands the focus to the first one beside it that is not.
    // Not so one that repeats: a press too many on Undo must not land on its neighbour.
    const stays = same ?? (focused.isConnected ? focused : null);
    const choices = !stays ? buttons : "repeats" in stays.dataset ? [] : [stays, ...buttonsIn(stays.parentElement)];
    (choices.find(isEnabled) ?? stays)?.focus({ preventScroll: true });
    takeKeyboard(frameOf(area));
  }
  area.querySelectorAll("[data-arrows]").forEach(setTabStop);
}

const hasModifier = (event) => event.ctrlKey || event.metaKey || event.altKey;

// These also serve the ipywidgets controls in a frame, so they listen on the page, once.
function serveFrames() {
  if (document.body.dataset.bjServed) return;
  document.body.dataset.bjServed = "true";
  document.body.addEventListener("pointerdown", ({ target }) => frameOf(target)?.setAttribute("tabindex", "-1"), true);
  document.body.addEventListener("click", ({ target }) => takeKeyboard(frameOf(target)));
  // JupyterLab would take a bare key as a command: arrows leave the cell, and D, D deletes it.
  document.body.addEventListener("keydown", (event) => {
    const frame = frameOf(event.target);
    const runsCell = event.key === "Enter" && event.shiftKey;
    if (!frame || runsCell || hasModifier(event) || event.key === "Escape") return;
    event.stopPropagation();
    const firstStop = frame.querySelector('[data-arrows] [tabindex="0"]');
    if (event.target === frame && event.key.startsWith("Arrow") && firstStop) {
      firstStop.focus();
      event.preventDefault();
    }
  });
  new MutationObserver(labelSliders).observe(document.body, { childList: true, subtree: true });
}

// An ipywidgets slider does not tell a screen reader its name, and may give its position in place of its value.
function labelSliders() {
  for (const handle of document.querySelectorAll(".bj .noUi-handle")) {
    const slider = handle.closest(".widget-slider");
    handle.setAttribute("aria-label", slider.querySelector("label").textContent);
    handle.setAttribute("aria-valuetext", slider.querySelector(".widget-readout").textContent);
  }
}

function sendPresses(model, el) {
  let unanswered = null;
  model.on("change:revision", () => (unanswered = null));
  el.addEventListener("click", ({ target, detail }) => {
    const button = target.closest("[data-action]");
    if (!button) return;
    const { action, value } = button.dataset;
    // After a split, a second Stand would be for a hand that the player has not seen.
    if (!("repeats" in button.dataset) && (detail === 2 || unanswered === `${action} ${value}`)) return;
    unanswered = `${action} ${value}`;
    // The kernel decides whether it is enabled: the page may be a press behind.
    model.send({ action, value });
  });
  el.addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter" && !("repeats" in event.target.dataset)) event.preventDefault();
  });
}

// The frame is not there yet when this runs, so it listens on the page. It returns the way to stop listening.
function sendShortcuts(model, el) {
  function listen(event) {
    const key = event.key?.toLowerCase();
    if (![...model.get("shortcuts")].includes(key) || hasModifier(event) || event.repeat) return;
    if (!frameOf(el)?.contains(event.target) || event.target.matches('select, textarea, input:not([type="checkbox"])')) return;
    event.preventDefault();
    const { action = "", value = "" } = event.target.dataset;
    model.send({ key, action, value });
  }
  document.body.addEventListener("keydown", listen);
  return () => document.body.removeEventListener("keydown", listen);
}

// The page asks for each turn of a job, so that whatever the student did meanwhile reaches the kernel first.
function driveJobs(model, el) {
  const running = () => Boolean(el.querySelector('.bj-working [data-action="stop"]'));
  const markBusy = () => el.classList.toggle("bj-busy", running());
  const askForTurn = () => model.send({ turn: model.get("turn") });
  model.on("change:progress", markBusy);
  model.on("change:turn", askForTurn);
  markBusy();
  if (running()) askForTurn();
}

// Once the kernel has gone, the controls would be dead: placeholder.html shows its line in the frame's place.
function watchKernel(model, el) {
  const kernel = model.widget_manager?.kernel;
  const end = () => frameOf(el)?.classList.add("bj-ended");
  const onStatus = (_, status) => ["restarting", "autorestarting", "dead"].includes(status) && end();
  kernel?.statusChanged?.connect(onStatus);
  kernel?.disposed?.connect(end);
  return () => {
    kernel?.statusChanged?.disconnect(onStatus);
    kernel?.disposed?.disconnect(end);
  };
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
  el.addEventListener("keydown", moveByArrow);
  el.addEventListener("focusin", ({ target }) => {
    const group = target.closest("[data-arrows]");
    if (group) setTabStop(group);
  });
  sendPresses(model, el);
  driveJobs(model, el);
  const cleanUps = [sendShortcuts(model, el), watchKernel(model, el)];
  return () => cleanUps.forEach((cleanUp) => cleanUp());
}

export default { render };
