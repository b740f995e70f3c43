// Connects the controls, the keys and the links to the other scripts, and starts the page.

const on = (id, type, listener) => byId(id).addEventListener(type, listener);
/** The control that the pointer last pressed. It keeps the focus, but Enter is not meant for it. */
let pressed = null;

function stepByHand(way) {
  pause();
  step(way);
}

/** Opens or closes the current entry's explanation, and scrolls it into view. */
function explainInSight(open) {
  const entry = entries[current];
  if (entry.hidden) return;
  pause();
  explain(current, open);
  travel(() => toSight(entry), true);
}

const keys = {
  ArrowLeft: () => stepByHand(-1),
  ArrowRight: () => stepByHand(1),
  Enter: () => (byId("story").hidden ? follow(`#${numbers[current]}`) : explainInSight()),
  Escape() {
    byId("absent").hidden = true;
    explain(current, false);
  },
  p: playOrPause,
  P: playOrPause,
  "/": () => byId("query").focus(),
};

addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (key === "Tab" || (target === scrubber && !Object.hasOwn(keys, key))) pressed = null;
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
  if (target.matches("#query, select")) return;
  if (key === "Enter" && target.matches("a, button") && target !== pressed) return;
  if (!Object.hasOwn(keys, key)) {
    reading = target !== scrubber; // the key may well scroll
    return;
  }
  event.preventDefault();
  // Enter must go on to explain the new entry, and not press whatever had the focus.
  if (key.startsWith("Arrow") && target.closest("#story, .tabs, .contents")) target.blur();
  keys[key]();
});

for (const type of ["wheel", "touchmove", "pointerdown"]) {
  const startReading = ({ target }) => (reading = !target.closest(".live"));
  addEventListener(type, startReading, { passive: true });
}
addEventListener("pointerdown", ({ target }) => (pressed = target.closest("a, button:not(.plot), input")));
addEventListener("scroll", followReader, { passive: true });

addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  const entry = event.target.closest(".entry");
  const fold = event.target.closest(".fold");
  if (link && (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey)) return;
  if (fold) toggleFold(fold);
  if (entry) {
    pause();
    select(placeOf(entry)); // Back returns to the entry that holds the link
    if (event.target.matches(".open")) explainInSight();
  }
  if (link) {
    event.preventDefault();
    follow(link.hash);
  }
});

on("scrubber", "input", () => {
  pause();
  const aim = scrubber.valueAsNumber;
  // A key moves it by one, and the nearest match would be the one that it is leaving.
  go(pressed === scrubber ? matchNear(aim) : matchFrom(aim, Math.sign(aim - current)));
});
on("previous", "click", keys.ArrowLeft);
on("next", "click", keys.ArrowRight);
on("play", "click", playOrPause);
on("speed", "click", changeSpeed);
on("who", "change", narrow);
on("query", "focus", () => setTimeout(prepareSearch));
on("query", "keydown", ({ key }) => key === "Enter" && byId("query").blur());
on("query", "input", () => {
  if (byId("story").hidden) turnTo("story");
  narrow();
});
on("show-story", "click", () => turnTo("story"));
on("show-charts", "click", () => turnTo("charts"));
on("theme", "click", changeTheme);
on("dismiss", "click", () => (byId("absent").hidden = true));

document.documentElement.classList.add("scripted");
layTimeline();
pause();
if (folds.length) refilter();
select(matchFrom(openingPlace, 1) ?? openingPlace);
watchHistory();
