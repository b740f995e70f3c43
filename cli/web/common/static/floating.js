// Gives the style sheets the height of each box that floats at the foot of the page. They stack
// those boxes, and leave room to scroll the page's own buttons clear of them.

const HEIGHTS = { ".action-bar": "--bottom", "#inbox": "--inbox", "#notice": "--notice" };

for (const [selector, property] of Object.entries(HEIGHTS)) {
  const box = document.querySelector(selector);
  const measure = () => document.documentElement.style.setProperty(property, `${box.getBoundingClientRect().height}px`);
  if (box) new ResizeObserver(measure).observe(box);
}
