// A Python of its own for the merge. It loads no library, so it is ready well before the notebook's.
// The first message starts it. Each later one is a pair of notebooks.

let merge;

async function start({ pyodide, wheel }) {
  const { loadPyodide } = await import(pyodide);
  const [python, archive] = await Promise.all([loadPyodide(), fetch(wheel).then((got) => got.arrayBuffer())]);
  python.unpackArchive(archive, "wheel");
  merge = python.pyimport("blackjack_site.merging").merge_json;
}

onmessage = async ({ data }) => {
  try {
    postMessage({ result: merge ? merge(...data) : await start(data) });
  } catch (error) {
    // Python's errors come as a whole traceback, which ends in "Kind: message".
    postMessage({ error: String(error).trim().split("\n").pop().replace(/^[\w.]+: /, "") });
  }
};
