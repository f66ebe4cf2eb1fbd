// Lists of the corpus or a part of it: words, multiword terms and keywords.

views.wordlist = (values) => {
  const { where } = values;
  const tools = (...more) => toolbar(
    partsPanel("wordlist", values),
    controls(
      "wordlist",
      values,
      choice("pos", "Part of speech", WORD_CLASSES, values),
      textField("match", "Pattern", values, { placeholder: "a pattern, such as *ica" }),
      button("Show"),
    ),
    more,
  );
  function documents({ word, documents: count }) {
    const node = go("frequency", { text: word, where, by: "document" }, number(count));
    node.className = "documents";
    return node;
  }
  const columns = [
    wordColumn(),
    numberColumn("lines", ({ word, count }) => countLink(count, { text: word, where })),
    perMillionColumn(),
    numberColumn("documents", documents),
  ];
  return tableView("wordlist", values, "Word list", tools(), (answer) => [
    ["Word list", small(` ${counted(answer.size, "word")}`)],
    tools(downloads("wordlist", values)),
    make("p", {}, small([`In ${counted(answer.tokens, "token")}.`, ...answer.notes].join(" "))),
    table(columns, answer.rows),
    paging("wordlist", values, answer),
  ]);
};

// The two texts that terms and keywords compare.
function contrastTools(view, values, ...more) {
  const reference = values.where ? partsPanel(view, values, "against", "the rest") : "";
  return toolbar(partsPanel(view, values), reference, more);
}

views.terms = (values) => {
  const { where } = values;
  const columns = (hasReference) => [
    textColumn("term", ({ term }) => go("sketch", { text: term, where }, croatian("span", term))),
    numberColumn("lines", ({ term, count }) => countLink(count, { text: term, where })),
    numberColumn(hasReference ? "keyness" : "per million", ({ score }) => decimal(score)),
  ];
  const note = "A term opens its sketch. Choose a part to see the terms that set it apart.";
  return tableView("terms", values, "Terms", contrastTools("terms", values), (answer) => [
    ["Terms", small(` of ${partsInWords(where)}`)],
    contrastTools("terms", values, downloads("terms", values)),
    make("p", {}, small([note, ...answer.notes].join(" "))),
    table(columns(answer.against), answer.rows),
    paging("terms", values, answer),
  ]);
};

views.keywords = (values) => {
  const { where, against } = values;
  const tools = contrastTools("keywords", values);
  if (!where) return ["Keywords", tools, keywordsInvitation()];
  const reference = against ?? [...listOf(where), THE_REST];
  const linesIn = (part, word, count) => countLink(count, { text: word, where: part });
  const columns = [
    wordColumn(),
    numberColumn("lines here", (row) => linesIn(where, row.word, row.count)),
    numberColumn("lines there", (row) => linesIn(reference, row.word, row.reference_count)),
    numberColumn("keyness", ({ score }) => decimal(score)),
  ];
  return tableView("keywords", values, "Keywords", tools, (answer) => [
    ["Keywords", small(` of ${partsInWords(where)}, against ${partsInWords(against, "the rest")}`)],
    contrastTools("keywords", values, downloads("keywords", values)),
    table(columns, answer.rows),
    paging("keywords", values, answer),
  ]);
};

function keywordsInvitation() {
  if (!data.parts.length) {
    const advice = "`dmhr keywords --against` compares it with another experiment.";
    return make("p", {}, `This corpus has one source. ${advice}`);
  }
  const sources = data.parts.filter((part) => part.startsWith("source="));
  const links = sources.map((where) => go("keywords", { where }, partsInWords(where)));
  return [
    make("p", {}, "Keywords set one part of the corpus apart from another. Choose the part."),
    make("p", { className: "forms" }, links),
  ];
}
