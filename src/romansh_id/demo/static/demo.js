// Gradio runs this with the component's `element`, and with app.py's functions in `server`.
const LONGEST_WAIT_S = 20;

// The reply, or null if there is none in time. Gradio gives an error as a reply without our fields.
async function replyTo(call, field, seconds) {
  const reply = await Promise.race([call.catch(() => null), after(seconds)]);
  return reply?.[field] ? reply : null;
}

showSite(element, (site) => {
  const { element, say } = site;

  wireTextBox(site, async (question, explain) => {
    const slow = setTimeout(explain, 3000, say("server_is_slow", { seconds: LONGEST_WAIT_S }));
    const answer = await replyTo(server.read_text(question), "verdict", LONGEST_WAIT_S);
    clearTimeout(slow);
    if (!answer) throw new Error(say("no_reply"));
    return answer;
  });

  for (const form of element.querySelectorAll(".upload")) {
    wireUpload(site, form, (question, seconds) => replyTo(server.read_file(question), "result", seconds));
  }

  for (const button of element.querySelectorAll("[data-download]")) {
    button.addEventListener("click", async () => {
      const state = element.querySelector(".download-state");
      state.textContent = say("fetching");
      const file = await replyTo(server.download(button.dataset.download), "content", 120);
      state.textContent = file ? "" : say("no_reply");
      if (file) saveAs(button.dataset.download, file.content);
    });
  }

  // Only the browser knows at which address the demo was reached.
  element.querySelector(".address").textContent = window.gradio_config.root;
});
