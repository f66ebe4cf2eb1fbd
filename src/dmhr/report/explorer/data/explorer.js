"use strict";

const POS = { N: "noun", A: "adjective", V: "verb", R: "adverb" };
// For each link, what the listed words are to the entry: forwards, then as an inverse.
const LINKS = {
  Atr: ["its attributes", "attribute of"],
  Obj: ["its objects", "object of"],
  Adv: ["its adverbials", "adverbial of"],
  Atv: ["its complements", "complement of"],
  Pnom: ["its predicatives", "predicative of"],
  Pred: ["its clauses", "clause under"],
  Sb_tr: ["its transitive subjects", "transitive subject of"],
  Sb_intr: ["its intransitive subjects", "intransitive subject of"],
  Verb: ["acts on", "is acted on by"],
};
const MODELS_SHOWN = 6;
const search = document.getElementById("search");
const matches = document.getElementById("matches");
let models, entries, index;

// Strings are always appended as text, never parsed as markup.
function make(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

const lemma = (word) => word.slice(0, -2);
const clean = (text) => text.normalize("NFKC").trim().toLowerCase();
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").replaceAll("đ", "d");
const small = (text) => make("small", {}, text);
const cards = (items, kind = "") => make("div", { className: `cards ${kind}` }, ...items);

function link(word, text = lemma(word)) {
  return entries.has(word)
    ? make("a", { href: `#${encodeURIComponent(word)}`, lang: "hr" }, text)
    : make("span", { lang: "hr" }, text);
}

function card(title, rows) {
  const items = rows.map(([word, note]) => make("li", {}, word, small(note)));
  return make("section", { className: "card" }, make("h4", {}, ...title), make("ol", {}, ...items));
}

function sketchCards(word, tuples) {
  return [...new Set(tuples.map(([name]) => name))].map((name) => {
    const inverse = name.endsWith("-1");
    const base = inverse ? name.slice(0, -2) : name;
    const pattern = inverse ? `… ${base} ${lemma(word)}` : `${lemma(word)} ${base} …`;
    const gloss = Object.hasOwn(LINKS, base) ? LINKS[base][Number(inverse)] : pattern;
    const rows = tuples.filter(([own]) => own === name);
    return card([name, small(gloss)], rows.map(([, other, lmi]) => [link(other), lmi.toFixed(1)]));
  });
}

function questionCard(question) {
  const rows = question.words.map((word, n) => {
    const node = link(word, lemma(word) + (n === question.correct ? " ✓" : ""));
    node.classList.toggle("correct", n === question.correct);
    return [node, models.filter((_, m) => question.picks[m] === n).join(" ")];
  });
  return card([], rows);
}

function show() {
  const word = decodeURIComponent(location.hash.slice(1)) || entries.keys().next().value;
  const entry = entries.get(word);
  const main = document.getElementById("entry");
  if (!entry) return main.replaceChildren();
  const near = models.map((name) =>
    card([name], (entry.near[name] ?? []).map(([other, score]) => [link(other), score.toFixed(2)])));
  const others = near.slice(MODELS_SHOWN);
  const facts = small(`${POS[word.at(-1)]}, ${entry.count.toLocaleString("en")} times`);
  main.replaceChildren(
    make("h2", { lang: "hr" }, `${lemma(word)} `, facts),
    make("h3", {}, "Neighbours under each model"),
    cards(near.slice(0, MODELS_SHOWN)),
    others.length ? make("details", {}, make("summary", {}, `${others.length} more models`), cards(others)) : "",
    make("h3", {}, "Word sketch ", small("by LMI")),
    entry.sketch.length ? cards(sketchCards(word, entry.sketch)) : "The tensor has no tuples for this word.",
    make("h3", {}, "Questions ", small("with the models that chose each answer")),
    entry.questions.length ? cards(entry.questions.map(questionCard), "wide") : "This word is the target of no question.",
  );
}

// Exact lemmas, then exact forms, then the same without diacritics, then beginnings.
function find(typed) {
  const text = clean(typed);
  const bare = plain(text);
  const tests = [
    (item) => item.lemma === text,
    (item) => item.forms.has(text),
    (item) => item.bare.has(bare),
    (item) => plain(item.lemma).startsWith(bare),
    (item) => bare.length > 3 && plain(item.lemma).startsWith(bare.slice(0, -2)),
  ];
  return [...new Set(tests.flatMap((test) => index.filter(test).map((item) => item.word)))].slice(0, 10);
}

function suggest() {
  const found = search.value.trim() ? find(search.value) : [];
  const links = found.map((word) => link(word, `${lemma(word)} (${POS[word.at(-1)]})`));
  const scope = `This page has the ${entries.size.toLocaleString("en")} most frequent words; the dmhr command knows the rest.`;
  matches.replaceChildren(...(links.length ? links : [small(search.value.trim() ? `Not found. ${scope}` : scope)]));
  return found;
}

async function start() {
  const bytes = Uint8Array.from(atob(document.getElementById("data").textContent), (c) => c.charCodeAt(0));
  const data = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
  models = data.models;
  entries = new Map(data.entries);
  index = data.entries.map(([word, { forms = [] }]) => (
    { word, lemma: lemma(word), forms: new Set(forms), bare: new Set([lemma(word), ...forms].map(plain)) }));
  search.addEventListener("input", suggest);
  search.form.addEventListener("submit", (event) => {
    event.preventDefault();
    const [best] = suggest();
    if (best) location.hash = encodeURIComponent(best);
  });
  addEventListener("hashchange", show);
  search.disabled = false;
  suggest();
  show();
}

start();
