// Loads Pyodide and the package, then answers each text that the page sends.
import createPyodideModule from "./pyodide.asm.js";
import { loadPyodide } from "./pyodide.js";

const SETUP = `
from functools import partial
from romansh_id import Identifier
from romansh_id.demo.answer import LONGEST_IN_A_BROWSER, answer

model = Identifier.from_pretrained(compiled=False)
answer_for = partial(answer, model, longest=LONGEST_IN_A_BROWSER)
answer_for("Allegra, co vai?")  # the first answer is the slowest
answer_for
`;

// Pyodide fetches its own files, and reports neither progress nor every failure.
const { promise: failure, reject: fail } = Promise.withResolvers();
const plainFetch = fetch;
let loaded = 0;
self.fetch = async (address) => {
  try {
    const response = await plainFetch(address);
    if (!response.ok) throw new Error(`${response.status} for ${response.url}`);
    const counter = new TransformStream({
      transform(chunk, stream) {
        postMessage({ loaded: (loaded += chunk.length) });
        stream.enqueue(chunk);
      },
    });
    const body = await new Response(response.body.pipeThrough(counter)).arrayBuffer();
    // Not every server knows this type, and only the WebAssembly's is looked at.
    return new Response(body, { headers: { "Content-Type": "application/wasm" } });
  } catch (error) {
    fail(error);
    throw error;
  }
};

async function load() {
  const [pyodide, packages] = await Promise.all([
    loadPyodide({ indexURL: new URL(".", import.meta.url).href, createPyodideModule }),
    fetch("packages.zip").then((response) => response.arrayBuffer()),
  ]);
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  pyodide.unpackArchive(packages, "zip", { extractDir });
  return pyodide.runPython(SETUP);
}

const ready = Promise.race([load(), failure]);
ready.then(
  () => postMessage({ ready: true }),
  (error) => postMessage({ failed: error.message }),
);

onmessage = async ({ data: text }) => {
  const answerFor = await ready;
  let answer = null;
  try {
    const reply = answerFor(text);
    answer = { verdict: reply.get("verdict"), details: reply.get("details") };
    reply.destroy();
  } finally {
    postMessage({ answer });
  }
};
