// Posts the form without leaving the page, so that the chosen file stays in the browser for the import.
const form = document.querySelector("#upload");
const result = document.querySelector("#result");
const picker = form.elements.file;

// A preview holds only for the file and choices that made it.
form.addEventListener("input", ({ target }) => {
  const isAnotherFile = target === picker || target === form.elements.kind;
  for (const part of [...result.children]) if (isAnotherFile || part.id !== "mapping") part.remove();
  if (picker.files[0]?.size > Number(picker.dataset.maxBytes)) say("bad", picker.dataset.tooLarge);
});

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (picker.files[0].size > Number(picker.dataset.maxBytes)) return say("bad", picker.dataset.tooLarge);
  const body = new FormData(form, event.submitter);
  const controls = [...form.elements];
  for (const control of controls) control.disabled = true;
  say("info", body.get("step") === "preview" ? "Checking the file…" : "Importing. Keep this page open…");
  try {
    await send(body);
  } catch {
    say(
      "bad",
      "The file could not be sent, or the answer was lost. Choose it again: repeating an import is safe.",
    );
  }
  for (const control of controls) control.disabled = false;
  result.focus();
});

async function send(body) {
  const response = await fetch(form.action, { method: "POST", body });
  if (response.redirected) return location.assign(response.url);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const refusal = page.querySelector("main > [role=alert]");
  if (refusal) return result.replaceChildren(refusal, ...page.querySelectorAll("#mapping"));
  result.replaceChildren(...page.querySelector("#result").childNodes);
  for (const note of result.querySelectorAll("noscript")) note.remove();
  document.querySelector("#feeds").replaceWith(page.querySelector("#feeds"));
  showHotels(page.querySelector("select[name=property]"));
}

/** An import of properties adds hotels to choose from. */
function showHotels(current) {
  const { value } = form.elements.property;
  form.elements.property.replaceChildren(...current.options);
  form.elements.property.value = value;
}

function say(tone, text) {
  const notice = Object.assign(document.createElement("div"), {
    className: `notice ${tone}`,
    textContent: text,
  });
  notice.setAttribute("role", tone === "bad" ? "alert" : "status");
  result.replaceChildren(notice);
}
