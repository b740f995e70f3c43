// Switches between the light and dark themes. Choosing the system's theme follows the system again.

const SYSTEM_DARK = byId("dark").media;

function wear(theme) {
  byId("dark").media = theme === "dark" ? "screen" : theme === "light" ? "not all" : SYSTEM_DARK;
}

function changeTheme() {
  const dark = !matchMedia(byId("dark").media).matches;
  const theme = dark === matchMedia(SYSTEM_DARK).matches ? null : dark ? "dark" : "light";
  wear(theme);
  remember("localStorage", "theme", theme);
}

wear(recall("localStorage", "theme"));
