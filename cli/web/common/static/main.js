// Starts a page's scripts. They only send requests and show answers: the server decides and words everything.

import { byId, changeTheme } from "./shared.js";
import { follow, waitForTable } from "./live.js";
import "./notice.js";
import "./panel.js";
import "./boxes.js";
import "./buttons.js";
import "./line.js";
import "./uploads.js";
import "./downloads.js";
import "./worlds.js";
import "./why.js";
import "./receipt.js";
import "./mending.js";
import "./copy.js";
import "./replay.js";
import "./floating.js";

byId("theme").addEventListener("click", changeTheme);
byId("language").addEventListener("click", () => {
  document.cookie = `greffier-lang=${byId("language").lang}; path=/; max-age=31536000; samesite=lax`;
  location.reload();
});

if (document.body.dataset.stream) follow(document.body.dataset.stream);
if (document.body.matches(".waiting")) waitForTable();
document.body.classList.add("started");
