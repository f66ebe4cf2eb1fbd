const POS = {
  N: "noun", A: "adjective", V: "verb", R: "adverb", P: "pronoun", S: "preposition",
  C: "conjunction", M: "numeral", Q: "particle", I: "interjection",
};
const views = {};
let data;

// Strings are always appended as text, never parsed as markup.
function make(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.flat(2));
  return node;
}

const lemma = (word) => word.slice(0, -2);
const posOf = (word) => POS[word.at(-1)] ?? "other";
const number = (value) => value.toLocaleString("en");
const small = (...text) => make("small", {}, ...text);
const croatian = (tag, ...text) => make(tag, { lang: "hr" }, ...text);
const warning = (text) => make("p", { className: "warning" }, text);
const heading = (text, note = "") => make("h3", { tabIndex: -1 }, `${text} `, small(note));
const cards = (items, kind = "") => make("div", { className: `cards ${kind}` }, items);
const row = (...cells) => make("li", { className: "row" }, cells);
const card = (title, rows) =>
  make("section", { className: "card", tabIndex: -1 }, make("h4", {}, title), make("ol", {}, rows));
const filled = (values) => new URLSearchParams(Object.entries(values).filter(([, value]) => value));
const address = (view, values) => `#/${view}?${filled(values)}`;
const go = (view, values, text) => make("a", { href: address(view, values) }, text);
const sentence = ({ left, match, right }) => croatian("p", left, make("mark", {}, match), right);

function link(word, text = lemma(word)) {
  return hasEntry(word)
    ? make("a", { href: `#${encodeURIComponent(word)}`, lang: "hr" }, text)
    : croatian("span", text);
}

function grouped(rows, key) {
  const groups = new Map();
  for (const own of rows) groups.set(key(own), [...(groups.get(key(own)) ?? []), own]);
  return [...groups];
}

// A fold whose content is made when it is first opened.
function fold(summary, fill) {
  const body = make("div", { className: "opened" });
  const node = make("details", {}, summary, body);
  const load = () => fill().catch((error) => [warning(error.message)]);
  node.addEventListener("toggle", async () => body.replaceChildren(...(await load())), { once: true });
  return node;
}
