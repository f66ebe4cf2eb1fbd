const SORTS = { "": "corpus order", good: "good examples first", left: "by the left word", right: "by the right word", random: "random sample" };
const LINES = 25;
const submit = () => make("button", {}, "Show");

function concordanceLine({ left, match, right, source, ...origin }) {
  const title = Object.entries(origin).filter(([, value]) => value).map((pair) => pair.join(": ")).join("\n");
  return make("li", { className: "line", lang: "hr" }, make("span", {}, left), make("mark", {}, match), make("span", {}, right),
    make("small", { title }, source, " ", origin.file.replace(`${source}/`, "")));
}

views.concordance = async (values) => {
  const { collocate, relation } = values;
  const exact = choice("form", "Matching", { "": "all forms of a lemma", yes: "only as typed" }, values);
  const form = controls("concordance", { collocate, relation }, textField("text", "Form, lemma or phrase", values),
    collocate ? go("concordance", { text: values.text }, "without the collocate") : exact,
    choice("sort", "Order", SORTS, values), partField(values), submit());
  if (!values.text) return ["Concordance", form];
  return ask("concordance", values).then(({ lines, total, query }) => {
    const page = Number(values.page ?? 1);
    const turn = (step, text, key) => Object.assign(go("concordance", { ...values, page: page + step }, text), { accessKey: key });
    const pages = Math.max(Math.ceil(total / LINES), 1);
    const paging = () => make("nav", {}, page > 1 ? turn(-1, "Previous (p)", "p") : "",
      small(`Page ${page} of ${number(pages)}`), page < pages ? turn(1, "Next (n)", "n") : "");
    return [["Concordance", small(` ${query}: ${number(total)} lines`)], form, make("ol", {}, lines.map(concordanceLine)), paging()];
  }, (error) => ["Concordance", form, warning(error.message)]);
};

views.compare = async (values) => {
  const form = controls("compare", {}, textField("first", "One word", values), textField("second", "Another", values), partField(values), submit());
  if (!values.first || !values.second) return ["Compare two words", form];
  return ask("compare", values).then(({ words, rows }) => {
    const count = (own, side) => {
      const n = own[side ? "count_second" : "count_first"];
      const query = { text: words[side], collocate: own.word, relation: own.relation, where: values.where };
      return n ? go("concordance", query, number(n)) : "0";
    };
    const column = (own) => (side) => card(side === "both" ? "both" : lemma(side),
      own.filter((one) => one.typical_of === side).map((one) => row(link(one.word), small(count(one, 0), " : ", count(one, 1)))));
    return [[words.map(lemma).join(" and ")], form, make("p", {}, small(`Counts with ${words.map(lemma).join(" : ")}. Each leads to its sentences.`)),
      grouped(rows, (own) => own.relation).map(([relation, own]) => [heading(relation), cards([words[0], "both", words[1]].map(column(own)), "wide")])];
  }, (error) => ["Compare two words", form, warning(error.message)]);
};

views.keywords = async (values) => {
  if (!data.parts.length) return ["Keywords", "This corpus has one part. `dmhr keywords --against` compares it with another experiment."];
  const form = controls("keywords", {}, partField(values, "where", "choose a part"), "against", partField(values, "against", "the rest"));
  if (!values.where) return ["Keywords", form];
  const rows = (await ask("keywords", values)).map((own) => row(link(own.word),
    small(go("concordance", { text: own.word, where: values.where }, number(own.count)), ` : ${number(own.reference_count)} · ${own.score.toFixed(1)}`)));
  return [["Keywords", small(` ${values.where}`)], form, cards([card(small("counts here : there · how many times as frequent"), rows)], "wide")];
};
