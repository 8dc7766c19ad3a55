// Sends the next step of a check, so that nobody has to press the button.
document.querySelector("#go-on form")?.requestSubmit();
