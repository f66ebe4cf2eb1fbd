// Every view has an address: `#/view?values`, or `#word` for that word's entry.

// A value of an address may be absent, single or repeated.
const listOf = (valueOrList) => [valueOrList ?? []].flat();

// Empty values are left out, and a list repeats its name.
function queryString(values) {
  const query = new URLSearchParams();
  for (const [name, valueOrList] of Object.entries(values)) {
    for (const value of listOf(valueOrList)) {
      if (value) query.append(name, value);
    }
  }
  return query.toString();
}

// From pairs of a name and a value. A repeated name keeps all its values.
function valuesOf(pairs) {
  const values = Object.create(null);
  for (const [name, value] of pairs) {
    values[name] = name in values ? [values[name], value].flat() : value;
  }
  return values;
}

const address = (view, values) => `#/${view}?${queryString(values)}`;

function currentAddress() {
  const [path, query] = location.hash.slice(1).split(/\?(.*)/);
  if (path.startsWith("/")) {
    return { view: path.slice(1), values: valuesOf(new URLSearchParams(query)) };
  }
  // Read as a parameter, which forgives a stray `%`.
  const word = new URLSearchParams(`word=${path}`).get("word");
  return { view: "word", values: { word: word || data.first } };
}

// The part of the corpus that the page is limited to. Links keep it.
const currentParts = () => listOf(currentAddress().values.where);

// A link to a view.
const go = (view, values, text) => make("a", { href: address(view, values) }, text);

// `typed` is the text that was taken for the word. The entry offers that text's other readings.
function wordAddress(word, typed = "") {
  const where = currentParts();
  const isPlain = !where.length && (!typed || typed === lemma(word));
  return isPlain ? `#${encodeURIComponent(word)}` : address("word", { word, typed, where });
}

// A link to a word's entry, or plain text if the page has no such entry.
function link(word, text = lemma(word), typed = "") {
  if (!hasEntry(word)) return croatian("span", text);
  return make("a", { href: wordAddress(word, typed), lang: "hr" }, text);
}

// A count, which opens the lines that it counts. `query` holds the concordance's values.
function countLink(count, query) {
  if (!SERVED || !count) return number(count);
  return make("a", { href: address("concordance", query), className: "count" }, number(count));
}

// The words that a text may also be. `linkTo` makes the link to one of them.
function otherReadings(typed, others, linkTo) {
  if (!others.length) return "";
  const links = others.map((word) => linkTo(word, labelled(word)));
  return make("p", { className: "readings" }, small(`“${typed}” may also be`), links);
}

function navigate(hash) {
  if (location.hash === hash) show();
  else location.hash = hash;
}
