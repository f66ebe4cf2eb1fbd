// A word's entry: its forms, sketch, examples, similar words and test questions.

const OFFLINE_EXAMPLES = 3;
const NEIGHBOUR_KINDS = { similar: "", family: "of its family", opposite: "opposites" };
const MODELS_AWAITED =
  "The models are not built yet. Reload this page when the run has finished them.";

views.word = async (values) => {
  const { word: asked, typed, where, top } = values;
  const entry = asked ? await ask("entry", { word: asked, typed, where, top }) : null;
  if (!entry) {
    return ["No such word", warning(`There is no entry at this address. ${scopeNote()}`)];
  }
  const { word } = entry;
  const lines = { text: word, where };
  const sketch = entry.sketch.map(unpackedRow);
  const times = [countLink(entry.count, lines), ` ${plural(entry.count, "time")}`];
  return [
    [lemma(word), small(` ${posOf(word)}, `, times)],
    SERVED ? queryTabs("word", lines, word) : "",
    readingsOfEntry(word, typed ?? lemma(word), entry),
    entry.twins.map((twin) => twinNote(twin, where)),
    SERVED ? wordTools({ ...values, word }) : "",
    formList(entry, lines),
    sketchSection(lines, sketch),
    examplesSection(entry, sketch),
    neighboursSection(word, entry.near),
    SERVED ? dictionarySection(word) : "",
    questionsSection(entry.questions),
  ];
};

// In the order in which web/entries.py packs them.
function unpackedRow([relation, word, count, logdice, phrase, example]) {
  return { relation, word, count, logdice, phrase, example };
}

function readingsOfEntry(word, typed, { others: readings, twins }) {
  const shown = [word, ...twins.map(([twin]) => twin)];
  const others = readings.filter((reading) => !shown.includes(reading));
  return otherReadings(typed, others, (other, label) => link(other, label, typed));
}

// The same verb with or without "se".
function twinNote([twin, count], where) {
  const times = small(" ", countLink(count, { text: twin, where }), ` ${plural(count, "time")}`);
  return make("p", {}, "Apart from ", link(twin), times);
}

function formList({ forms, count }, lines) {
  const items = forms.map(([form, times]) =>
    croatian("span", form, small(" ", countLink(times, { ...lines, row: `lc=${form}` }))));
  const hasMore = SERVED && forms.reduce((sum, [, times]) => sum + times, 0) < count;
  const all = hasMore ? go("frequency", { ...lines, by: "lc" }, "all forms") : "";
  return make("p", { className: "forms" }, items, all);
}

function wordTools(values) {
  const { word, where } = values;
  const lengths = { "": "short sketch", long: "long sketch" };
  return toolbar(
    partsPanel("word", values),
    controls("word", values, choice("top", "Rows", lengths, values)),
    go("compare", { first: word, where }, "Compare with…"),
    panel(
      "Download",
      downloads("frequency", { text: word, where, by: "lc" }, "Forms:"),
      downloads("sketch", { text: word, where }, "The whole sketch:"),
      downloads("neighbours", { word }, "Similar words:"),
    ),
  );
}

// The offline page has no examples but those of the sketch's rows.
function examplesSection(entry, sketch) {
  const firstExample = ([, collocations]) => croatian("p", collocations[0].example);
  const examples = SERVED
    ? entry.examples.map(sentence)
    : byRelation(sketch).slice(0, OFFLINE_EXAMPLES).map(firstExample);
  return [heading("Examples"), examples];
}

function neighboursSection(word, neighboursByModel) {
  const note = "by cosine, which is 1 for words used alike. Antonyms are used alike too.";
  const title = heading("Similar words", note);
  const [best] = Object.keys(neighboursByModel);
  if (data.awaits_models) return [title, MODELS_AWAITED];
  if (!best) return [title, "No model has this word."];

  async function otherModels() {
    const others = Object.entries(await ask("near", { word })).filter(([name]) => name !== best);
    return [cards(others.map(([name, neighbours]) => modelCard(name, neighbours)))];
  }
  const hasOthers = data.models.length > 1;
  return [
    title,
    cards([modelCard(best, neighboursByModel[best])], "wide"),
    hasOthers ? fold(make("summary", {}, "Under the other models"), otherModels) : "",
  ];
}

function modelCard(name, neighbours) {
  let note = data.notes[name];
  if (data.outside.includes(name)) note += " It knows text from outside the corpus.";
  const neighbourRow = ([word, similarity]) => row(link(word), small(similarity.toFixed(2)));
  const rows = Object.entries(NEIGHBOUR_KINDS).map(([kind, title]) => {
    const ofKind = neighbours.filter(([, , itsKind = "similar"]) => itsKind === kind);
    const titleRow = title && ofKind.length ? make("li", { className: "kind" }, title) : "";
    return [titleRow, ofKind.map(neighbourRow)];
  });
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
