// Loads Pyodide and the package when it is sent their list, then answers each question.
const SETUP = `
import json
from romansh_id import Identifier
from romansh_id.demo.answer import LONGEST_IN_A_BROWSER, answer

model = Identifier.from_pretrained(compiled=False)

def answer_for(text, language):
    return json.dumps(answer(model, text, language, LONGEST_IN_A_BROWSER))

answer_for("Allegra, co vai?", "en")  # the first answer is the slowest
answer_for
`;
const plainFetch = fetch;
let answerFor;

// An error's `cause` is the key of the sentence that explains it.
const failure = (cause) => (error) => Promise.reject(new Error(error.message, { cause }));

async function download(name, integrity, count) {
  const response = await plainFetch(name, { cache: "no-cache" }).catch(failure("dropped"));
  const counter = new TransformStream({
    transform(chunk, stream) {
      count(chunk.length);
      stream.enqueue(chunk);
    },
  });
  const body = new Response(response.body?.pipeThrough(counter));
  const address = URL.createObjectURL(new Blob([await body.arrayBuffer().catch(failure("dropped"))]));
  // The first fetch could check the sum too, but would then tell nothing of its progress.
  const checked = await plainFetch(address, { integrity }).catch(failure("wrong_file"));
  const content = await checked.arrayBuffer();
  URL.revokeObjectURL(address);
  return content;
}

async function load(checksums) {
  const files = {};
  let loaded = 0;
  const count = (bytes) => postMessage({ loaded: (loaded += bytes) });
  await Promise.all(
    Object.entries(checksums).map(async ([name, integrity]) => {
      files[name] = await download(name, integrity, count);
    }),
  );
  postMessage({ starting: true });

  // Pyodide would fetch its files itself, and report neither progress nor every failure.
  // Of their types, only the WebAssembly's is looked at.
  const headers = { "Content-Type": "application/wasm" };
  self.fetch = async (address) => new Response(files[String(address).split("/").pop()], { headers });
  const { default: createPyodideModule } = await import("./pyodide.asm.js");
  const { loadPyodide } = await import("./pyodide.js");
  const indexURL = new URL(".", import.meta.url).href;
  const pyodide = await loadPyodide({ indexURL, createPyodideModule });
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  pyodide.unpackArchive(files["packages.zip"], "zip", { extractDir });
  self.fetch = plainFetch; // which lets go of the files
  return pyodide.runPython(SETUP);
}

onmessage = async ({ data }) => {
  try {
    if (answerFor) return postMessage({ done: JSON.parse(answerFor(data.text, data.language)) });
    answerFor = await load(data);
    postMessage({ done: true });
  } catch (error) {
    console.warn(error);
    postMessage({ failed: error.cause });
  }
};
