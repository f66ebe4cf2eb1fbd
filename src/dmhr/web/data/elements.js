// Small builders of the page's elements, which every view uses.

const PARTS_OF_SPEECH = {
  N: "noun", A: "adjective", V: "verb", R: "adverb", P: "pronoun", S: "preposition",
  C: "conjunction", M: "numeral", Q: "particle", I: "interjection", Y: "abbreviation",
  Z: "punctuation",
};

// Each view takes the values in its address, and returns its title followed by its body.
const views = {};
// What web/page.py packed into the page. It is unpacked at the start.
let data;

// Strings are always appended as text, never parsed as markup. Children may be nested in lists.
function make(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.flat(Infinity));
  return node;
}

const lemma = (word) => word.slice(0, -2);
const isName = (word) => lemma(word) !== lemma(word).toLowerCase();
const posOf = (word) => (isName(word) ? "name" : (PARTS_OF_SPEECH[word.at(-1)] ?? "other"));
const labelled = (word) => `${lemma(word)} (${posOf(word)})`;
// Whether a text names one word exactly, as `kuća_N` does.
const isExact = (text) => /^[^_"[|*?]+_[A-Z]$/.test(text);
const withoutTag = (text) => (isExact(text) ? lemma(text) : text);

const number = (value) => value.toLocaleString("en");
const decimal = (value, digits = 1) =>
  value.toLocaleString("en", { minimumFractionDigits: digits, maximumFractionDigits: digits });
const plural = (count, noun) => (count === 1 ? noun : `${noun}s`);
const counted = (count, noun) => `${number(count)} ${plural(count, noun)}`;

const small = (...text) => make("small", {}, text);
const croatian = (tag, ...text) => make(tag, { lang: "hr" }, text);
const warning = (text) => make("p", { className: "warning" }, text);
const heading = (text, note = "") => make("h3", { tabIndex: -1 }, `${text} `, small(note));
const sentence = ({ left, match, right }) => croatian("p", left, make("mark", {}, match), right);
const row = (...cells) => make("li", { className: "row" }, cells);
const cards = (items, width = "") => make("div", { className: `cards ${width}` }, items);

function card(title, rows) {
  const properties = { className: "card", tabIndex: -1 };
  return make("section", properties, make("h4", {}, title), make("ol", {}, rows));
}

// Pairs of a relation and its rows, in the order of their first rows.
function byRelation(rows) {
  const groups = new Map();
  for (const item of rows) {
    if (!groups.has(item.relation)) groups.set(item.relation, []);
    groups.get(item.relation).push(item);
  }
  return [...groups];
}

// A fold whose content is made when it is opened, until that has succeeded once.
function fold(summary, makeContent) {
  const body = make("div", { className: "opened" });
  const details = make("details", {}, summary, body);
  let filled = false;
  details.addEventListener("toggle", async () => {
    if (filled || !details.open) return;
    try {
      body.replaceChildren(...(await makeContent()));
      filled = true;
    } catch (error) {
      body.replaceChildren(warning(error.message));
    }
  });
  return details;
}
