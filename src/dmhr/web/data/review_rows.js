// The rows that a reviewer decides on. Nothing in a row changes its size when it is decided,
// so that the second tap of a double tap meets the same button.

const VERDICTS = {
  accept: { key: "a", label: "Accept", done: "accepted" },
  reject: { key: "r", label: "Reject", done: "rejected" },
  skip: { key: "s", label: "Skip", done: "skipped" },
};
const CONTEXT_CHARACTERS = 70;

// What was decided since the page was loaded and has not been taken back, oldest first.
let decided = [];
// Decisions are sent one after another, in the order in which they were made.
let lastSaving = Promise.resolve();

function inTurn(save) {
  const saving = lastSaving.then(save);
  lastSaving = saving.catch(() => {});
  return saving;
}

const verdictOn = (key) => decided.findLast((made) => made.key === key);

// `key` names the proposal that is decided, if the decision is about one.
async function record(decision, key = "") {
  const made = { ...decision, key, ...(await ask("decide", {}, decision)) };
  decided.push(made);
  showVerdicts();
  return made;
}

async function takeBack(id) {
  await ask("undo", {}, { id });
  decided = decided.filter((made) => made.id !== id);
  showVerdicts();
}

function showVerdicts() {
  for (const node of document.querySelectorAll(".proposal")) node.showVerdict?.();
}

// Back brings rows into view again that may have been decided elsewhere in the meantime.
new MutationObserver(showVerdicts).observe(document.getElementById("entry"), { childList: true });

// A button or link of a row, which its `key` also presses while the row has the focus.
function action(key, label, target) {
  // A double tap on a link may end on a button of the next view, so a second tap does not count.
  function onclick(event) {
    if (event.detail <= 1) target();
  }
  const isLink = typeof target === "string";
  const node = isLink ? make("a", { href: target }, label) : make("button", { onclick }, label);
  node.dataset.rowKey = key;
  node.ariaKeyShortcuts = node.title = key;
  return node;
}

// A row that j and k move to. `status` reports below its actions.
function reviewRow(evidence, actions, status = "") {
  const node = make(
    "li",
    { className: "proposal", tabIndex: 0 },
    make("div", { className: "evidence" }, evidence),
    make("div", { className: "actions" }, actions, status),
  );
  // A tap does not move the focus in every browser, and Back returns to where the focus was.
  node.addEventListener("click", () => node.focus({ preventScroll: true }));
  node.addEventListener("keydown", (event) => {
    const isModified = event.ctrlKey || event.metaKey || event.altKey;
    const actionNodes = [...node.querySelectorAll("[data-row-key]")];
    const pressed = actionNodes.find(({ dataset }) => dataset.rowKey === event.key);
    if (isModified || event.repeat || !pressed || pressed.disabled) return;
    event.preventDefault();
    event.stopPropagation();
    pressed.click();
    if (Object.values(VERDICTS).some(({ key }) => key === event.key)) moveOn(node);
  });
  return node;
}

function moveOn(node) {
  const next = node.nextElementSibling ?? main.querySelector(".paging .next");
  next?.focus({ preventScroll: true });
  next?.scrollIntoView({ block: "nearest" });
}

// Saves a change in its turn. If that fails, `status` says why.
function saveOrExplain(status, save) {
  return inTurn(save).catch((error) => {
    status.replaceChildren(warning(`Not saved: ${error.message}`));
    status.scrollIntoView({ block: "nearest" });
  });
}

// With a synset, the words are to join it; without, they are synonyms of one another.
// A row of the queue of words stands for its word, so a skip there sets the whole word aside.
function proposal({ words, synset, standsForWord = false }, evidence, links) {
  const key = [...words, synset].join(",");
  const status = make("div", { role: "status" });

  // A row holds one decision, since a skip would not overrule an acceptance.
  async function decide(decision) {
    const earlier = verdictOn(key);
    if (earlier?.decision === decision) return;
    if (earlier) await takeBack(earlier.id);
    const skipsWord = standsForWord && decision === "skip";
    if (decision) await record({ decision, words, synset: skipsWord ? "" : synset }, key);
  }

  const buttons = Object.entries(VERDICTS).map(([decision, verdict]) =>
    action(verdict.key, verdict.label, () => saveOrExplain(status, () => decide(decision))));
  const undo = action("u", "Undo", () => saveOrExplain(status, () => decide(null)));
  const node = reviewRow(evidence, [buttons, undo, links], status);
  node.dataset.proposal = key;
  node.showVerdict = () => {
    const done = VERDICTS[verdictOn(key)?.decision]?.done ?? "";
    node.className = `proposal ${done}`;
    undo.disabled = !done;
    if (status.querySelector(".warning") && !done) return;
    const isPlaced = standsForWord && hasGainedSense(words[0]);
    status.textContent = done || (isPlaced ? "accepted in another sense" : "");
  };
  node.showVerdict();
  return node;
}

