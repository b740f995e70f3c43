// Helpers to find and create elements. The pages of `serve` use them too.

/**
 * Returns the element that has this id.
 * @type {<Id extends string>(id: Id) => Id extends keyof ElementsById ? ElementsById[Id] : HTMLElement}
 */
const byId = (id) => /** @type {any} */ (document.getElementById(id));
/** Returns the JSON that an element holds. */
const dataIn = (id) => JSON.parse(byId(id).textContent);

/**
 * Creates an element. Strings among the children become text, never markup.
 * @param {keyof HTMLElementTagNameMap} tag
 * @param {string} className
 * @param {...(Node | string)} children
 * @returns {HTMLElement}
 */
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/** Writes an element's `data-says` sentence into it, with a value in place of `{}`. */
function fill(part, value) {
  const [before, after] = part.dataset.says.split("{}");
  part.replaceChildren(before, element("b", "", value), after);
}
