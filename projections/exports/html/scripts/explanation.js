// Lays out an entry's explanation when it is opened. See explanations.py.

let explanations;

/** Splits a text so that only its very long words may break, as they would widen a table on a phone. */
const breakable = (text) => text.split(/(\S{16,})/).map((part, at) => (at % 2 ? element("span", "breakable", part) : part));

const blockLayouts = {
  line: (text, tone) => element("p", tone, text),

  table(rows, right) {
    const cell = (text, column) => element("td", right.includes(column) ? "figure" : "", ...breakable(text));
    return element("table", "", ...rows.map((row) => element("tr", "", ...row.map(cell))));
  },

  told(number, story, asides) {
    const link = element("a", "", `#${number}`);
    if (byId(number)) link.setAttribute("href", `#${number}`);
    const quiet = asides.map((aside) => element("span", "quiet", ` · ${aside}`));
    return element("p", "step", link, " ", story, ...quiet);
  },
};

function layBlock(slot) {
  const [kind, indent, ...parts] = explanations.blocks[slot];
  const block = blockLayouts[kind](...parts);
  block.style.setProperty("--indent", indent);
  return block;
}

function laySection(slot) {
  const [kind, title, blocks] = explanations.sections[slot];
  return element("section", kind, element("h4", "kicker", title), ...blocks.map(layBlock));
}

/** Opens or closes an entry's explanation. Without `open`, toggles it. */
function explain(place, open) {
  const entry = entries[place];
  const shown = entry.querySelector(".explanation");
  open ??= !shown;
  entry.querySelector(".open").setAttribute("aria-expanded", open);
  if (!open) shown?.remove();
  else if (!shown) {
    explanations ??= dataIn("explanations-data");
    entry.append(element("div", "explanation", ...explanations.entries[place].map(laySection)));
  }
}
