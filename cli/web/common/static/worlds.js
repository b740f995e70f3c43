// Uploads the chat and the names of a Foundry world, and none of its gigabytes of maps and music.

import { byId } from "./shared.js";
import { sendFile } from "./requests.js";

const whole = (pattern) => new RegExp(`^(?:${pattern})$`);
const listing = (files) => `${JSON.stringify(files.map(({ path, data }) => [path, data.size]))}\n`;

/** Returns the chosen files that an import reads, each with its path in the world's folder. */
function needed(chosen, { wanted, landmarks }) {
  const [isWanted, isLandmark] = [whole(wanted), whole(landmarks)];
  const files = chosen.flatMap((file) => {
    const path = file.webkitRelativePath.replace(/^[^/]*\//, "");
    if (isWanted.test(path)) return [{ path, data: file }];
    return isLandmark.test(path) ? [{ path, data: new Blob() }] : [];
  });
  // A world that Foundry 11 converted may still have its former files, which nothing reads.
  const isReplaced = ({ path }) => path.endsWith(".db") && files.some((other) => other.path === `${path.slice(0, -3)}/CURRENT`);
  return files.filter((file) => !isReplaced(file));
}

/** Returns the files if they fit the upload limits, or else all but the actors if those fit.
 *  The actors only give some speakers their names. */
function fitting(files, { mostBytes, mostFiles }) {
  const size = (some) => some.reduce((sum, { data }) => sum + data.size, listing(some).length);
  const withoutActors = files.filter(({ path }) => !/^(data\/)?actors[./]/.test(path));
  return [files, withoutActors].find((some) => some.length <= Number(mostFiles) && size(some) <= Number(mostBytes));
}

async function send(form) {
  const report = form.querySelector(".report");
  const chosen = [...form.querySelector("[type=file]").files];
  const files = fitting(needed(chosen, form.dataset), form.dataset);
  if (!files) return (report.textContent = form.dataset.large);
  // A browser cannot read a file that has changed since it was chosen.
  const contents = await Promise.all(files.map(({ data }) => data.arrayBuffer())).catch(() => null);
  if (!contents) {
    form.reset();
    return (report.textContent = form.dataset.changed);
  }
  const values = new URLSearchParams({ name: chosen[0].webkitRelativePath.split("/")[0] });
  const body = new Blob([listing(files), ...contents]);
  const answer = await sendFile(form.dataset.world, values, body);
  if (answer) report.innerHTML = answer.said;
  else report.textContent = byId("offline").textContent;
  if (answer?.ok) form.reset();
}

for (const form of document.querySelectorAll("[data-world]")) {
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const button = form.querySelector("button");
    form.querySelector(".report").textContent = form.dataset.reading;
    button.disabled = true;
    await send(form).finally(() => (button.disabled = false));
  });
}
