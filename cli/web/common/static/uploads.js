// Sends a file, or what was pasted, as the whole body of a request.

import { byId } from "./shared.js";
import { reloadAndNotify } from "./notice.js";
import { fieldsOf, newKey, sendFile } from "./requests.js";

async function upload(form, onlyShow = false) {
  const [report, button] = [form.querySelector(".report"), form.querySelector("button")];
  const [chosen] = form.querySelector("[type=file]").files;
  const file = chosen ?? new File([form.querySelector("textarea")?.value ?? ""], "pasted.tsv");
  const values = fieldsOf(form);
  if (onlyShow) values.delete("shown");
  values.set("name", file.name);
  values.set("submission", (form.dataset.key ??= newKey()));
  button.disabled = true;
  const answer = await sendFile(form.dataset.upload, values, file);
  button.disabled = false;
  if (!answer) report.textContent = byId("offline").textContent;
  else if (answer.go) location.assign(answer.go);
  else if (answer.ok && "reload" in form.dataset) reloadAndNotify(answer.said);
  else report.innerHTML = answer.said;
  if (answer?.ok) form.reset();
}

for (const form of document.querySelectorAll("[data-upload]")) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    upload(form);
  });
  // A choice that changes the table of a spreadsheet shows it again, and records nothing.
  form.addEventListener("change", (event) => /** @type {Element} */ (event.target).matches("[data-redraws]") && upload(form, true));
}
