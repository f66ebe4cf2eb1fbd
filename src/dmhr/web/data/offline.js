const SERVED = false;
let entries, readings;
const hasEntry = (word) => entries.has(word);
const scope = () => `This page has the ${number(entries.size)} most frequent words. \`dmhr serve\` has all, with concordances.`;
const bare = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").replaceAll("đ", "d");

function respellings(text) {
  const pieces = text.slice(0, 60).split(new RegExp(`(${Object.keys(data.spellings).join("|")})`));
  const options = (piece) => (Object.hasOwn(data.spellings, piece) ? data.spellings[piece] : [piece]);
  return pieces.reduce((made, piece) => made.flatMap((start) => options(piece).map((end) => start + end)).slice(0, 3000), [""]);
}

function oneTypoApart(first, second) {
  let start = 0;
  while (start < first.length && first[start] === second[start]) start++;
  const [a, b] = [first.slice(start), second.slice(start)];
  return a.slice(1) === b.slice(1) || a.slice(1) === b || a === b.slice(1) || a[1] + a[0] + a.slice(2) === b;
}

function search(typed) {
  const text = typed.normalize("NFKC").trim().toLowerCase().replace(/\s+/g, " ");
  const tagged = text.slice(0, -1) + text.slice(-1).toUpperCase();
  if (entries.has(tagged)) return { readings: [tagged], guesses: [] };
  if (/^se | se$/.test(text)) {
    const plain = search(text.replace(/^se | se$/, ""));
    const withSe = (words) => words.map((word) => word.replace(/_V$/, " se_V")).filter((word) => / se_V$/.test(word) && hasEntry(word));
    return { readings: withSe(plain.readings), guesses: withSe(plain.guesses) };
  }
  const exact = readings.get(text) ?? [];
  let texts = respellings(text).filter((own) => readings.has(own));
  if (!texts.length) texts = [...readings.keys()].filter((own) => Math.abs(own.length - text.length) < 2 && oneTypoApart(bare(own), bare(text)));
  const others = new Set(texts.flatMap((own) => readings.get(own)).filter((word) => hasEntry(word) && !exact.includes(word)));
  return { readings: exact, guesses: [...others].sort((a, b) => entries.get(b).count - entries.get(a).count).slice(0, 5) };
}

async function ask(name, values) {
  entries ??= new Map(data.entries);
  readings ??= new Map(data.readings);
  if (name === "start") return { first: data.entries.find(([word]) => word.endsWith("_N"))?.[0] ?? "" };
  if (name === "search") return search(values.text);
  return name === "near" ? entries.get(values.word).near : entries.get(values.word);
}
