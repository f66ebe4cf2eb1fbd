// The frame of the page: it shows the view of the current address, and starts everything else.

const MOST_REMEMBERED = 30;

const main = document.getElementById("entry");
const siteTitle = document.title;
// The views that were left, by their step in the browser's history, so that Back finds them as
// they were: with their rows open, their place and their focus.
const remembered = new Map();
let shownStep = null;
// Aborted when another view is asked for, so that a slow one cannot replace a later one.
let leavingView = new AbortController();

async function render({ view, values }) {
  try {
    if (Object.hasOwn(views, view)) return await views[view](values);
    return ["No such page", warning(`There is nothing at this address. ${scopeNote()}`)];
  } catch (error) {
    return ["Cannot show this", warning(error.message)];
  }
}

// Shows the view of the current address anew.
async function show() {
  const { signal } = startView();
  main.ariaBusy = "true";
  const [title, ...body] = await render(currentAddress());
  if (signal.aborted) return;
  const isFirst = shownStep === null;
  const menuInUse = main.querySelector("select:focus")?.name;
  const isTyping =
    document.activeElement === searchBox && searchBox.value !== searchBox.defaultValue;
  place([make("h2", { lang: "hr" }, title), ...body.flat(Infinity)]);
  if (isTyping || (isFirst && !main.querySelector(".proposal"))) return;
  const sameMenu = menuInUse && main.querySelector(`select[name="${menuInUse}"]`);
  if (!sameMenu) scrollTo(0, 0);
  (sameMenu || firstToFocus()).focus({ preventScroll: true });
}

function startView() {
  leavingView.abort();
  leavingView = new AbortController();
  const { values } = currentAddress();
  resetSearchBox(values);
  for (const tab of document.querySelectorAll("[data-view]")) {
    tab.href = address(tab.dataset.view, { where: values.where });
  }
  return leavingView;
}

function place(nodes) {
  main.replaceChildren(...nodes);
  main.ariaBusy = "false";
  document.title = `${main.firstChild.textContent} – ${siteTitle}`;
  if (!history.state) history.replaceState({ step: Math.random() }, "");
  shownStep = history.state.step;
}

function firstToFocus() {
  return main.querySelector(".proposal, :not(.panel *, .edit *):required:invalid") ?? main;
}

function rememberShownView() {
  remembered.delete(shownStep);
  // A view with a warning is asked for again, since its cause may have passed.
  if (main.querySelector(":scope > .warning")) return;
  const focused = main.contains(document.activeElement) ? document.activeElement : main;
  remembered.set(shownStep, { nodes: [...main.childNodes], scroll: scrollY, focused });
  if (remembered.size > MOST_REMEMBERED) remembered.delete(remembered.keys().next().value);
}

function followAddress() {
  rememberShownView();
  const earlier = remembered.get(history.state?.step);
  if (!earlier) return show();
  startView();
  place(earlier.nodes);
  // Its forms still hold what was entered to leave it.
  for (const form of main.querySelectorAll("form")) form.reset();
  for (const panel of main.querySelectorAll(".panel")) panel.open = false;
  scrollTo(0, earlier.scroll);
  earlier.focused.focus({ preventScroll: true });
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
  history.scrollRestoration = "manual";
  listenToSearchBox();
  addEventListener("hashchange", followAddress);
  addEventListener("keydown", onKey);
  show();
}

start().catch((error) => matches.replaceChildren(small(`Cannot start: ${error.message}`)));
