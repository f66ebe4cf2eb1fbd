// The keys that move about the page.

const MOVES = {
  j: { selector: ".proposal", by: 1 },
  k: { selector: ".proposal", by: -1 },
  "]": { selector: ".card", by: 1 },
  "[": { selector: ".card", by: -1 },
};

// Moves the focus `by` places among the selected elements, or else to the first of them.
function step(selector, by) {
  const nodes = [...main.querySelectorAll(selector)];
  const current = nodes.indexOf(document.activeElement.closest(selector));
  const next = current < 0 ? 0 : Math.max(current + by, 0);
  nodes[next]?.focus();
}

function elementWithKey(key) {
  const nodes = [...document.querySelectorAll("[data-key], [accesskey]")];
  return nodes.find((node) => (node.dataset.key ?? node.accessKey) === key);
}

function onKey(event) {
  const { key } = event;
  if (key === "Escape") return main.focus({ preventScroll: true });
  const isModified = event.ctrlKey || event.metaKey || event.altKey;
  if (isModified || event.target.matches("input, select, textarea")) return;
  if (key === "/") searchBox.select();
  else if (Object.hasOwn(MOVES, key)) step(MOVES[key].selector, MOVES[key].by);
  else if (/^[1-9]$/.test(key)) main.querySelectorAll("h3")[Number(key) - 1]?.focus();
  else if (elementWithKey(key)) elementWithKey(key).click();
  else return;
  event.preventDefault();
}
