// Tells the kernel of a shortcut key, and of the button that had the focus.

function render({ model, el }) {
  function listen(event) {
    const button = event.target.closest?.("[data-action]");
    const key = event.key?.toLowerCase();
    if (!button || !el.closest(".bj")?.contains(button)) return;
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    if (![...model.get("letters")].includes(key)) return;
    event.preventDefault();
    model.send({ key, action: button.dataset.action, value: button.dataset.value });
  }
  // The frame is not there yet when this runs, so listen on the page.
  document.body.addEventListener("keydown", listen);
  return () => document.body.removeEventListener("keydown", listen);
}

export default { render };
