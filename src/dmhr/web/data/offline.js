// Answering from the data inside the page, where served.js would ask the server.
// The readings of each form, and the table of spellings, come from api/search.py.

const SERVED = false;
const MOST_LETTERS_RESPELLED = 60;
const MOST_SPELLINGS = 3000;
const MOST_GUESSES = 5;
const SE = /^se | se$/;

let entries; // from a word to its entry
let readings; // from a form or lemma to its words, the likeliest first

const hasEntry = (word) => entries.has(word);

function scopeNote() {
  const size = number(entries.size);
  return `This page has the ${size} most frequent words. \`dmhr serve\` has all, with concordances.`;
}

async function ask(name, values) {
  entries ??= new Map(data.entries);
  readings ??= new Map(data.readings);
  if (name === "start") return { first: [...entries.keys()].find(isNoun) ?? "" };
  if (name === "search") return search(values.text);
  if (name === "near") return entries.get(values.word).near;
  return entryOf(values);
}

// With all else that the typed text may have meant.
function entryOf({ word: asked, typed }) {
  // An address may have the word in the papers' spelling.
  const isRespelling = (other) => hasEntry(other) && other.at(-1) === asked.at(-1);
  const word = hasEntry(asked) ? asked : readings.get(lemma(asked))?.find(isRespelling);
  if (!word) return null;
  const entry = entries.get(word);
  const meant = search(typed ?? lemma(word));
  const commoner = meant.guesses.filter((guess) => entries.get(guess).count > entry.count);
  return { ...entry, word, others: [...meant.readings, ...commoner.slice(0, 1)] };
}

const isNoun = (word) => word.endsWith("_N");

function search(typed) {
  const written = typed.normalize("NFKC").trim().replace(/\s+/g, " ");
  const text = written.toLowerCase();
  const withTag = (word) => word.slice(0, -1) + word.slice(-1).toUpperCase();
  const exactWord = [written, text].map(withTag).find(hasEntry);
  if (exactWord) return { readings: [exactWord], guesses: [] };
  if (SE.test(text)) {
    const withoutSe = search(text.replace(SE, ""));
    return { readings: reflexives(withoutSe.readings), guesses: reflexives(withoutSe.guesses) };
  }
  const exact = readings.get(text) ?? [];
  return { readings: exact, guesses: guesses(text, exact) };
}

function reflexives(words) {
  const verbs = words.filter((word) => word.endsWith("_V"));
  return verbs.map((verb) => `${lemma(verb)} se_V`).filter(hasEntry);
}

// The words of the text's respellings, or else those a typo away; the commonest first.
function guesses(text, exact) {
  let forms = respellings(text).filter((form) => readings.has(form));
  if (!forms.length && !exact.length) forms = nearlySpelled(text);
  const words = new Set(forms.flatMap((form) => readings.get(form)));
  return [...words]
    .filter((word) => hasEntry(word) && !exact.includes(word))
    .sort((first, second) => entries.get(second).count - entries.get(first).count)
    .slice(0, MOST_GUESSES);
}

function respellings(text) {
  const doubtfulLetters = new RegExp(`(${Object.keys(data.spellings).join("|")})`);
  let spellings = [""];
  for (const piece of text.slice(0, MOST_LETTERS_RESPELLED).split(doubtfulLetters)) {
    const choices = Object.hasOwn(data.spellings, piece) ? data.spellings[piece] : [piece];
    const longer = spellings.flatMap((start) => choices.map((end) => start + end));
    spellings = longer.slice(0, MOST_SPELLINGS);
  }
  return spellings;
}

function nearlySpelled(text) {
  const plain = withoutDiacritics(text);
  return [...readings.keys()]
    .filter((form) => Math.abs(form.length - text.length) <= 1)
    .filter((form) => oneTypoApart(withoutDiacritics(form), plain));
}

function withoutDiacritics(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").replaceAll("đ", "d");
}

function oneTypoApart(first, second) {
  let shared = 0;
  while (shared < first.length && first[shared] === second[shared]) shared++;
  const rest = first.slice(shared);
  const otherRest = second.slice(shared);
  const replaced = rest.slice(1) === otherRest.slice(1);
  const added = rest.slice(1) === otherRest || rest === otherRest.slice(1);
  const swapped = rest[1] + rest[0] + rest.slice(2) === otherRest;
  return replaced || added || swapped;
}
