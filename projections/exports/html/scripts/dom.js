// Small helpers, which the pages of `serve` use too.

const byId = (id) => document.getElementById(id);
const dataIn = (id) => JSON.parse(byId(id).textContent);

/** Strings among the children become text, never markup. */
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/** Writes a part's sentence, with a value where the catalogue left `{}`. */
function fill(part, value) {
  const [before, after] = part.dataset.says.split("{}");
  part.replaceChildren(before, element("b", "", value), after);
}
