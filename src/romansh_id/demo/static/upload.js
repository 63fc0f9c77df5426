// Wires an upload form to `ask`, which turns a file and the form's choices into {menus, result} as
// HTML. The browser holds the file and the result, so neither can expire.
const uploads = {}; // by form, its file and choices, which outlive a change of language

function wireUpload({ language, say }, root, ask) {
  const LONGEST_WAIT_MINUTES = 5;
  const form = root.querySelector("form");
  const picker = form.querySelector("input[type=file]");
  const menus = form.querySelector(".menus");
  const result = root.querySelector(".result");
  const upload = (uploads[root.id] ??= { chosen: {} });
  let latest = 0; // the number of the only question whose answer may be shown

  function base64(file) {
    return new Promise((resolve) => {
      const reader = new FileReader();
      reader.onload = () => resolve(reader.result.split("base64,")[1] ?? "");
      reader.onerror = () => resolve(null);
      reader.readAsDataURL(file);
    });
  }

  function refuse(...content) {
    result.replaceChildren(make("p", { className: "problem" }, ...content));
    result.firstChild.setAttribute("role", "alert");
  }

  async function update() {
    const number = ++latest;
    const { file, chosen } = upload;
    const megabytes = root.dataset.largestMb;
    form.querySelector(".file-name").textContent = file.name;
    if (file.size > megabytes * 1e6) return refuse(say("too_large", { megabytes }));
    const working = say("working", { minutes: LONGEST_WAIT_MINUTES });
    result.replaceChildren(make("label", {}, working, make("progress")));
    const content = await (upload.content ??= base64(file));
    if (number !== latest) return;
    if (content === null) return refuse(say("unreadable"));

    const question = { form: root.id, name: file.name, content, chosen, language };
    const answer = await ask(question, 60 * LONGEST_WAIT_MINUTES);
    if (number !== latest) return;
    if (!answer) return refuse(say("no_reply"), " ", make("button", { onclick: update }, say("retry")));
    const focused = form.contains(document.activeElement) && document.activeElement.name;
    menus.innerHTML = answer.menus;
    if (focused) form.elements[focused]?.focus();
    result.innerHTML = answer.result;
  }

  form.addEventListener("change", ({ target }) => {
    if (target === picker) {
      if (!picker.files.length) return;
      Object.assign(upload, { file: picker.files[0], content: null, chosen: {} });
      picker.value = ""; // or choosing the same file again, after an edit, would be no change
      menus.replaceChildren();
    } else {
      upload.chosen[target.name] = target.value;
    }
    update();
  });
  if (upload.file) update();
}
