// Runs the engine under Pyodide. Every message back is JSON: {ready}, {progress}, {failure}, or an answer.

const engine = new URL("../engine/", import.meta.url);

async function python() {
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(
    ["pyodide.js", "pyodide.asm.js"].map((name) => import(new URL(name, engine))),
  );
  return loadPyodide({ indexURL: engine.href, createPyodideModule });
}

async function archive() {
  const response = await fetch(new URL("deduce.zip", engine), { cache: "no-cache" });
  if (!response.ok) throw new Error("engine/deduce.zip is missing");
  return response.arrayBuffer();
}

async function start() {
  const [pyodide, bytes] = await Promise.all([python(), archive()]);
  pyodide.unpackArchive(bytes, "zip");
  const { prepare, reply } = pyodide.pyimport("deduce.web.site.in_browser");
  prepare();
  onmessage = ({ data: [name, body] }) => {
    try {
      reply(name, body, (message) => postMessage(message));
    } catch (error) {
      fail(error);
    }
  };
  postMessage(JSON.stringify({ ready: true }));
}

function fail(error) {
  console.error(error);
  postMessage(JSON.stringify({ failure: String(error.message).trim().split("\n").at(-1) }));
}

// Pyodide does not pass on a failure to load its own files.
onunhandledrejection = ({ reason }) => fail(reason);
start().catch(fail);
