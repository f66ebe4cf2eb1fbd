// The collocations of a word or a phrase, in a box for each relation.

const SENTENCES_OF_A_ROW = 3;
const SKETCH_NOTE =
  "lines · logDice, which is 14 for words that always go together. Open a row for sentences.";

// `lines` has the `text` that is sketched, and `where` it is sought.
function sketchSection(lines, collocations) {
  const boxes = byRelation(collocations).map(([relation, rows]) =>
    card(relation, rows.map((collocation) => sketchRow(lines, collocation))));
  const body = boxes.length ? cards(boxes, "wide") : "The corpus has no collocations for it.";
  return [heading("Word sketch", SKETCH_NOTE), body];
}

function sketchRow(lines, { relation, word: collocate, count, logdice, phrase, example }) {
  const query = { ...lines, collocate, relation };
  const summary = make(
    "summary",
    { className: "row" },
    croatian("span", `${lemma(collocate)} `, small(phrase ?? "")),
    small(countLink(count, query), ` · ${logdice.toFixed(1)}`),
  );
  async function sentences() {
    const opening = link(collocate, `Open ${lemma(collocate)}`);
    if (!SERVED) {
      return [croatian("p", example), hasEntry(collocate) ? opening : small("Not on this page.")];
    }
    const best = await ask("concordance", { ...query, sort: "good", top: SENTENCES_OF_A_ROW });
    const all = go("concordance", query, `All ${number(best.total)}`);
    return [...best.rows.map(sentence), all, opening];
  }
  return make("li", {}, fold(summary, sentences));
}

// A phrase has no entry, so its sketch is a view of its own.
if (SERVED) {
  views.sketch = (values) => {
    const { text = "", where } = values;
    const tools = (...more) => [
      queryTabs("sketch", { text, where }),
      toolbar(partsPanel("sketch", values), more),
    ];
    return tableView("sketch", values, text, tools(), ({ rows }) => [
      text,
      tools(downloads("sketch", values)),
      sketchSection({ text, where }, rows),
    ]);
  };
}
