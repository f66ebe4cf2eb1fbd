const [box, matches, main] = ["search", "matches", "entry"].map((id) => document.getElementById(id));
const siteTitle = document.title;
let shown = 0;

function route() {
  const [path, query] = location.hash.slice(1).split(/\?(.*)/);
  if (path.startsWith("/")) return [path.slice(1), Object.fromEntries(new URLSearchParams(query))];
  return ["word", { word: decodeURIComponent(path) || data.first }];
}

async function render() {
  const [name, values] = route();
  if (!Object.hasOwn(views, name)) return ["No such page", warning(`There is nothing at this address. ${scope()}`)];
  return views[name](values);
}

async function show(event) {
  const turn = ++shown;
  const [title, ...body] = await render().catch((error) => ["Cannot show this", warning(error.message)]);
  if (turn !== shown) return;
  main.replaceChildren(make("h2", { lang: "hr" }, title), ...body.flat(3));
  document.title = `${main.firstChild.textContent} – ${siteTitle}`;
  if (!event) return;
  scrollTo(0, 0);
  const empty = [...main.querySelectorAll("input")].find((field) => !field.value);
  (empty ?? (route()[0] === "review" && main.querySelector(".proposal") || main)).focus({ preventScroll: true });
}

// Returns the word that Enter opens. A guess is never opened unasked.
async function suggest() {
  const text = box.value;
  const none = { readings: [], guesses: [] };
  const { readings, guesses } = text.trim() ? await ask("search", { text }).catch((error) => ({ ...none, error })) : none;
  const links = (words) => words.map((word) => link(word, `${lemma(word)} (${posOf(word)})`));
  const here = hasEntry(readings[0] ?? "") && readings[0];
  if (text === box.value) {
    matches.replaceChildren(
      ...links(readings), ...(text.trim() && !readings.length ? [small("Not found.")] : []),
      ...(guesses.length ? [small("Did you mean"), ...links(guesses)] : []),
      SERVED && text.trim().includes(" ") ? go("concordance", { text }, "Find the phrase") : "",
      here ? "" : small(scope()));
  }
  return here;
}

function step(selector, by) {
  const nodes = [...main.querySelectorAll(selector)];
  const own = nodes.indexOf(document.activeElement.closest(selector));
  nodes[Math.max(own < 0 ? 0 : own + by, 0)]?.focus();
}

function onKey(event) {
  if (event.key === "Escape") return main.focus({ preventScroll: true });
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input, select")) return;
  const moves = { j: [".proposal", 1], k: [".proposal", -1], "]": [".card", 1], "[": [".card", -1] };
  const shortcut = [...document.querySelectorAll("[data-key], [accesskey]")].find((node) => (node.dataset.key ?? node.accessKey) === event.key);
  if (event.key === "/") box.select();
  else if (Object.hasOwn(moves, event.key)) step(...moves[event.key]);
  else if (/^[1-9]$/.test(event.key)) main.querySelectorAll("h3")[event.key - 1]?.focus();
  else if (shortcut) shortcut.click();
  else return;
  event.preventDefault();
}

async function start() {
  const bytes = Uint8Array.from(atob(document.getElementById("data").textContent), (c) => c.charCodeAt(0));
  data = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
  Object.assign(data, await ask("start"));
  let waiting;
  box.addEventListener("input", () => {
    clearTimeout(waiting);
    waiting = setTimeout(suggest, 120);
  });
  box.form.addEventListener("submit", async (event) => {
    event.preventDefault();
    clearTimeout(waiting);
    const best = await suggest();
    if (best) location.hash = encodeURIComponent(best);
    else matches.querySelector("a")?.focus();
  });
  addEventListener("hashchange", show);
  addEventListener("keydown", onKey);
  box.disabled = false;
  suggest();
  show();
}

start();
