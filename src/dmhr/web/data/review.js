// The queues of proposals, and all that is proposed for one word.

const QUEUES = {
  words: { title: "Missing words", row: (sense) => senseRow({ ...sense, standsForWord: true }) },
  pairs: { title: "Pairs", row: pairRow },
  groups: { title: "Groups", row: groupRow },
};
const REVIEWED_PARTS = { "": "all words", N: "nouns", A: "adjectives", V: "verbs", R: "adverbs" };
const REVIEW_KEYS =
  "Keys: j and k move, a accepts, r rejects, s skips, u undoes, o opens more evidence, " +
  "e edits the synset. Each decision is saved at once.";

const keysNote = (text = REVIEW_KEYS) => make("p", { className: "keys" }, small(text));

// `current` is a kind of queue, "decisions" or "export".
function reviewTabs(current = "", pos = "") {
  const tabs = {};
  for (const [kind, { title }] of Object.entries(QUEUES)) {
    tabs[kind] = go("review", { kind, pos }, title);
  }
  tabs.decisions = go("decisions", {}, "Decisions");
  tabs.export = go("export", {}, "Export");
  if (current) tabs[current].ariaCurrent = "page";
  return make("nav", { className: "review-tabs" }, Object.values(tabs));
}

function queuePaging({ kind, rows, passed, has_next: hasNext }, pos) {
  const seen = rows.map(({ key }) => key);
  const next = go("review", { kind, pos, passed, seen }, "Next proposals (n)");
  Object.assign(next, { accessKey: "n", className: "next" });
  const isOpen = passed > 0 || rows.length > 0;
  const first = make("a", { href: address("review", { kind, pos }) }, "Undecided ones from the top");
  first.onclick = (event) => {
    event.preventDefault();
    navigate(first.hash);
  };
  return make("nav", { className: "paging" }, hasNext ? next : "", isOpen ? first : "");
}

views.review = async (values) => {
  await lastSaving;
  const queue = await ask("proposals", values);
  const { kind, rows, passed } = queue;
  const filter = controls("review", { kind }, choice("pos", "Part of speech", REVIEWED_PARTS, values));
  const absence = passed ? "That was the end of this list." : "Nothing is left to review in this list.";
  return [
    "Review",
    reviewTabs(kind, values.pos),
    filter,
    keysNote(),
    rowsOr(absence, rows.map(QUEUES[kind].row)),
    queuePaging(queue, values.pos),
  ];
};

// A failure leaves the rest of a view usable, as when a word is too rare for proposals.
async function rowsFrom(name, values, makeRow, absence) {
  try {
    return rowsOr(absence, (await ask(name, values)).map((item) => makeRow(item)));
  } catch (error) {
    return make("p", {}, small(error.message));
  }
}

const listedSynsets = (word) =>
  rowsFrom("listed", { word }, synsetRow, "The dictionary lacks this word.");
const proposedSenses = (word) =>
  rowsFrom("senses", { word }, senseRow, "No further sense is proposed.");

// A search among all synsets. Its results stay in the view, so that Back leaves it in one step.
function synsetSearch(pos, makeRow) {
  const label = "Find a synset by an English or Croatian word, or by its id";
  const field = textField("text", label, {}, { required: true });
  field.placeholder = "English or Croatian word";
  const results = make("div", { className: "found" });
  async function onsubmit(event) {
    event.preventDefault();
    const text = field.value;
    const rows = await rowsFrom("synsets", { text, pos }, makeRow, "No such synset was found.");
    if (text !== field.value) return;
    results.replaceChildren(rows);
    results.querySelector(".proposal")?.focus();
  }
  const form = make("form", { className: "controls edit", onsubmit }, field, button("Find synset"));
  form.dataset.key = "f";
  form.addEventListener("click", (event) => event.target === form && field.select());
  return [form, results];
}

function newSynsetButton(word) {
  const status = make("div", { role: "status" });
  const open = make("button", {}, "Open a new synset");
  open.dataset.key = "+";
  open.onclick = async () => {
    open.disabled = true;
    await saveOrExplain(status, async () => {
      const { synset } = await record({ decision: "accept", words: [word], synset: "new" });
      // Back then leads past this view, to the row that it was opened from.
      location.replace(address("synset", { id: synset }));
    });
    open.disabled = false;
  };
  return [make("p", {}, open, small(" if no synset of either language has this concept")), status];
}

views.senses = async ({ word = "" }) => {
  await lastSaving;
  const [listed, senses] = await Promise.all([listedSynsets(word), proposedSenses(word)]);
  function foundRow(found) {
    const evidence = make("div", {}, synsetEvidence(found));
    return proposal({ words: [word], synset: found.synset }, evidence, editLink(found.synset));
  }
  return [
    ["Senses of ", headwordLink(word), " ", small(posOf(word))],
    reviewTabs(),
    keysNote("Keys: as in the queue; f finds another synset, + opens a new one."),
    synsetSearch(word.at(-1), foundRow),
    heading("Proposed"),
    senses,
    newSynsetButton(word),
    heading("In the dictionary"),
    listed,
  ];
};

views.shared = async ({ word }) => {
  await lastSaving;
  const absence = "No synset has them all. Accept them, and they join one or open one.";
  const title = `Synsets with ${listOf(word).map(lemma).join(", ")}`;
  return [title, reviewTabs(), await rowsFrom("listed", { word }, synsetRow, absence)];
};

// A section of a word's entry. It is filled in later, so that the rest does not wait for it.
function dictionarySection(word) {
  const body = make("div", {}, small("Loading…"));
  const synonyms = rowsFrom("synonyms", { word }, pairRow, "No synonym is proposed.");
  const senses = make("p", {}, go("senses", { word }, "Proposed senses, and other synsets"));
  Promise.all([listedSynsets(word), synonyms]).then(([listed, pairs]) =>
    body.replaceChildren(listed, senses, keysNote(), pairs));
  return [heading("In the dictionary"), body];
}
