// Sends the marking page's keys, clicks and typing to the kernel, and raises an alarm if one is not answered.

const PATIENCE = 2000; // milliseconds
const NO_ANSWER = "✗ NOT SAVED YET. JupyterLab has not answered. Wait for this to go away; if it stays, start marking again.";
const SCROLL = { ArrowDown: 0.2, ArrowUp: -0.2, PageDown: 0.9, PageUp: -0.9, " ": 0.9 };

const isBox = (node) => node.matches("input, textarea");
const boxesIn = (frame) => [...frame.querySelectorAll(".bj-panel :is(input, textarea)")];
const isUnsent = (box) => box.value !== (box.sent ?? box.defaultValue);

function sender(model, frame, alarm) {
  const unanswered = new Map();
  let number = model.get("answered");
  const review = () => (alarm.hidden = ![...unanswered.values()].some((time) => performance.now() - time >= PATIENCE));
  model.on("change:answered", () => {
    unanswered.delete(model.get("answered"));
    review();
    // Text that is still there has not been saved, and goes with the next key again.
    if (!unanswered.size) for (const box of boxesIn(frame)) delete box.sent;
    // A box or a button that had the keyboard may have been drawn again.
    if (document.activeElement === document.body) frame.focus({ preventScroll: true });
  });
  return (action, value = "") => {
    const typed = {};
    for (const box of boxesIn(frame).filter(isUnsent)) typed[box.name] = box.sent = box.value;
    unanswered.set(++number, performance.now());
    setTimeout(review, PATIENCE + 50);
    model.send({ number, action, value, typed, seen: frame.querySelector(".bj-panel").dataset.seen });
  };
}

function inBox(event, frame, send) {
  const box = event.target;
  if (event.key === "Escape") box.value = box.defaultValue;
  else if (event.key !== "Enter" || event.isComposing || event.shiftKey) return;
  else if (box.name === "mark") send("confirm");
  event.preventDefault();
  frame.focus({ preventScroll: true });
}

function onPage(event, frame) {
  const { key, target } = event;
  const presses = ["Enter", " "].includes(key) && target.matches("button, summary, a");
  if (presses) return;
  if (key in SCROLL) {
    const pane = target.closest(".bj-model") ?? frame.querySelector(".bj-work");
    pane.scrollBy(0, SCROLL[key] * pane.clientHeight);
    return event.preventDefault();
  }
  const control = [...frame.querySelectorAll("[aria-keyshortcuts]")].find(
    (one) => one.getAttribute("aria-keyshortcuts").toLowerCase() === key.toLowerCase(),
  );
  if (control) event.preventDefault();
  if (event.repeat) return;
  if (control && !isBox(control)) return control.click();
  // Without a rubric, a digit starts the mark.
  const startsMark = /^\d$/.test(key) && !frame.querySelector(".bj-item");
  const box = control ?? (startsMark && frame.querySelector('[name="mark"]'));
  if (!box) return;
  box.focus();
  box.setSelectionRange(box.name === "mark" ? 0 : box.value.length, box.value.length);
}

function serve(model, frame, alarm, signal) {
  const send = sender(model, frame, alarm);
  const listen = (type, handler) => frame.addEventListener(type, handler, { signal });
  listen("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    // JupyterLab would take these keys as its own commands.
    if (isBox(event.target) || event.key !== "Escape") event.stopPropagation();
    if (isBox(event.target)) inBox(event, frame, send);
    else onPage(event, frame);
  });
  listen("click", ({ target }) => {
    const button = target.closest("[data-do]");
    if (!button) return;
    const mark = frame.querySelector('[name="mark"]');
    if (mark && button.dataset.do === "dismiss") mark.value = mark.defaultValue;
    send(button.dataset.do, button.dataset.with);
    // So that Enter moves on, and does not press this button again.
    frame.focus({ preventScroll: true });
  });
  listen("focusout", ({ target }) => isBox(target) && isUnsent(target) && send("save"));
  frame.tabIndex = -1;
  frame.focus({ preventScroll: true });
  frame.scrollIntoView({ block: "start" });
}

function render({ model, el }) {
  el.classList.add("bj-keyboard");
  const alarm = el.appendChild(document.createElement("div"));
  Object.assign(alarm, { className: "bj-alarm", role: "alert", hidden: true, textContent: NO_ANSWER });
  const ended = new AbortController();
  // The frame is not on the page yet when this runs.
  const waiting = setInterval(() => {
    const frame = el.closest(".bj-marking");
    if (!frame?.offsetHeight || !frame.querySelector(".bj-panel")) return;
    clearInterval(waiting);
    serve(model, frame, alarm, ended.signal);
  }, 50);
  return () => {
    clearInterval(waiting);
    ended.abort();
  };
}

export default { render };
