// Wires the site's text box to `ask`, which turns {text, language} into {verdict, details} as HTML.
// It also gets a function with which to explain a wait. If it fails, its error is for the visitor.
function wireTextBox({ element, language, say }, ask) {
  const GRACE_S = 0.1; // after a keystroke, before the last answer goes: less would flicker
  const PATIENCE_S = 0.3; // how long a question waits for the one before it
  const box = element.querySelector("textarea");
  const examples = element.querySelector(".examples");
  const restore = element.querySelector(".restore");
  const verdict = element.querySelector(".verdict");
  const details = element.querySelector(".details");
  let latest = 0; // the number of the only question whose answer may be shown
  let settled = 0; // the last one that got an answer or a note of its own
  let open = null; // the last question that was sent

  function show(answer) {
    // A screen reader would announce the same verdict again.
    if (verdict.innerHTML !== answer.verdict) verdict.innerHTML = answer.verdict;
    details.innerHTML = answer.details;
  }

  function showNote(...content) {
    verdict.replaceChildren(make("p", { className: "note" }, ...content));
    details.replaceChildren();
  }

  async function update(isOneKey = false) {
    const number = ++latest;
    const text = box.value.replace(/\p{Surrogate}/gu, "\ufffd"); // half an emoji is no text
    const isWanted = () => number === latest && element.isConnected;
    function explain(...content) {
      if (!isWanted()) return;
      settled = number;
      showNote(...content);
    }

    remember("sessionStorage", "text", box.value);
    examples.value = isExample(box.value) ? box.value : "";
    if (!text) return explain(say("waiting_for_text"));
    if (isOneKey) after(GRACE_S).then(() => settled < number && showNote(say("reading")));
    else showNote(say("reading"));

    await Promise.race([open, after(PATIENCE_S)]);
    if (!isWanted()) return;
    open = ask({ text, language }, explain).then(
      (answer) => {
        if (!isWanted()) return;
        settled = number;
        show(answer);
      },
      (error) => explain(error.message, " ", make("button", { onclick: identify }, say("retry"))),
    );
    await open;
  }

  async function identify() {
    await update();
    verdict.scrollIntoView({ block: "nearest" });
  }

  // The visitor's texts that an example has displaced, the latest last.
  const putAside = () => recall("sessionStorage", "put aside") ?? [];
  const isExample = (text) => [...examples.options].some((option) => option.value === text);
  const ownText = () => (isExample(box.value) ? [] : [box.value]);

  function replaceText(text, aside) {
    remember("sessionStorage", "put aside", aside);
    restore.hidden = !aside.length;
    box.value = text;
    identify();
  }

  examples.addEventListener("change", () => {
    if (examples.value) replaceText(examples.value, [...putAside(), ...ownText()]);
  });
  restore.addEventListener("click", () => {
    replaceText(putAside().at(-1), [...ownText(), ...putAside().slice(0, -1)]);
    box.focus();
  });
  element.querySelector(".identify").addEventListener("click", identify);
  box.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) identify();
  });
  box.addEventListener("input", (event) => {
    const isKey = event.data?.length === 1 || event.inputType === "deleteContentBackward";
    update(isKey && Math.abs(recall("sessionStorage", "text").length - box.value.length) === 1);
  });

  box.value = recall("sessionStorage", "text") ?? "";
  restore.hidden = !putAside().length;
  update();
}
