// The page's half of the stop button. Python's half is in blackjack_site.

import { app } from "./app.js";
import { tell } from "./notices.js";

const PATIENCE_MILLISECONDS = 4000;

// For each connection to a kernel, the address that its running cell is watching.
const flags = new Map();
// Kernels that were told to stop, and are still busy. Their cell may not even have begun.
const stopping = new Set();

new BroadcastChannel("course-stop").onmessage = ({ data: { client, url } }) => {
  flags.set(client, url);
  if (stopping.has(client)) URL.revokeObjectURL(url);
};

function stop({ node, sessionContext }) {
  const kernel = sessionContext?.session?.kernel;
  if (kernel?.status !== "busy") return;
  stopping.add(kernel.clientId);
  URL.revokeObjectURL(flags.get(kernel.clientId) ?? "");
  // A cell that waits in input() looks at the flag once it has an answer. Its box may be still to come.
  const enter = () => new KeyboardEvent("keydown", { key: "Enter" });
  const answering = setInterval(() => node.querySelector(".jp-Stdin-input")?.dispatchEvent(enter()), 200);

  let offer;
  const timer = setTimeout(() => {
    const message = "Python has not stopped yet. A restart stops it and keeps your notebook. Then run your cells again.";
    offer = tell(message, "Restart Python", () => sessionContext.restartKernel());
  }, PATIENCE_MILLISECONDS);
  kernel.statusChanged.connect(function stopped() {
    if (kernel.status === "busy") return;
    kernel.statusChanged.disconnect(stopped);
    stopping.delete(kernel.clientId);
    clearTimeout(timer);
    clearInterval(answering);
    offer?.remove();
  });
}

// The toolbar, the Kernel menu and the keys I, I each run a command of this name.
app.commands.commandExecuted.connect((_, { id }) => {
  if (/:interrupt(-kernel)?$/.test(id) && app.shell.currentWidget) stop(app.shell.currentWidget);
});
