// Sends the marking page's keys, clicks and typing to the kernel, one at a time.
//
// What a key means depends on the page that the key before it leads to. So each waits in a queue until the kernel has
// answered and the page is drawn. Text that is typed meanwhile goes into a draft box, which waits in the same queue.

const PATIENCE = 2000; // milliseconds
const NO_ANSWER = "✗ NOT SAVED YET. JupyterLab has not answered. Wait for this to go away; if it stays, start marking again.";
const SCROLL = { ArrowDown: 0.2, ArrowUp: -0.2, PageDown: 0.9, PageUp: -0.9, " ": 0.9 };
const BOX_KEYS = { c: "comment", m: "mark" };

const isBox = (node) => node.matches("input, textarea");
const isUnsent = (box) => box.value !== (box.sent ?? box.defaultValue);
const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

class Keyboard {
  // Each step has a function to `run`, and an element that is `shown` for it in the strip.
  queue = [];
  // The id of the message that the kernel has not answered. Ids are random, since two tabs may share one widget.
  pending = null;

  constructor(model, frame, alarm, strip) {
    Object.assign(this, { model, frame, alarm, strip });
  }

  find = (selector) => this.frame.querySelector(selector);
  boxes = () => [...this.frame.querySelectorAll(".bj-panel :is(input, textarea)")];
  takeKeys = () => this.frame.focus({ preventScroll: true });

  enqueue(shown, run) {
    this.strip.append(shown);
    this.queue.push({ shown, run });
    this.advance();
  }

  advance() {
    while (!this.pending && this.queue.length) {
      const step = this.queue.shift();
      if (step.run() === false) this.setAside([step]);
      else step.shown.remove();
    }
  }

  // After a step has failed, those behind it would reach the wrong answer. They stay in sight, and are not run.
  setAside(steps = []) {
    for (const { shown } of [...steps, ...this.queue.splice(0)]) shown.classList.add("bj-unused");
  }

  send(action, value = "") {
    const typed = {};
    for (const box of this.boxes().filter(isUnsent)) typed[box.name] = box.sent = box.value;
    this.pending = String(Math.random());
    this.timer = setTimeout(() => (this.alarm.hidden = false), PATIENCE);
    this.model.send({ id: this.pending, action, value, typed, seen: this.find(".bj-panel").dataset.seen });
  }

  onReply({ id, done }) {
    // A box or a button that had the keyboard may have been drawn again.
    if (document.activeElement === document.body) this.takeKeys();
    if (id !== this.pending) return;
    clearTimeout(this.timer);
    this.pending = null;
    this.alarm.hidden = true;
    // Text that is still there has not been saved, and goes with the next key again.
    for (const box of this.boxes()) delete box.sent;
    if (!done) return this.setAside();
    for (const shown of this.strip.querySelectorAll(".bj-unused:not(:focus)")) shown.remove();
    this.advance();
  }

  pressButton(action, value) {
    const mark = this.find('[name="mark"]');
    if (mark && action === "dismiss") mark.value = mark.defaultValue;
    this.send(action, value);
  }

  pressKey(key) {
    const button = [...this.frame.querySelectorAll("button[aria-keyshortcuts]")].find(
      (one) => one.getAttribute("aria-keyshortcuts").toLowerCase() === key.toLowerCase(),
    );
    if (button) this.pressButton(button.dataset.do, button.dataset.with);
  }

  // A real box gives typing all that the browser offers: pasting, accents and input methods.
  startDraft(name, value = "") {
    const draft = element(name === "mark" ? "input" : "textarea", { value, ariaLabel: `Your ${name}, not saved yet` });
    draft.dataset.draft = name;
    this.strip.append(draft);
    draft.focus({ preventScroll: true });
    this.queue.push({ shown: draft, run: () => this.handOver(draft) });
    this.advance();
  }

  handOver(draft) {
    const box = this.find(`[name="${draft.dataset.draft}"]`);
    if (!box) return false;
    if (draft.endedBy === "Escape") return;
    const stillTyping = document.activeElement === draft;
    if (stillTyping) box.focus();
    const keepsMark = box.name === "mark" && !draft.value && !draft.erased;
    const before = box.name === "mark" && !keepsMark ? "" : box.value;
    box.value = before + draft.value;
    if (keepsMark) box.setSelectionRange(0, box.value.length);
    else box.setSelectionRange(before.length + draft.selectionStart, before.length + draft.selectionEnd);
    if (box.name === "mark" && draft.endedBy === "Enter") this.send("confirm");
    else if (!stillTyping && isUnsent(box)) this.send("save");
  }

