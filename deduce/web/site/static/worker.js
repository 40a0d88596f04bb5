// Runs the engine under Pyodide. Every message back is JSON: {ready}, {progress}, {failure}, or an answer.

const engine = new URL("../engine/", import.meta.url);

async function start() {
  const archive = fetch(new URL("deduce.zip", engine));
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(
    ["pyodide.js", "pyodide.asm.js"].map((name) => import(new URL(name, engine))),
  );
  const pyodide = await loadPyodide({ indexURL: engine.href, createPyodideModule });
  if (!(await archive).ok) throw new Error("engine/deduce.zip is missing");
  pyodide.unpackArchive(await (await archive).arrayBuffer(), "zip");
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

start().catch(fail);
