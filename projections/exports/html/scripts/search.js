// Narrows the story to some words, whatever their accents, and to one character.

const MOST_HIGHLIGHTED = 200;
const SPELLINGS = { œ: "oe", æ: "ae", "’": "'", "‘": "'", ʼ: "'", "−": "-" };
let searchable;

/** The places of the entries that are shown. */
let matches = entries.map((_, place) => place);

const plain = (text) =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/\p{M}/gu, "")
    .replace(/[œæ’‘ʼ−]/g, (letter) => SPELLINGS[letter]);

const sentencesOf = (entry) => [...entry.children].filter((part) => part.tagName === "P");

function prepareSearch() {
  searchable ??= entries.map((entry) => {
    let text = `#${entry.id}`;
    for (let part = entry.firstElementChild; part; part = part.nextElementSibling) {
      if (part.tagName === "P") text += `\n${part.textContent}`;
    }
    return plain(text);
  });
}

function* rangesOf(words, node) {
  // A letter may be longer or shorter once plain, so keep where each plain letter came from.
  const origins = [];
  let [text, offset] = ["", 0];
  for (const letter of node.data) {
    text += plain(letter);
    while (origins.length < text.length) origins.push([offset, offset + letter.length]);
    offset += letter.length;
  }
  for (const word of words) {
    for (let at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + word.length)) {
      const [startOffset, endOffset] = [origins[at][0], origins[at + word.length - 1][1]];
      yield new StaticRange({ startContainer: node, startOffset, endContainer: node, endOffset });
    }
  }
}

function highlight(words) {
  if (!CSS.highlights) return;
  const found = new Highlight();
  const places = words.length ? matches.slice(0, MOST_HIGHLIGHTED) : [];
  for (const sentence of places.flatMap((place) => sentencesOf(entries[place]))) {
    const texts = document.createTreeWalker(sentence, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) for (const range of rangesOf(words, texts.currentNode)) found.add(range);
  }
  CSS.highlights.set("found", found);
}

/** A heading stays if a match is under it, and a leaf knows how many rows it shows. */
function showMatches(narrowed) {
  const shown = new Set(matches.map((place) => entries[place]));
  for (const headings of [sessions, scenes]) {
    headings.forEach(({ row, place }, index) => {
      const first = matches[lastAtMost(matches, place - 1) + 1];
      if (first < (headings[index + 1]?.place ?? Infinity)) shown.add(row);
    });
  }
  for (const leaf of leaves) {
    let count = 0;
    for (let row = leaf.firstElementChild; row; row = row.nextElementSibling) {
      const hidden = narrowed && !shown.has(row);
      if (row.hidden !== hidden) row.hidden = hidden;
      count += !hidden;
    }
    leaf.hidden = !count;
    leaf.style.setProperty("--rows", count);
  }
}

function search(query, who) {
  const words = plain(query).split(/\s+/).filter(Boolean);
  const narrowed = Boolean(words.length || who);
  if (words.length) prepareSearch();
  const fits = (place) =>
    words.every((word) => searchable[place].includes(word)) &&
    (!who || entries[place].getAttribute("data-who").split(" ").includes(who));
  matches = [...entries.keys()].filter(fits);
  showMatches(narrowed);
  highlight(words);
  byId("found").textContent = narrowed ? `${matches.length} / ${entries.length}` : "";
  byId("unmatched").hidden = matches.length > 0;
}