  keyInBox(event) {
    const { key, target: box } = event;
    const isDraft = "draft" in box.dataset;
    if (isDraft && ["Backspace", "Delete"].includes(key)) box.erased = true;
    const ends = key === "Escape" || (key === "Enter" && !event.shiftKey) || (key === "Tab" && isDraft);
    if (!ends || event.isComposing) return;
    if (isDraft) box.endedBy = key;
    else if (key === "Escape") box.value = box.defaultValue;
    else if (box.name === "mark") this.send("confirm");
    event.preventDefault();
    this.takeKeys();
  }

  keyOnPage(event) {
    const { key, target } = event;
    const pressesTarget = ["Enter", " "].includes(key) && target.matches("button, summary, a");
    const isOurs = key.length === 1 || key in SCROLL || ["Enter", "ArrowLeft", "ArrowRight"].includes(key);
    if (pressesTarget || !isOurs) return;
    event.preventDefault();
    const shown = element("kbd", { textContent: key === " " ? "Space" : key });
    if (key in SCROLL) {
      return this.enqueue(shown, () => {
        const pane = target.closest(".bj-model") ?? this.find(".bj-work");
        pane.scrollBy(0, SCROLL[key] * pane.clientHeight);
      });
    }
    if (event.repeat) return;
    // Whatever has the focus may be drawn again, and the next key would then go to JupyterLab.
    this.takeKeys();
    if (key.toLowerCase() in BOX_KEYS) this.startDraft(BOX_KEYS[key.toLowerCase()]);
    // Without a rubric, a digit starts the mark.
    else if (/\d/.test(key) && !this.find(".bj-panel[data-has-rubric]")) this.startDraft("mark", key);
    else this.enqueue(shown, () => this.pressKey(key));
  }

  listen(signal) {
    const on = (type, handler) => this.frame.addEventListener(type, handler, { signal });
    on("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      // JupyterLab would take these keys as its own commands.
      if (isBox(event.target) || event.key !== "Escape") event.stopPropagation();
      if (isBox(event.target)) this.keyInBox(event);
      else this.keyOnPage(event);
    });
    on("click", ({ target }) => {
      const button = target.closest("[data-do]");
      if (!button) return;
      // So that Enter moves on, and does not press this button again.
      this.takeKeys();
      const { do: action, with: value } = button.dataset;
      this.enqueue(element("kbd", { textContent: "a click" }), () => this.pressButton(action, value));
    });
    // This box may be about to be drawn again, or for another answer.
    on("focusin", ({ target }) => this.pending && this.boxes().includes(target) && this.startDraft(target.name));
    on("focusout", ({ target }) => {
      if (this.pending || !this.boxes().includes(target) || !isUnsent(target)) return;
      this.send("save");
      // The marker has gone to another window, and will go on typing when they are back.
      if (document.activeElement === target) this.startDraft(target.name, target.value.match(/\s*$/)[0]);
    });
    const onReply = () => this.onReply(this.model.get("reply"));
    this.model.on("change:reply", onReply);
    signal.addEventListener("abort", () => this.model.off("change:reply", onReply));
  }
}

function render({ model, el }) {
  el.classList.add("bj-keyboard");
  const alarm = element("div", { className: "bj-alarm", role: "alert", hidden: true, textContent: NO_ANSWER });
  const strip = element("div", { className: "bj-typed-ahead" });
  strip.append(element("strong", { role: "alert", textContent: "✗ Not used:" }));
  el.append(alarm, strip);
  const ended = new AbortController();
  // The frame is not on the page yet when this runs.
  const waiting = setInterval(() => {
    const frame = el.closest(".bj-marking");
    if (!frame?.offsetHeight || !frame.querySelector(".bj-panel")) return;
    clearInterval(waiting);
    new Keyboard(model, frame, alarm, strip).listen(ended.signal);
    frame.tabIndex = -1;
    frame.focus({ preventScroll: true });
    frame.scrollIntoView({ block: "start" });
  }, 50);
  return () => {
    clearInterval(waiting);
    ended.abort();
  };
}

export default { render };
