// A query's lines. A line opens to its neighbouring sentences, its tokens and its document.

const SORTS = {
  "": "corpus order",
  good: "good examples first",
  left: "by the left word",
  right: "by the right word",
  random: "shuffled",
};
const CONTEXTS = [
  ["", "aligned lines"], ["0", "whole sentences"], ["1", "± 1 sentence"],
  ["2", "± 2 sentences"], ["5", "± 5 sentences"],
];
const MORE_CONTEXT = [1, 3, 10];

views.concordance = (values) => {
  const text = values.text ?? "";
  const isPlain = !/["[]/.test(text) && !isExact(text) && !values.collocate;
  const options = [
    isPlain ? choice("form", "Matching", MATCHING, values) : "",
    choice("sort", "Order", SORTS, values),
    choice("context", "Context", CONTEXTS, values),
  ];
  return queryView("concordance", values, options, ({ rows, spans }) => {
    const lines = rows.map((line, place) => concordanceLine(line, spans[place]));
    return make("ol", { className: values.context ? "lines" : "lines aligned" }, lines);
  });
};

function concordanceLine(line, [start, end]) {
  const summary = make(
    "summary",
    { className: "line", lang: "hr" },
    make("span", { className: "left" }, make("span", {}, line.left)),
    make("span", { className: "right" }, make("mark", {}, line.match), line.right),
    small(line.source),
  );
  async function details() {
    const { tokens, ...inContext } = await ask("line", { start, end, context: MORE_CONTEXT[0] });
    return [passage(inContext, { start, end }), tokenList(tokens), origin(line)];
  }
  return make("li", {}, fold(summary, details));
}

// The line among its neighbours, with a button for more of them.
function passage(line, span, step = 0) {
  const text = sentence(line);
  const context = MORE_CONTEXT[step + 1];
  async function onclick() {
    const wider = ask("line", { ...span, context });
    text.replaceWith(await wider.then((answer) => passage(answer, span, step + 1), mistake));
  }
  if (context) text.append(" ", make("button", { className: "slight", onclick }, "More context"));
  return text;
}

// Each token above its lemma and tag. The hit's tags are put in words, and any other's on a click.
function tokenList(tokens) {
  const inWords = ({ form, tag, explained, deprel }) => {
    const meaning = ` ${tag}: ${explained || "unknown tag"}`;
    return make("p", {}, croatian("strong", form), meaning, small(` ${deprel}`));
  };
  const ofHit = tokens.filter((token) => token.in_hit);
  const explanation = make("div", { className: "explained", role: "status" }, ofHit.map(inWords));
  const buttons = tokens.map((token) => make(
    "button",
    { title: token.explained, onclick: () => explanation.replaceChildren(inWords(token)) },
    croatian(token.in_hit ? "mark" : "span", token.form),
    small(token.lemma),
    small(token.tag),
  ));
  return make("div", {}, make("div", { className: "tokens" }, buttons), explanation);
}

// The sentence's id, and its document's fields.
function origin({ left, match, right, ...fields }) {
  const filled = Object.entries(fields).filter(([, value]) => value);
  const items = filled.map(([name, value]) => make("span", {}, small(`${name} `), value));
  return make("p", { className: "origin" }, items);
}
