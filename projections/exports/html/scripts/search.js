// Filters the story by words, ignoring accents, and by character.

const MOST_HIGHLIGHTED = 200;
const SPELLINGS = { œ: "oe", æ: "ae", "’": "'", "‘": "'", ʼ: "'", "−": "-" };
const SMALL_WORDS = new Set(byId("story").dataset.smallWords.split(" "));
let searchable;

/** The places of the entries that are shown. */
let matches = entries.map((_, place) => place);

/** Returns the first match from a place on, in a direction, or else the nearest one behind it. */
function matchFrom(place, way) {
  const before = lastAtMost(matches, way > 0 ? place - 1 : place);
  return way > 0 ? (matches[before + 1] ?? matches[before]) : (matches[before] ?? matches[0]);
}

function matchNear(place) {
  const [before, after] = [matchFrom(place, -1), matchFrom(place, 1)];
  return place - before <= after - place ? before : after;
}

const plain = (text) =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/\p{M}/gu, "")
    .replace(/[œæ’‘ʼ−]/g, (letter) => SPELLINGS[letter]);

const sentencesOf = (entry) => [...entry.children].filter((part) => part.tagName === "P");

const renamed = characters
  .filter(({ former }) => former.length)
  .map(({ id, name, former }) => {
    const names = [name, ...former].map(plain);
    const any = names.map((each) => each.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|");
    return { id: `${id}`, names, mention: new RegExp(`(?:^|[^\\p{L}\\p{N}])(?:${any})(?![\\p{L}\\p{N}])`, "u") };
  });

const involves = (entry, who) => entry.getAttribute("data-who").split(" ").includes(who);

/** Adds to an entry's text the other names of each renamed character in it, so that any finds it.
 *  A note involves nobody, and keeps the name as typed. */
function withOtherNames(text, entry) {
  const named = renamed.filter(({ id, mention }) => (!entry.dataset.who || involves(entry, id)) && mention.test(text));
  return [text, ...named.flatMap(({ names }) => names)].join("\n");
}

/** Splits a search into words. Small words such as "the" are dropped, unless it has no others. */
function wordsIn(query) {
  const words = plain(query).split(/[\s',]+/).filter(Boolean);
  const others = words.filter((word) => !SMALL_WORDS.has(word));
  return others.length ? others : words;
}

/** Builds each entry's text for the search, with the titles of its session and its scene. */
function prepareSearch() {
  let titles = "";
  searchable ??= entries.map((entry) => {
    // An entry has `data-titles` only where they differ from those of the entry before it.
    if (entry.hasAttribute("data-titles")) titles = plain(entry.getAttribute("data-titles"));
    let text = `#${entry.id}`;
    for (let part = entry.firstElementChild; part; part = part.nextElementSibling) {
      if (part.tagName === "P") text += `\n${part.textContent}`;
    }
    return `${titles}\n${withOtherNames(plain(text), entry)}`;
  });
}

/** Yields the range of each occurrence of these words in a text node. */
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
  const headings = words.length ? [...sessions, ...scenes].map(({ row }) => row).filter((row) => !row.hidden) : [];
  const sentences = places.flatMap((place) => sentencesOf(entries[place]));
  for (const sentence of [...headings.slice(0, MOST_HIGHLIGHTED), ...sentences]) {
    const texts = document.createTreeWalker(sentence, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) for (const range of rangesOf(words, texts.currentNode)) found.add(range);
  }
  CSS.highlights.set("found", found);
}

/** Returns the other names of the characters that a word finds, so that they are highlighted too. */
function namesFoundBy(word) {
  const found = renamed.filter(({ names }) => names.some((name) => name.includes(word)));
  return found.flatMap(({ names }) => names.filter((name) => !name.includes(word)));
}

/** Hides the rows that do not match. A heading stays if something under it matches. */
function showMatches(fitting, foldRows, narrowed) {
  const shown = new Set([...matches.map((place) => entries[place]), ...foldRows]);
  for (const headings of [sessions, scenes]) {
    headings.forEach(({ row, place }, index) => {
      const first = fitting[lastAtMost(fitting, place - 1) + 1];
      if (first < (headings[index + 1]?.place ?? Infinity)) shown.add(row);
    });
  }
  for (const leaf of leaves) {
    let count = 0;
    for (let node = leaf.firstElementChild; node; node = node.nextElementSibling) {
      const row = /** @type {HTMLElement} */ (node);
      const hidden = (narrowed || row.tagName === "ARTICLE") && !shown.has(row);
      if (row.hidden !== hidden) row.hidden = hidden;
      if (!hidden) count++;
    }
    leaf.hidden = !count;
    leaf.style.setProperty("--rows", String(count));
  }
}

/** Shows only the entries that hold every word of `query` and involve `who`. */
function search(query, who) {
  const words = wordsIn(query);
  const narrowed = Boolean(words.length || who);
  if (words.length) prepareSearch();
  const fits = (place) =>
    words.every((word) => searchable[place].includes(word)) &&
    (!who || involves(entries[place], who));
  const fitting = [...entries.keys()].filter(fits);
  matches = fitting.filter((place) => !isFolded(place));
  showMatches(fitting, labelFolds(fits), narrowed);
  highlight([...words, ...words.flatMap(namesFoundBy)]);
  byId("story").classList.toggle("narrowed", narrowed);
  byId("found").textContent = narrowed ? `${fitting.length} / ${entries.length}` : "";
  byId("unmatched").hidden = fitting.length > 0;
}