const hasGainedSense = (word) =>
  decided.some((made) => made.decision === "accept" && made.synset && made.words.includes(word));

// After a decision the focus has moved on, so `u` on an undecided row undoes the view's last one.
addEventListener("keydown", async (event) => {
  const isModified = event.ctrlKey || event.metaKey || event.altKey;
  if (event.key !== "u" || isModified || event.repeat) return;
  if (event.target.matches("input, select, textarea")) return;
  await lastSaving;
  const rows = [...main.querySelectorAll("[data-proposal]")];
  const rowOf = (made) => rows.find(({ dataset }) => dataset.proposal === made.key);
  const latest = decided.map(rowOf).findLast(Boolean);
  latest?.focus();
  latest?.querySelector("[data-row-key=u]").click();
});

function fact(label, text, lang) {
  return text ? make("p", {}, small(`${label} `), make("span", { lang }, text)) : "";
}

function synsetEvidence({ synset, members, english, gloss, hypernyms }) {
  return [
    gloss ? make("p", { className: "gloss" }, gloss) : "",
    fact("English", english, "en"),
    members ? fact("Croatian", members, "hr") : make("p", {}, small("No Croatian member yet")),
    fact("A kind of", hypernyms, "en"),
    make("p", {}, small(synset)),
  ];
}

const editLink = (synset) => action("e", "Edit synset", address("synset", { id: synset }));
const scoreText = ({ score, checked }) =>
  checked ? `${Math.floor(score)}% likely` : `score ${score.toFixed(0)} of 100`;

// A multiword term has lines, but no entry.
function headwordLink(word) {
  const isTerm = word.includes(" ") && !word.endsWith(" se_V");
  return isTerm ? go("concordance", { text: lemma(word) }, lemma(word)) : link(word);
}

// Cut between words, so that a row and its buttons fit on a phone's screen.
function shortSentence({ left, node, right }) {
  const isLong = (side) => side.length > CONTEXT_CHARACTERS;
  const before = isLong(left) ? left.slice(-CONTEXT_CHARACTERS).replace(/^\S*/, "…") : left;
  const after = isLong(right) ? right.slice(0, CONTEXT_CHARACTERS).replace(/\S*$/, "…") : right;
  return Object.assign(sentence({ left: before, match: node, right: after }), {
    title: left + node + right,
  });
}

function senseRow(sense) {
  const { word, synset, sentences } = sense;
  const title = make("h4", {}, headwordLink(word), " ", small(`${posOf(word)}, ${scoreText(sense)}`));
  const evidence = [
    make("div", {}, title, synsetEvidence(sense)),
    make("div", { className: "sentences" }, sentences.map(shortSentence)),
  ];
  const others = sense.standsForWord ? action("o", "Other senses", address("senses", { word })) : "";
  return proposal(sense, evidence, [others, editLink(synset)]);
}

function synonymsRow(synonyms, notes, links = []) {
  const { words } = synonyms;
  const linked = words.map((word, place) => [place ? " = " : "", link(word)]);
  const evidence = make("div", {}, make("h4", {}, linked), small(notes.join(", ")));
  const shared = action("e", "Their synset", address("shared", { word: words }));
  return proposal(synonyms, evidence, [links, shared]);
}

function pairRow(pair) {
  const notes = pair.score == null ? [] : [scoreText(pair)];
  notes.push(`similarity ${pair.similarity.toFixed(2)}`);
  notes.push(`${number(pair.word_count)} and ${number(pair.candidate_count)} times`);
  if (pair.coordinated) notes.push(`coordinated ${pair.coordinated}`);
  if (pair.contrasted) notes.push(`contrasted ${pair.contrasted}`);
  const comparison = address("compare", { first: pair.word, second: pair.candidate });
  return synonymsRow(pair, notes, action("o", "Compare", comparison));
}

const groupRow = (group) => synonymsRow(group, [scoreText(group)]);
const synsetRow = (synset, actions = editLink(synset.synset), status = "") =>
  reviewRow(make("div", {}, synsetEvidence(synset)), actions, status);
const rowsOr = (absence, rows) => (rows.length ? make("ol", {}, rows) : make("p", {}, absence));
