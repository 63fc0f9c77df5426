// Loads the model, tells how that goes, and has the browser keep the page for use offline.
const LONG_TEXT = 20_000; // characters. Longer ones get a model of their own, and hold up no other
const { checksums, size } = JSON.parse(document.body.dataset.download);
const state = { loaded: 0, starting: false, ready: false, failure: "", saved: false, outdated: false };
let site, model, modelForLongTexts, announceReady;
const ready = new Promise((resolve) => (announceReady = resolve));

function change(values) {
  Object.assign(state, values);
  const { element, say } = site;
  const [progress, problem] = element.querySelector("#loading").children;
  const megabytes = { done: Math.floor(state.loaded / 1e6), total: Math.round(size / 1e6) };
  progress.hidden = Boolean(state.failure);
  progress.firstChild.textContent = say(state.starting ? "starting" : "downloading", megabytes);
  progress.lastChild.value = state.loaded / size;
  problem.hidden = !state.failure;
  if (state.failure) problem.firstChild.textContent = `${say("not_loaded")} ${say(state.failure)}`;
  problem.lastChild.hidden = state.failure === "from_disk";
  element.querySelector("#loading").hidden = state.ready;
  element.querySelector("#offline").hidden = !state.saved;
  element.querySelector("#update").hidden = !state.outdated;
}

async function load() {
  if (location.protocol === "file:") return change({ failure: "from_disk" });
  change({ loaded: 0, starting: false, failure: "" });
  model = new Model(checksums, change);
  try {
    await model.ready;
    change({ ready: true });
    announceReady();
  } catch (error) {
    change({ failure: error.message });
  }
  // A saved page that does not load may be mended by the next release.
  if (state.ready || navigator.serviceWorker?.controller) keepOffline().catch(console.warn);
}

async function modelFor(text) {
  if (text.length > LONG_TEXT) {
    if (modelForLongTexts?.isBroken ?? true) modelForLongTexts = new Model(checksums);
    const loaded = await modelForLongTexts.ready.catch(() => false);
    if (loaded) return modelForLongTexts;
  }
  if (model.isBroken) model = new Model(checksums);
  return model;
}

async function ask(question, explain) {
  if (!state.ready) explain(site.say("waits_for_model"));
  await ready;
  if (question.text.length > LONG_TEXT) explain(site.say("reading_long"));
  try {
    return await (await modelFor(question.text)).ask(question);
  } catch {
    throw new Error(site.say("gave_up"));
  }
}

// This waits for the model, so that no file is downloaded twice, and none is swapped meanwhile.
async function keepOffline() {
  const workers = navigator.serviceWorker;
  if (!workers) return; // browsers offer them only over HTTPS, and on this machine
  const wasSaved = Boolean(workers.controller);
  workers.oncontrollerchange = () => change({ saved: true, outdated: wasSaved });
  change({ saved: wasSaved });
  const registration = await workers.register("offline.js");
  function takeOver() {
    registration.waiting?.postMessage("take over");
    registration.installing?.addEventListener("statechange", takeOver, { once: true });
  }
  registration.onupdatefound = takeOver;
  takeOver();
  if (registration.active) change({ saved: true });
  window.ononline = () => registration.update().catch(console.warn);
  await registration.update();
}

const darkness = matchMedia("(prefers-color-scheme: dark)");
darkness.onchange = () => document.body.classList.toggle("dark", darkness.matches);
darkness.onchange();

showSite(document.querySelector("main"), (shown) => {
  site = shown;
  site.element.querySelector("#loading button").addEventListener("click", load);
  site.element.querySelector("#update button").addEventListener("click", () => location.reload());
  change({});
  wireTextBox(site, ask);
});
load();
