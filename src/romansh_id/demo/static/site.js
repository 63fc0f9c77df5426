// Shows the site in one language at a time, with its tabs and its leaderboard.

// Values that outlive a reload. Where the browser forbids storage, they last until then.
const remembered = new Map();

function remember(storage, key, value) {
  remembered.set(key, value);
  try {
    window[storage].setItem(`romansh-id ${key}`, JSON.stringify(value));
  } catch {}
}

function recall(storage, key) {
  try {
    return remembered.get(key) ?? JSON.parse(window[storage].getItem(`romansh-id ${key}`));
  } catch {
    return null;
  }
}

// Whoever asks for Romansh or Swiss German reads German.
function preferredLanguage() {
  const offered = { en: "en", de: "de", rm: "de", gsw: "de" };
  const wanted = [recall("localStorage", "language") ?? "", ...navigator.languages];
  return wanted.map((tag) => offered[tag.split("-")[0]]).find(Boolean) ?? "en";
}

// `root` holds a template for each language. Each time that one is shown, `wire` gets the site's
// element, its language, and `say`, which gives a sentence of sentences.toml.
function showSite(root, wire, language = preferredLanguage()) {
  const template = root.querySelector(`template[lang="${language}"]`);
  const sentences = JSON.parse(template.dataset.sentences);
  const say = (key, values) => sentences[key].replace(/\{(\w+)\}/g, (_, name) => values[name]);
  const element = document.importNode(template.content.firstElementChild, true);
  root.querySelector(".site")?.remove();
  template.before(element);
  document.documentElement.lang = language;
  document.title = say("title");

  element.querySelector("[data-language]").addEventListener("click", ({ target }) => {
    remember("localStorage", "language", target.dataset.language);
    showSite(root, wire, target.dataset.language);
    root.querySelector("[data-language]").focus();
  });
  const site = { element, language, say };
  wireTabs(element);
  wireMatrices(element);
  wireFindings(site);
  wire(site);
}

function wireTabs(element) {
  const tabs = [...element.querySelectorAll("[role=tab]")];
  function open(chosen) {
    remembered.set("tab", chosen.id);
    for (const tab of tabs) {
      tab.setAttribute("aria-selected", tab === chosen);
      tab.tabIndex = tab === chosen ? 0 : -1;
      element.querySelector(`#${tab.id}-panel`).hidden = tab !== chosen;
    }
  }
  tabs.forEach((tab, at) => {
    tab.addEventListener("click", () => open(tab));
    tab.addEventListener("keydown", ({ key }) => {
      const next = { ArrowLeft: tabs.at(at - 1), ArrowRight: tabs[at + 1] ?? tabs[0] }[key];
      next?.click();
      next?.focus();
    });
  });
  open(tabs.find((tab) => tab.id === remembered.get("tab")) ?? tabs[0]);
}

// Shows the one confusion matrix that the two menus name.
function wireMatrices(element) {
  const [system, testSet] = element.querySelectorAll(".matrices select");
  function show() {
    for (const matrix of element.querySelectorAll(".matrix")) {
      matrix.hidden = matrix.dataset.system !== system.value || matrix.dataset.set !== testSet.value;
    }
  }
  element.querySelector(".matrices")?.addEventListener("change", show);
  show();
}

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

function saveAs(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function after(seconds) {
  return new Promise((resolve) => setTimeout(resolve, 1000 * seconds));
}
