// Fetches a download in place, so that the page can say that it is being made, or why it was not.

import { byId } from "./shared.js";
import { fieldsOf } from "./requests.js";

function save(answer, blob) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(blob);
  link.download = decodeURIComponent(answer.headers.get("content-disposition").split("''")[1]);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  return link.download;
}

async function download(form, button) {
  const isVolume = button.name === "volume";
  const values = isVolume ? new URLSearchParams(button.value) : fieldsOf(form);
  if (!isVolume) values.set(button.name, button.value);
  // The buttons of the other volumes stay.
  const report = isVolume ? form.querySelector(".report").appendChild(document.createElement("p")) : form.querySelector(".report");
  button.disabled = true;
  report.textContent = form.dataset.making;
  report.scrollIntoView({ block: "nearest" });
  try {
    const answer = await fetch(`${form.action}?${values}`);
    if (answer.ok) {
      const name = save(answer, await answer.blob());
      report.textContent = `${form.dataset.made} ${name} ${decodeURIComponent(answer.headers.get("x-warning") ?? "")}`;
    } else report.innerHTML = (await answer.json()).said;
  } catch {
    report.textContent = byId("offline").textContent;
  }
  button.disabled = false;
}

for (const form of document.querySelectorAll("form[data-making]")) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    download(form, /** @type {SubmitEvent} */ (event).submitter);
  });
}
