// Asks the server for a challenge, has the browser answer it, and posts the answer with the form.
const form = document.querySelector("form[data-passkey]");
const problem = form?.querySelector("[role=alert]");

async function answerChallenge() {
  if (!window.PublicKeyCredential?.parseRequestOptionsFromJSON) {
    throw new Error("This browser cannot use passkeys. Update it, or use another.");
  }
  const response = await fetch(`${form.action}/options`, { method: "POST" });
  if (!response.ok) throw new Error("This page is out of date. Load it again.");
  const options = await response.json();
  return form.dataset.passkey === "create"
    ? navigator.credentials.create({ publicKey: PublicKeyCredential.parseCreationOptionsFromJSON(options) })
    : navigator.credentials.get({ publicKey: PublicKeyCredential.parseRequestOptionsFromJSON(options) });
}

form?.addEventListener("submit", async (event) => {
  event.preventDefault();
  problem.hidden = true;
  try {
    form.elements.answer.value = JSON.stringify(await answerChallenge());
    form.submit();
  } catch (error) {
    const wasCancelled = error.name === "NotAllowedError";
    problem.textContent = wasCancelled ? "No passkey was used. Try again when you are ready." : error.message;
    problem.hidden = false;
  }
});
