// Proposals for the dictionary: the review page, and a section of each word's page.

const REVIEW_KEYS =
  "Keys: a accepts, r rejects, j and k move. Each decision is saved at once; decide again to change it.";
const ACCEPTS_BY_KEY = { a: true, r: false };

// One row to decide on. With a synset, the words are to join it; without, they are synonyms.
function proposal(words, synset, shown, evidence) {
  const status = make("span", { role: "status" });
  const description = make("span", {}, shown, small(evidence));
  const row = make("li", { className: "proposal", tabIndex: 0 }, description, status);

  async function decide(accepted) {
    try {
      await ask("decide", {}, { accepted, words, synset });
      const verdict = accepted ? "accepted" : "rejected";
      status.textContent = verdict;
      row.className = `proposal ${verdict}`;
    } catch (error) {
      status.textContent = `Not saved: ${error.message}`;
    }
  }

  row.append(
    make("button", { tabIndex: -1, onclick: () => decide(true) }, "Accept"),
    make("button", { tabIndex: -1, onclick: () => decide(false) }, "Reject"),
  );
  row.addEventListener("keydown", (event) => {
    const withModifier = event.ctrlKey || event.metaKey || event.altKey;
    if (withModifier || event.repeat || !(event.key in ACCEPTS_BY_KEY)) return;
    decide(ACCEPTS_BY_KEY[event.key]);
    step(".proposal", 1);
  });
  return row;
}

function scoreText(score) {
  return `score ${score.toFixed(0)} of 100`;
}

function pairProposal(pair) {
  const evidence = [];
  if (pair.score != null) evidence.push(scoreText(pair.score));
  evidence.push(`similarity ${pair.similarity.toFixed(2)}`);
  evidence.push(`${number(pair.word_count)} and ${number(pair.candidate_count)} times`);
  if (pair.coordinated) evidence.push(`coordinated ${pair.coordinated}`);
  if (pair.contrasted) evidence.push(`contrasted ${pair.contrasted}`);
  const comparison = go("compare", { first: pair.word, second: pair.candidate }, "compare");
  const shown = [link(pair.word), " = ", link(pair.candidate)];
  return proposal([pair.word, pair.candidate], "", shown, [evidence.join(", "), " ", comparison]);
}

function groupProposal(group) {
  const words = group.words.split(", ");
  const shown = words.flatMap((word, place) => (place ? [" = ", link(word)] : [link(word)]));
  return proposal(words, "", shown, scoreText(group.score));
}

function synsetProposal(word, { synset, members, score }) {
  const shown = ["Add to ", croatian("span", members)];
  return proposal([word], synset, shown, `${synset}, ${score.toFixed(0)}% among all synsets`);
}

function dictionaryEntries(word, { listed, pairs, synsets }) {
  const known = listed.map(({ synset, members }) => croatian("p", members, small(` ${synset}`)));
  const absence = listed.length ? "" : "The dictionary lacks this word. ";
  const introduction = make("p", {}, small(`${absence}Proposals follow. ${REVIEW_KEYS}`));
  const attachments = synsets.map((synset) => synsetProposal(word, synset));
  return [...known, introduction, make("ol", {}, pairs.map(pairProposal), attachments)];
}

// The section is filled in later, so that the rest of the word's page does not wait for it.
function dictionarySection(word) {
  const body = make("div", {}, small("Loading…"));
  ask("proposals", { word }).then(
    (answer) => body.replaceChildren(...dictionaryEntries(word, answer)),
    (error) => body.replaceChildren(small(error.message)),
  );
  return [heading("In the dictionary"), body];
}

function reviewFilters(values) {
  const kinds = { "": "pairs", synsets: "new synsets" };
  const partsOfSpeech = { "": "all words", N: "nouns", A: "adjectives", V: "verbs", R: "adverbs" };
  return controls(
    "review",
    {},
    choice("kind", "Kind", kinds, values),
    choice("pos", "Part of speech", partsOfSpeech, values),
  );
}

views.review = async (values) => {
  const { pairs = [], groups = [] } = await ask("proposals", values);
  const rows = [...pairs.map(pairProposal), ...groups.map(groupProposal)];
  const next = make("button", { onclick: show, accessKey: "n" }, "Next proposals (n)");
  const list = rows.length ? [make("ol", {}, rows), next] : "Nothing is left to review.";
  return ["Review", reviewFilters(values), make("p", {}, small(REVIEW_KEYS)), list];
};
