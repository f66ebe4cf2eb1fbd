// How a query's lines divide by form, lemma, tag, source, field or date, and their collocates.

const GROUPINGS = {
  lemma: "lemma",
  lc: "form",
  word: "form with its capitals",
  tag: "tag",
  deprel: "dependency label",
  "head.lemma": "lemma of the head",
};
const PERIODS = ["year", "month", "day"];
const CONTENT_WORDS = { N: "nouns", A: "adjectives", V: "verbs", R: "adverbs" };
const WORD_CLASSES = {
  "": "all words", ...CONTENT_WORDS, P: "pronouns", S: "prepositions", C: "conjunctions",
  M: "numerals", Q: "particles",
};

function groupingName(by) {
  if (by.startsWith("collocate")) return "collocate";
  if (by === "headword") return "word";
  return Object.hasOwn(GROUPINGS, by) ? GROUPINGS[by] : by.replace(":", " by ");
}

function groupingOptions() {
  const periods = data.dated_fields.flatMap((field) =>
    PERIODS.map((period) => `${field}:${period}`));
  const groupings = [...Object.keys(GROUPINGS), ...data.fields, "document", ...periods];
  // The first is the default, which an address leaves out.
  return groupings.map((by, place) => [place ? by : "", groupingName(by)]);
}

views.frequency = (values) => {
  const options = captioned("by", choice("by", "Frequency by", groupingOptions(), values));
  return queryView("frequency", values, options, ({ rows, by, in_time, chart }) => {
    const lines = ({ value }) => linesOfRow(values, by, value);
    const highest = Math.max(...rows.map((row) => row.per_million ?? 0));
    const columns = [
      textColumn(groupingName(by), valueCell),
      numberColumn("lines", (row) => countLink(row.count, lines(row))),
      perMillionColumn(),
      { title: "", className: "bar", cell: (row) => bar("width", row.per_million / highest) },
    ];
    return [in_time ? timeChart(chart, lines) : "", table(columns, rows)];
  });
};

function valueCell({ value, meaning }) {
  if (!value) return small("none");
  return [croatian("span", plainText(value)), meaning ? small(` ${meaning}`) : ""];
}

function bar(dimension, share) {
  const node = make("div", {});
  node.style[dimension] = `${100 * (share || 0)}%`;
  return node;
}

// A column for each period, as high as its frequency per million. Each opens its lines.
function timeChart(periods, lines) {
  if (!periods.length) return "";
  const highest = periods.reduce((most, period) => Math.max(most, period.per_million ?? 0), 0);
  const columns = periods.map((period) => {
    const rate = period.per_million ?? 0;
    const title = `${period.value}: ${counted(period.count, "line")}, ${decimal(rate)} per million`;
    const href = address("concordance", lines(period));
    const column = bar("height", rate / highest);
    return make("a", { href, title, ariaLabel: title, tabIndex: -1 }, column);
  });
  return make(
    "figure",
    { className: "chart" },
    small(`${decimal(highest)} per million`),
    make("div", { className: "columns" }, columns),
    make("figcaption", {}, small(periods[0].value), small(periods.at(-1).value)),
  );
}

views.collocates = (values) => {
  const options = [
    captioned("within", choice("window", "Window", WINDOWS, values)),
    choice("pos", "Part of speech", WORD_CLASSES, values),
  ];
  return queryView("collocates", values, options, ({ rows, by }) => {
    const lines = ({ count, word }) => countLink(count, linesOfRow(values, by, word));
    const logdice = numberColumn("logDice", (row) => decimal(row.logdice));
    return table([wordColumn(), numberColumn("lines", lines), logdice], rows);
  });
};
