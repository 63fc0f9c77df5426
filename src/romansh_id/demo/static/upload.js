// Wires the upload form in `root` to `ask`, which turns a file and the form's choices into
// {menus, result} as HTML. The browser holds the file and the result, so neither can expire.
function wireUpload(root, ask) {
  const form = root.querySelector("form");
  const picker = form.querySelector("input[type=file]");
  const menus = form.querySelector(".menus");
  const result = root.querySelector(".result");
  let latest = 0; // the number of the only question whose answer may be shown

  function base64(file) {
    return new Promise((resolve, reject) => {
      const reader = new FileReader();
      reader.onload = () => resolve(reader.result.split("base64,")[1] ?? "");
      reader.onerror = reject;
      reader.readAsDataURL(file);
    });
  }

  async function update() {
    const number = ++latest;
    const [file] = picker.files;
    result.innerHTML = file ? "<label>Working on your file… <progress></progress></label>" : "";
    if (!file) return;
    if (file.size > picker.dataset.largest) {
      result.innerHTML = root.querySelector("template").innerHTML;
      return;
    }
    const chosen = Object.fromEntries(new FormData(form));
    const answer = await base64(file)
      .then((content) => ask({ name: file.name, content, chosen }))
      .catch(() => null);
    if (number !== latest) return;
    if (!answer?.result) {
      result.innerHTML = `<p class="problem" role="alert">No answer came. Check your connection,
        and choose the file again if it has changed. <button class="retry">Try again</button></p>`;
      return;
    }
    const focused = document.activeElement?.name;
    menus.innerHTML = answer.menus;
    if (focused) form.elements[focused]?.focus();
    result.innerHTML = answer.result;
  }

  form.addEventListener("change", (event) => {
    if (event.target === picker) menus.innerHTML = "";
    update();
  });
  result.addEventListener("click", (event) => {
    if (event.target.matches(".retry")) update();
  });
}
