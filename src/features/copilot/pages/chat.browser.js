// Sends the conversation's forms without leaving the page, and shows each answer as it is written.
const transcript = document.querySelector("#transcript");
const questionForm = document.querySelector("#end");
const messagesLeft = document.querySelector("#messages-left");
const draft = Object.assign(document.createElement("p"), { className: "answer prose muted" });
draft.setAttribute("aria-hidden", "true");

document.querySelector("main").addEventListener("submit", async (event) => {
  event.preventDefault();
  const form = event.target;
  const body = new URLSearchParams(new FormData(form));
  setBusy(true);
  try {
    await follow(
      await fetch(form.action, { method: "POST", body, headers: { Accept: "application/x-ndjson" } }),
    );
  } catch {
    const textContent = "The connection was lost. The copilot carries on: reload the page to see its answer.";
    transcript.append(Object.assign(document.createElement("p"), { className: "notice bad", textContent }));
  }
  setBusy(false);
});

if (questionForm.dataset.send === "now") questionForm.requestSubmit();

async function follow(response) {
  if (response.redirected) return location.assign(response.url);
  if (!response.ok) {
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    return transcript.appendChild(page.querySelector("main > [role=alert]"));
  }
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    const lines = (unfinished + piece.value).split("\n");
    unfinished = lines.pop();
    for (const line of lines) show(JSON.parse(line));
  }
}

/** The server has escaped the html. A delta is plain text. */
function show({ kind, html, delta }) {
  if (delta !== undefined) return draft.append(delta);
  draft.replaceChildren();
  if (kind === "decision") transcript.querySelector(".decisions")?.remove();
  if (kind === "question") {
    questionForm.elements.question.value = "";
    messagesLeft.textContent -= 1;
  }
  draft.insertAdjacentHTML("beforebegin", html);
  questionForm.scrollIntoView({ block: "nearest" });
}

function setBusy(isBusy) {
  draft.replaceChildren();
  if (isBusy) transcript.append(draft);
  else draft.remove();
  for (const button of document.querySelectorAll("main button")) button.disabled = isBusy;
}
