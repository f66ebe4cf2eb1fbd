function collocation(word, where, [relation, other, count, logdice, phrase, example]) {
  const summary = make("summary", { className: "row" },
    croatian("span", `${lemma(other)} `, small(phrase)), small(`${number(count)} · ${logdice.toFixed(1)}`));
  return make("li", {}, fold(summary, async () => {
    const open = link(other, `Open ${lemma(other)}`);
    if (!SERVED) return [croatian("p", example), hasEntry(other) ? open : small("Not on this page.")];
    const query = { text: word, collocate: other, relation, where };
    const { lines, total } = await ask("concordance", { ...query, sort: "good", top: 3 });
    return [...lines.map(sentence), go("concordance", query, `All ${number(total)}`), open];
  }));
}

function modelCard([name, others]) {
  const outside = data.outside.includes(name) ? " It knows text from outside the corpus." : "";
  return card([name, small(data.notes[name] + outside)], others.map(([other, score]) => row(link(other), small(score.toFixed(2)))));
}

function neighbours(word, near) {
  const [first] = Object.entries(near);
  if (!first) return ["No model has this word."];
  const others = async () => [cards(Object.entries(await ask("near", { word })).filter(([name]) => name !== first[0]).map(modelCard))];
  const more = data.models.length > 1 && data.models.includes(first[0]);
  return [cards([modelCard(first)], "wide"), more ? fold(make("summary", {}, "Under the other models"), others) : ""];
}

function questionCard(question) {
  return card([], question.words.map((word, n) => {
    const node = link(word, lemma(word) + (n === question.correct ? " ✓" : ""));
    node.classList.toggle("correct", n === question.correct);
    return row(node, small(data.models.filter((_, m) => question.picks[m] === n).join(" ")));
  }));
}

views.word = async (values) => {
  const { word, where, top } = values;
  const entry = word && await ask("entry", { word, where, top });
  if (!entry) return ["No such word", warning(`There is no entry at this address. ${scope()}`)];
  const twins = entry.twins.map(([twin, count]) => make("p", {}, "Apart from ", link(twin), small(` ${number(count)} times`)));
  const sketch = grouped(entry.sketch, ([relation]) => relation)
    .map(([relation, rows]) => card(relation, rows.map((own) => collocation(word, where, own))));
  const form = ([text, count]) => croatian("span", SERVED ? go("concordance", { text, form: "yes", where }, text) : text, small(` ${number(count)}`));
  const examples = entry.examples?.map(sentence)
    ?? grouped(entry.sketch, ([relation]) => relation).slice(0, 3).map(([, [own]]) => croatian("p", own.at(-1)));
  return [
    [lemma(word), small(` ${posOf(word)}, ${number(entry.count)} times`)],
    twins,
    make("p", { className: "forms" }, entry.forms.map(form)),
    SERVED ? controls("word", { word }, partField(values), choice("top", "Rows", { "": "short sketch", long: "long sketch" }, values),
      go("concordance", { text: word, where }, "Concordance"), go("compare", { first: word, where }, "Compare with…")) : "",
    heading("Word sketch", "count · logDice, which is 14 for words that always go together. Open a row for sentences."),
    sketch.length ? cards(sketch, "wide") : "The corpus has no collocations for this word.",
    heading("Examples"), examples,
    heading("Similar words", "by cosine, which is 1 for words used alike. Antonyms are used alike too."),
    neighbours(word, entry.near),
    SERVED ? dictionarySection(word) : "",
    entry.questions.length ? [heading("Test questions", "with the models that chose each answer"),
      fold(make("summary", {}, `Show ${entry.questions.length}`), async () => [cards(entry.questions.map(questionCard), "wide")])] : "",
  ];
};
