// Two words' collocations, side by side.

views.compare = (values) => {
  const tools = (...more) => toolbar(
    controls(
      "compare",
      values,
      wordField("first", "One word", values),
      wordField("second", "Another", values),
      button("Show"),
    ),
    partsPanel("compare", values),
    more,
  );
  if (!values.first || !values.second) return ["Compare two words", tools()];
  return tableView("compare", values, "Compare two words", tools(), ({ rows, words: resolved }) => {
    const words = resolved.map(({ word }) => word);
    const names = words.map(lemma(words[0]) === lemma(words[1]) ? labelled : lemma);
    const readings = ["first", "second"].map((side, place) => {
      const linkTo = (word, label) => go("compare", { ...values, [side]: word }, label);
      return otherReadings(resolved[place].typed, resolved[place].others, linkTo);
    });
    return [
      names.join(" and "),
      readings,
      tools(downloads("compare", values)),
      make("p", {}, small(`Counts with ${words.map(labelled).join(" : ")}. Each opens its lines.`)),
      byRelation(rows).map(([relation, collocations]) => [
        heading(relation),
        comparedRelation(words, names, collocations, values.where),
      ]),
    ];
  });
};

// It shows an exact word as its lemma, and still means that word until it is edited.
function wordField(name, label, values) {
  const meant = make("input", { name, hidden: true, defaultValue: values[name] ?? "" });
  const oninput = (event) => (meant.value = event.target.value);
  const defaultValue = withoutTag(meant.value);
  return [textField("", label, {}, { defaultValue, oninput, required: true }), meant];
}

// Three boxes: what is typical of the first word, of both, and of the second.
function comparedRelation([first, second], names, collocations, where) {
  function comparedRow({ word: collocate, relation, count_first, count_second }) {
    const linked = (text, count) => countLink(count, { text, collocate, relation, where });
    const counts = small(linked(first, count_first), " : ", linked(second, count_second));
    return row(link(collocate), counts);
  }
  function box(typicalOf, title) {
    const typical = collocations.filter((collocation) => collocation.typical_of === typicalOf);
    return card(title, typical.map(comparedRow));
  }
  return cards([box(first, names[0]), box("both", "both"), box(second, names[1])], "wide");
}
