// Starts the worker that runs the model, so that neither loading nor a long text blocks the page.
const loading = document.querySelector("#loading");
const progress = document.querySelector("#progress");
let worker;
let waiting; // for the answer to the one question that is open

function fail(reason) {
  const message = document.createElement("p");
  message.className = "problem";
  message.role = "alert";
  message.textContent = `The model could not be loaded. ${reason}`;
  loading.replaceChildren(message);
  document.querySelector(".text-box").remove();
}

function ask(text) {
  worker.postMessage(text);
  return new Promise((resolve) => (waiting = resolve));
}

if (location.protocol === "file:") {
  fail("Browsers run it only from a web server. In this folder, run: python -m http.server");
} else {
  worker = new Worker("worker.js", { type: "module" });
  worker.onerror = () => fail("Reload the page, or try a newer browser.");
  worker.onmessage = ({ data }) => {
    if ("loaded" in data) progress.value = data.loaded;
    else if ("ready" in data) loading.remove();
    else if ("failed" in data) fail(`Reload the page to try again. (${data.failed})`);
    else waiting(data.answer);
  };
  wireTextBox(document.querySelector(".text-box"), ask);
}
wireBoard(document.querySelector("#leaderboard"));
