// Wires the text box in `root` to `ask`, which turns a text into {verdict, details} as HTML.
function wireTextBox(root, ask) {
  const GRACE_MS = 100; // after a keystroke, before the last answer goes: less would flicker
  const box = root.querySelector("textarea");
  const verdict = root.querySelector(".verdict");
  const details = root.querySelector(".details");
  let answered = null; // the text whose answer is on show
  let asking = false;

  function show(answer) {
    // A screen reader would announce the same verdict again.
    if (verdict.innerHTML !== answer.verdict) verdict.innerHTML = answer.verdict;
    details.innerHTML = answer.details;
  }

  function showNote(note) {
    answered = null;
    show({ verdict: `<p class="note">${note}</p>`, details: "" });
  }

  function removeOldAnswer() {
    if (answered === box.value) return;
    showNote(box.value ? "Reading…" : "The answer appears here as you type.");
  }

  // One question at a time. An answer to a text that has changed meanwhile is dropped.
  async function update() {
    if (asking) return;
    asking = true;
    while (box.value && answered !== box.value) {
      const text = box.value;
      const answer = await ask(text.toWellFormed()).catch(() => null);
      if (text !== box.value) continue;
      if (!answer?.verdict) {
        clearTimeout(grace);
        showNote("No answer came. Check your connection, then press Identify.");
        break;
      }
      answered = text;
      show(answer);
    }
    asking = false;
  }

  async function identify() {
    removeOldAnswer();
    await update();
    verdict.scrollIntoView({ block: "nearest" });
  }

  let grace = null;
  box.addEventListener("input", (event) => {
    const oneKey = event.data?.length === 1 || event.inputType === "deleteContentBackward";
    const sameText = answered !== null && Math.abs(answered.length - box.value.length) === 1;
    clearTimeout(grace);
    if (oneKey && sameText && box.value) grace = setTimeout(removeOldAnswer, GRACE_MS);
    else removeOldAnswer();
    update();
  });

  box.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) identify();
  });

  function partsOf(label) {
    const parts = details.querySelectorAll(`.part[data-label="${label}"]`);
    return Array.from(parts, (part) => `${part.textContent.trim()}\n`).join("");
  }

  async function copy(button, label) {
    try {
      await navigator.clipboard.writeText(partsOf(label));
      button.textContent = "Copied";
    } catch {
      button.textContent = "Blocked by the browser";
    }
    setTimeout(() => (button.textContent = "Copy"), 3000);
  }

  function download(label) {
    const link = document.createElement("a");
    link.href = `data:text/plain;charset=utf-8,${encodeURIComponent(partsOf(label))}`;
    link.download = `${label}.txt`;
    link.click();
  }

  root.addEventListener("click", (event) => {
    const button = event.target.closest("button");
    if (!button) return;
    const { action, example } = button.dataset;
    const label = button.closest("[data-label]")?.dataset.label;
    if (action === "copy") return copy(button, label);
    if (action === "download") return download(label);
    if (example) box.value = example;
    identify();
  });

  removeOldAnswer();
  update();
}
