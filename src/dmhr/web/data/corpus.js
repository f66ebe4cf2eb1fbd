// The views that search the corpus: concordances, two words compared, and keywords.

const LINES_OF_A_PAGE = 25;
const SORTS = {
  "": "corpus order",
  good: "good examples first",
  left: "by the left word",
  right: "by the right word",
  random: "random sample",
};
const MATCHING = { "": "all forms of a lemma", yes: "only as typed" };

const showButton = () => make("button", {}, "Show");

views.concordance = async (values) => {
  const form = concordanceForm(values);
  if (!values.text) return ["Concordance", form];
  let answer;
  try {
    answer = await ask("concordance", { ...values, top: LINES_OF_A_PAGE });
  } catch (error) {
    return ["Concordance", form, warning(error.message)];
  }
  return [
    ["Concordance", small(` ${answer.query}: ${number(answer.total)} lines`)],
    form,
    make("ol", {}, answer.lines.map(concordanceLine)),
    paging(values, answer.total),
  ];
};

function concordanceForm(values) {
  const { text, collocate, relation } = values;
  const matching = collocate
    ? go("concordance", { text }, "without the collocate")
    : choice("form", "Matching", MATCHING, values);
  return controls(
    "concordance",
    { collocate, relation },
    textField("text", "Form, lemma or phrase", values),
    matching,
    choice("sort", "Order", SORTS, values),
    partField(values),
    showButton(),
  );
}

// The fields of the line's document show when the pointer rests on its source.
function concordanceLine({ left, match, right, source, ...fields }) {
  const title = Object.entries(fields)
    .filter(([, value]) => value)
    .map(([name, value]) => `${name}: ${value}`)
    .join("\n");
  return make(
    "li",
    { className: "line", lang: "hr" },
    make("span", {}, left),
    make("mark", {}, match),
    make("span", {}, right),
    make("small", { title }, source, " ", fields.file.replace(`${source}/`, "")),
  );
}

function paging(values, total) {
  const page = Number(values.page ?? 1);
  const pages = Math.max(Math.ceil(total / LINES_OF_A_PAGE), 1);
  function linkTo(otherPage, text, key) {
    const node = go("concordance", { ...values, page: otherPage }, `${text} (${key})`);
    node.accessKey = key;
    return node;
  }
  return make(
    "nav",
    {},
    page > 1 ? linkTo(page - 1, "Previous", "p") : "",
    small(`Page ${page} of ${number(pages)}`),
    page < pages ? linkTo(page + 1, "Next", "n") : "",
  );
}

views.compare = async (values) => {
  const form = controls(
    "compare",
    {},
    textField("first", "One word", values),
    textField("second", "Another", values),
    partField(values),
    showButton(),
  );
  if (!values.first || !values.second) return ["Compare two words", form];
  let answer;
  try {
    answer = await ask("compare", values);
  } catch (error) {
    return ["Compare two words", form, warning(error.message)];
  }
  const lemmas = answer.words.map(lemma);
  return [
    lemmas.join(" and "),
    form,
    make("p", {}, small(`Counts with ${lemmas.join(" : ")}. Each leads to its sentences.`)),
    byRelation(answer.rows).map(([relation, collocations]) => [
      heading(relation),
      comparedRelation(answer.words, collocations, values.where),
    ]),
  ];
};

// Three boxes: what is typical of the first word, of both, and of the second.
function comparedRelation([first, second], collocations, where) {
  function comparedRow({ word: collocate, relation, count_first, count_second }) {
    const linked = (text, count) =>
      count ? go("concordance", { text, collocate, relation, where }, number(count)) : "0";
    const counts = small(linked(first, count_first), " : ", linked(second, count_second));
    return row(link(collocate), counts);
  }
  function box(typicalOf, title) {
    const typical = collocations.filter((collocation) => collocation.typical_of === typicalOf);
    return card(title, typical.map(comparedRow));
  }
  return cards([box(first, lemma(first)), box("both", "both"), box(second, lemma(second))], "wide");
}

views.keywords = async (values) => {
  if (!data.parts.length) {
    const advice = "`dmhr keywords --against` compares it with another experiment.";
    return ["Keywords", `This corpus has one part. ${advice}`];
  }
  const form = controls(
    "keywords",
    {},
    partField(values, "where", "choose a part"),
    "against",
    partField(values, "against", "the rest"),
  );
  if (!values.where) return ["Keywords", form];
  const rows = (await ask("keywords", values)).map((keyword) => keywordRow(keyword, values.where));
  const legend = small("counts here : there · how many times as frequent");
  return [["Keywords", small(` ${values.where}`)], form, cards([card(legend, rows)], "wide")];
};

function keywordRow({ word, count, reference_count, score }, where) {
  const here = go("concordance", { text: word, where }, number(count));
  return row(link(word), small(here, ` : ${number(reference_count)} · ${score.toFixed(1)}`));
}
