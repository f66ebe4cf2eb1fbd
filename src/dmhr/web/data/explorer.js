// The frame of the page: addresses, the search box and the keys. It starts everything else.

const SUGGESTION_DELAY_MS = 120;
const MOVES = {
  j: { selector: ".proposal", by: 1 },
  k: { selector: ".proposal", by: -1 },
  "]": { selector: ".card", by: 1 },
  "[": { selector: ".card", by: -1 },
};

const searchBox = document.getElementById("search");
const matches = document.getElementById("matches");
const main = document.getElementById("entry");
const siteTitle = document.title;
// Counts the views asked for, so that a slow one cannot replace a later one.
let viewsAsked = 0;

// An address is `#/view?values`, or `#word` for that word's entry.
function currentAddress() {
  const [path, query] = location.hash.slice(1).split(/\?(.*)/);
  if (!path.startsWith("/")) {
    return { view: "word", values: { word: decodeURIComponent(path) || data.first } };
  }
  const values = {};
  for (const [name, value] of new URLSearchParams(query)) {
    // A repeated name keeps all its values, for the server to use or refuse.
    values[name] = Object.hasOwn(values, name) ? [values[name], value].flat() : value;
  }
  return { view: path.slice(1), values };
}

async function render() {
  try {
    const { view, values } = currentAddress();
    if (Object.hasOwn(views, view)) return await views[view](values);
    return ["No such page", warning(`There is nothing at this address. ${scopeNote()}`)];
  } catch (error) {
    return ["Cannot show this", warning(error.message)];
  }
}

// Shows the view of the current address. After the user's `event`, the focus moves into it.
async function show(event) {
  const turn = ++viewsAsked;
  const [title, ...body] = await render();
  if (turn !== viewsAsked) return;
  main.replaceChildren(make("h2", { lang: "hr" }, title), ...body.flat(Infinity));
  document.title = `${main.firstChild.textContent} – ${siteTitle}`;
  if (event) {
    scrollTo(0, 0);
    firstToFocus().focus({ preventScroll: true });
  }
}

function firstToFocus() {
  const emptyField = [...main.querySelectorAll("input")].find((field) => !field.value);
  if (emptyField) return emptyField;
  const isReview = location.hash.startsWith("#/review");
  return (isReview ? main.querySelector(".proposal") : null) ?? main;
}

// Lists what the search box may mean, and returns the word that Enter opens, if any.
// A guess is never opened unasked.
async function suggest() {
  const text = searchBox.value;
  if (!text.trim()) {
    matches.replaceChildren(small(scopeNote()));
    return null;
  }
  let likeliest = null;
  let listed;
  try {
    const answer = await ask("search", { text });
    const [first] = answer.readings;
    if (first && hasEntry(first)) likeliest = first;
    listed = suggestionList(text, answer);
    if (!likeliest) listed.push(small(scopeNote()));
  } catch (error) {
    listed = [small(error.message)];
  }
  if (text === searchBox.value) matches.replaceChildren(...listed);
  return likeliest;
}

function suggestionList(text, answer) {
  const labelled = (word) => link(word, `${lemma(word)} (${posOf(word)})`);
  const listed = answer.readings.map(labelled);
  if (!listed.length) listed.push(small("Not found."));
  if (answer.guesses.length) listed.push(small("Did you mean"), ...answer.guesses.map(labelled));
  if (SERVED && text.trim().includes(" ")) {
    listed.push(go("concordance", { text }, "Find the phrase"));
  }
  return listed;
}

function listenToSearchBox() {
  let timer;
  searchBox.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(suggest, SUGGESTION_DELAY_MS);
  });
  searchBox.form.addEventListener("submit", async (event) => {
    event.preventDefault();
    clearTimeout(timer);
    const likeliest = await suggest();
    if (likeliest) location.hash = encodeURIComponent(likeliest);
    else matches.querySelector("a")?.focus();
  });
  searchBox.disabled = false;
}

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
  if (isModified || event.target.matches("input, select")) return;
  if (key === "/") searchBox.select();
  else if (Object.hasOwn(MOVES, key)) step(MOVES[key].selector, MOVES[key].by);
  else if (/^[1-9]$/.test(key)) main.querySelectorAll("h3")[Number(key) - 1]?.focus();
  else if (elementWithKey(key)) elementWithKey(key).click();
  else return;
  event.preventDefault();
}

// The data is JSON, compressed with gzip and written in base 64.
async function unpackData() {
  const packed = atob(document.getElementById("data").textContent);
  const bytes = Uint8Array.from(packed, (character) => character.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).json();
}

async function start() {
  data = await unpackData();
  Object.assign(data, await ask("start"));
  listenToSearchBox();
  addEventListener("hashchange", show);
  addEventListener("keydown", onKey);
  suggest();
  show();
}

start().catch((error) => matches.replaceChildren(small(`Cannot start: ${error.message}`)));
