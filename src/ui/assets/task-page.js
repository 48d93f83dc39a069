// A confirmation or a refusal is the answer to a form that was sent, so a browser can't fetch it again. This puts
// the form's own address in its place in the history, so that Back leads to the form and not to an error page.

const address = document.querySelector("[data-form-address]")?.getAttribute("data-form-address");
if (address) history.replaceState(null, "", address);
