// The buttons beside a marked text: find, copy or download the parts of a label, and find a word.
function wireFindings({ element, say }) {
  function placesOf(button) {
    const { word } = button.dataset;
    const group = button.closest("[data-label]")?.dataset.label;
    const all = button.closest(".findings").querySelectorAll(word ? "mark" : ".part");
    return [...all].filter(({ dataset }) => (word ? dataset.word === word : dataset.group === group));
  }

  function linesOf(button) {
    return placesOf(button).map((part) => `${part.textContent.trim()}\n`).join("");
  }

  const actions = {
    // Each click goes on to the next place.
    find(button) {
      const places = placesOf(button);
      const findings = button.closest(".findings");
      const last = findings.querySelector(".current");
      const at = (places.indexOf(last) + 1) % places.length;
      last?.classList.remove("current");
      places[at].classList.add("current");
      for (const other of findings.querySelectorAll("[data-found]")) delete other.dataset.found;
      button.dataset.found = say("found", { number: at + 1, count: places.length });

      const box = findings.querySelector(".marked");
      const top = () => places[at].getBoundingClientRect().top;
      box.scrollTop += top() - box.getBoundingClientRect().top - box.clientHeight / 3;
      // The window moves no more than it must, so that the button stays near.
      const margin = 60;
      scrollBy(0, Math.min(top() - margin, 0) + Math.max(top() + margin - innerHeight, 0));
    },

    async copy(button) {
      try {
        await navigator.clipboard.writeText(linesOf(button));
        button.textContent = say("copied");
      } catch {
        button.textContent = say("not_copied");
      }
      await after(3);
      button.textContent = say("copy");
    },

    download(button) {
      saveAs(`${button.closest("[data-label]").dataset.label}.txt`, linesOf(button));
    },
  };

  element.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-action]");
    if (button) actions[button.dataset.action](button);
  });
}
