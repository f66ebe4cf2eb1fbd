// A word's entry: its forms, sketch, examples, similar words and test questions.

const SENTENCES_OF_A_ROW = 3;
const OFFLINE_EXAMPLES = 3;

views.word = async (values) => {
  const { word, where, top } = values;
  const entry = word ? await ask("entry", { word, where, top }) : null;
  if (!entry) {
    return ["No such word", warning(`There is no entry at this address. ${scopeNote()}`)];
  }
  const sketch = byRelation(entry.sketch.map(unpackedRow));
  return [
    [lemma(word), small(` ${posOf(word)}, ${number(entry.count)} times`)],
    entry.twins.map(twinNote),
    formList(entry.forms, where),
    SERVED ? wordControls(values) : "",
    sketchSection(word, where, sketch),
    examplesSection(entry, sketch),
    neighboursSection(word, entry.near),
    SERVED ? dictionarySection(word) : "",
    questionsSection(entry.questions),
  ];
};

// In the order in which web/entries.py packs them.
function unpackedRow([relation, collocate, count, logdice, phrase, example]) {
  return { relation, collocate, count, logdice, phrase, example };
}

// The same verb with or without "se".
function twinNote([twin, count]) {
  return make("p", {}, "Apart from ", link(twin), small(` ${number(count)} times`));
}

function formList(forms, where) {
  const items = forms.map(([text, count]) => {
    const form = SERVED ? go("concordance", { text, form: "yes", where }, text) : text;
    return croatian("span", form, small(` ${number(count)}`));
  });
  return make("p", { className: "forms" }, items);
}

function wordControls(values) {
  const { word, where } = values;
  return controls(
    "word",
    { word },
    partField(values),
    choice("top", "Rows", { "": "short sketch", long: "long sketch" }, values),
    go("concordance", { text: word, where }, "Concordance"),
    go("compare", { first: word, where }, "Compare with…"),
  );
}

function sketchSection(word, where, sketch) {
  const note =
    "count · logDice, which is 14 for words that always go together. Open a row for sentences.";
  const boxes = sketch.map(([relation, collocations]) =>
    card(relation, collocations.map((collocation) => sketchRow(word, where, collocation))));
  const body = boxes.length ? cards(boxes, "wide") : "The corpus has no collocations for this word.";
  return [heading("Word sketch", note), body];
}

function sketchRow(word, where, { relation, collocate, count, logdice, phrase, example }) {
  const summary = make(
    "summary",
    { className: "row" },
    croatian("span", `${lemma(collocate)} `, small(phrase)),
    small(`${number(count)} · ${logdice.toFixed(1)}`),
  );
  async function sentences() {
    const opening = link(collocate, `Open ${lemma(collocate)}`);
    if (!SERVED) {
      return [croatian("p", example), hasEntry(collocate) ? opening : small("Not on this page.")];
    }
    const query = { text: word, collocate, relation, where };
    const best = await ask("concordance", { ...query, sort: "good", top: SENTENCES_OF_A_ROW });
    const all = go("concordance", query, `All ${number(best.total)}`);
    return [...best.lines.map(sentence), all, opening];
  }
  return make("li", {}, fold(summary, sentences));
}

// The offline page has no examples but those of the sketch's rows.
function examplesSection(entry, sketch) {
  const firstExample = ([, collocations]) => croatian("p", collocations[0].example);
  const examples = SERVED
    ? entry.examples.map(sentence)
    : sketch.slice(0, OFFLINE_EXAMPLES).map(firstExample);
  return [heading("Examples"), examples];
}

function neighboursSection(word, neighboursByModel) {
  const note = "by cosine, which is 1 for words used alike. Antonyms are used alike too.";
  const title = heading("Similar words", note);
  const [best] = Object.keys(neighboursByModel);
  if (!best) return [title, "No model has this word."];

  async function otherModels() {
    const others = Object.entries(await ask("near", { word })).filter(([name]) => name !== best);
    return [cards(others.map(([name, neighbours]) => modelCard(name, neighbours)))];
  }
  // A reflexive verb's model is not among `data.models`, and no other model has the word.
  const hasOthers = data.models.length > 1 && data.models.includes(best);
  return [
    title,
    cards([modelCard(best, neighboursByModel[best])], "wide"),
    hasOthers ? fold(make("summary", {}, "Under the other models"), otherModels) : "",
  ];
}

function modelCard(name, neighbours) {
  let note = data.notes[name];
  if (data.outside.includes(name)) note += " It knows text from outside the corpus.";
  const rows = neighbours.map(([word, similarity]) => row(link(word), small(similarity.toFixed(2))));
  return card([name, small(note)], rows);
}

function questionsSection(questions) {
  if (!questions.length) return "";
  const summary = make("summary", {}, `Show ${questions.length}`);
  return [
    heading("Test questions", "with the models that chose each answer"),
    fold(summary, async () => [cards(questions.map(questionCard), "wide")]),
  ];
}

function questionCard({ candidates, correct, picks }) {
  const rows = candidates.map((word, place) => {
    const isCorrect = place === correct;
    const candidate = link(word, isCorrect ? `${lemma(word)} ✓` : lemma(word));
    candidate.classList.toggle("correct", isCorrect);
    const choosers = data.models.filter((_, model) => picks[model] === place);
    return row(candidate, small(choosers.join(" ")));
  });
  return card("", rows);
}
