// Wires a page up. The server words everything and decides everything: this only carries it.

import { byId, changeTheme } from "./shared.js";
import { follow, waitForTable } from "./live.js";
import "./notice.js";
import "./panel.js";
import "./buttons.js";
import "./line.js";
import "./uploads.js";
import "./worlds.js";
import "./why.js";
import "./receipt.js";

byId("theme").addEventListener("click", changeTheme);
byId("language").addEventListener("click", ({ currentTarget }) => {
  document.cookie = `greffier-lang=${currentTarget.lang}; path=/; max-age=31536000; samesite=lax`;
  location.reload();
});

if (document.body.dataset.stream) follow(document.body.dataset.stream);
if (document.body.matches(".waiting")) waitForTable();
