// What the views of a query share: its heading, its tabs, and the tools that narrow its lines.

const QUERY_TABS = { concordance: "Lines", frequency: "Frequency", collocates: "Collocates" };
// The values of an address that decide which lines there are.
const SELECTING = [
  "text", "form", "collocate", "relation", "where", "near", "not_near", "near_window",
  "sampled_row", "sample", "seed", "row",
];
// In tokens: on each side, or to the left and to the right.
const WINDOWS = [
  ["", "5 on each side"], ["3", "3 on each side"], ["1", "1 on each side"],
  ["10", "10 on each side"],
  ["1,0", "1 to the left"], ["3,0", "3 to the left"], ["5,0", "5 to the left"],
  ["0,1", "1 to the right"], ["0,3", "3 to the right"], ["0,5", "5 to the right"],
];
const MATCHING = { "": "all forms", yes: "only as typed" };

const selection = (values) => Object.fromEntries(SELECTING.map((name) => [name, values[name]]));

// The lines that one row of a table counts.
function linesOfRow(values, by, value) {
  return { ...selection(values), row: [...listOf(values.row), `${by}=${value}`] };
}

// `options` are the view's own fields, and `makeBody` makes the rest from the server's answer.
function queryView(view, values, options, makeBody) {
  if (!values.text) return [QUERY_TABS[view], helpText()];
  const tools = (...more) => toolbar(
    partsPanel(view, values),
    filterPanel(view, values),
    samplePanel(view, values),
    more,
  );
  const optionsForm = () => controls(view, values, options);
  const ifRefused = [queryTabs(view, values), tools(optionsForm()), narrowings(view, values)];
  return tableView(view, values, QUERY_TABS[view], ifRefused, (answer) => [
    queryTitle(values, answer),
    queryTabs(view, values, wholeWord(values, answer)),
    answer.words.map((resolved) => readingsOfQuery(view, values, resolved)),
    readingsOfForm(view, values, answer.readings),
    tools(cqlPanel(view, values, answer.cql), optionsForm(), downloads(view, values)),
    narrowings(view, values),
    totalNote(values, answer),
    makeBody(answer),
    paging(view, values, answer),
  ]);
}

// The word that the whole query was taken for, if it was.
function wholeWord(values, { words }) {
  return words.find(({ typed }) => typed === values.text)?.word;
}

function queryTitle(values, answer) {
  const word = wholeWord(values, answer);
  const isCql = /["[]/.test(values.text);
  const text = isCql ? make("code", {}, values.text) : values.text;
  const lines = countLink(answer.total, selection(values));
  const total = make("span", { className: "total" }, lines, ` ${plural(answer.total, "line")}`);
  return word ? [lemma(word), small(` ${posOf(word)}, `, total)] : [text, small(" ", total)];
}

// A sample has no rate of its own, and a row's may be of another text than all that was searched.
function totalNote(values, { total, tokens, notes, readings }) {
  // The links of `readingsOfForm` take the place of the note that names the readings.
  const shown = notes.filter((note) => !readings.length || !note.includes(readings[0]));
  const hasRate = !(values.sample || values.row || values.sampled_row);
  const rate = `${decimal((1e6 * total) / tokens, 2)} per million, in ${counted(tokens, "token")}.`;
  return make("p", { className: "notes" }, small(hasRate ? `${rate} ` : "", shown.join(" ")));
}

// A word has an entry, and a phrase has a sketch.
function queryTabs(current, values, word = "") {
  const { text, where } = values;
  const tabs = Object.entries(QUERY_TABS).map(([view, title]) => [view, selection(values), title]);
  if (word) tabs.unshift(["word", { word, where }, "Word"]);
  else if (isPhrase(text)) tabs.unshift(["sketch", { text, where }, "Sketch"]);
  const links = tabs.map(([view, tabValues, title]) =>
    Object.assign(go(view, tabValues, title), { ariaCurrent: view === current ? "page" : null }));
  return make("nav", { className: "tabs" }, links);
}

const isPhrase = (text) => /^[^"[*?|]+ [^"[*?|]+$/.test(text.trim());

function readingsOfQuery(view, values, { typed, others }) {
  const name = typed === values.collocate ? "collocate" : "text";
  const linkTo = (word, label) =>
    go(view, { ...values, page: "", [name]: values[name].replace(typed, () => word) }, label);
  return otherReadings(typed, others, linkTo);
}

// A form such as "sam" finds itself, whichever word it belongs to.
function readingsOfForm(view, values, readings) {
  if (!readings.length) return "";
  const links = readings.map((text) =>
    go(view, { ...values, text, form: "", page: "" }, labelled(text)));
  const note = small("This form alone. For all forms, choose");
  return make("p", { className: "readings" }, note, links);
}

function filterPanel(view, values) {
  const example = { placeholder: "a word, a phrase or CQL" };
  const field = (name, label) => captioned(label, textField(name, label, {}, example));
  const form = controls(
    view,
    values,
    hiddenFields("near", values),
    hiddenFields("not_near", values),
    field("near", "Keep lines with"),
    field("not_near", "Drop lines with"),
    captioned("within", menu("near_window", "Window of the filter", WINDOWS, values)),
    button("Filter"),
  );
  return panel("Filter", form);
}

function samplePanel(view, values) {
  const size = textField("sample", "Size of the sample", values, {
    type: "number", min: 1, placeholder: "200", required: true,
  });
  const seed = textField("seed", "Seed", values, {
    type: "number", min: 0, placeholder: data.seed,
  });
  const note = small("The same seed always draws the same lines.");
  const fields = [captioned("Lines", size), captioned("Seed", seed), button("Draw"), note];
  // The sample is drawn from the rows that are open.
  const openRows = [...listOf(values.sampled_row), ...listOf(values.row)];
  const kept = { ...values, sampled_row: openRows, row: [] };
  return panel("Sample", controls(view, kept, fields));
}

function cqlPanel(view, values, cql) {
  if (!cql || cql === values.text) return "";
  const text = make("textarea", {
    name: "text", ariaLabel: "CQL", defaultValue: cql, spellcheck: false,
  });
  return panel("CQL", controls(view, { ...values, form: "" }, text, button("Search")));
}

// What narrows the lines, in the order in which it is applied. Each step can be taken away.
function narrowings(view, values) {
  function chip(text, without) {
    const removal = go(view, { ...values, page: "", ...without }, "×");
    removal.ariaLabel = `Remove: ${text}`;
    return make("span", { className: "chip" }, text, removal);
  }
  const chipsOf = (name, inWords) => listOf(values[name]).map((value) =>
    chip(inWords(value), { [name]: listOf(values[name]).filter((other) => other !== value) }));
  const { collocate, relation, sample } = values;
  const window = new Map(WINDOWS).get(values.near_window ?? "") ?? values.near_window;
  const collocation = `${relation ?? "with"}: ${plainText(collocate ?? "")}`;
  return make(
    "p",
    { className: "chips" },
    collocate ? chip(collocation, { collocate: "", relation: "" }) : "",
    chipsOf("near", (text) => `with ${text} within ${window}`),
    chipsOf("not_near", (text) => `without ${text} within ${window}`),
    chipsOf("sampled_row", rowInWords),
    sample ? chip(`a sample of ${sample}`, { sample: "", seed: "" }) : "",
    chipsOf("row", rowInWords),
  );
}

const plainText = (text) => (isExact(text) ? labelled(text) : text);

function rowInWords(row) {
  const [by, value = ""] = row.split(/=(.*)/s);
  return `${groupingName(by)}: ${plainText(value) || "none"}`;
}
