// Messages to the student. JupyterLab's own are cut off after 140 characters.
// None takes the focus, so a key that was meant for the notebook cannot answer one.

const html = await (await fetch(new URL("bar.html", import.meta.url))).text();
document.body.insertAdjacentHTML("beforeend", html);
document.head.append(
  Object.assign(document.createElement("link"), { rel: "stylesheet", href: new URL("bar.css", import.meta.url) }),
);

export const part = (name) => document.getElementById(`course-${name}`);
export const fromTemplate = (name) => part(name).content.firstElementChild.cloneNode(true);

const shown = new Map();

// Returns the notice. It stays until it is closed, or its one action is taken.
export function tell(message, label, action) {
  const notice = fromTemplate("notice");
  const [act, close] = notice.querySelectorAll("button");
  notice.querySelector("p").textContent = message;
  Object.assign(act, { hidden: !label, textContent: label, onclick: reporting(action) });
  for (const button of [act, close]) button.addEventListener("click", () => notice.remove());
  shown.get(message)?.remove();
  shown.set(message, notice);
  part("notices").append(notice);
  return notice;
}

export function reporting(action) {
  return async (...args) => {
    try {
      await action(...args);
    } catch (error) {
      tell(error.message);
    }
  };
}
