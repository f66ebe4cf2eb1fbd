const REVIEW_KEYS = "Keys: a accepts, r rejects, j and k move. Each decision is saved at once; decide again to change it.";

function proposal(words, synset, shown, evidence) {
  const state = make("span", { role: "status" });
  const node = make("li", { className: "proposal", tabIndex: 0 }, make("span", {}, shown, small(evidence)), state);
  const decide = (accepted) => ask("decide", {}, { accepted, words, synset }).then(() => {
    node.className = `proposal ${(state.textContent = accepted ? "accepted" : "rejected")}`;
  }, (error) => (state.textContent = `Not saved: ${error.message}`));
  const buttons = [true, false].map((accepted) => make("button", { tabIndex: -1, onclick: () => decide(accepted) }, accepted ? "Accept" : "Reject"));
  node.append(...buttons);
  node.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || !["a", "r"].includes(event.key) || event.repeat) return;
    decide(event.key === "a");
    step(".proposal", 1);
  });
  return node;
}

function pairProposal(own) {
  const evidence = [own.score == null ? "" : `score ${own.score.toFixed(0)} of 100`, `similarity ${own.similarity.toFixed(2)}`,
    `${number(own.word_count)} and ${number(own.candidate_count)} times`,
    own.coordinated ? `coordinated ${own.coordinated}` : "", own.contrasted ? `contrasted ${own.contrasted}` : ""];
  return proposal([own.word, own.candidate], "", [link(own.word), " = ", link(own.candidate)],
    [evidence.filter(Boolean).join(", "), " ", go("compare", { first: own.word, second: own.candidate }, "compare")]);
}

function groupProposal(own) {
  const words = own.words.split(", ");
  return proposal(words, "", words.flatMap((word, n) => [n ? " = " : "", link(word)]), `score ${own.score.toFixed(0)} of 100`);
}

function dictionarySection(word) {
  const body = make("div", {}, small("Loading…"));
  ask("proposals", { word }).then(({ listed, pairs, synsets }) => body.replaceChildren(
    ...listed.map((own) => croatian("p", own.members, small(` ${own.synset}`))),
    make("p", {}, small(`${listed.length ? "" : "The dictionary lacks this word. "}Proposals follow. ${REVIEW_KEYS}`)),
    make("ol", {}, pairs.map(pairProposal), synsets.map((own) =>
      proposal([word], own.synset, ["Add to ", croatian("span", own.members)], `${own.synset}, ${own.score.toFixed(0)}% among all synsets`))),
  ), (error) => body.replaceChildren(small(error.message)));
  return [heading("In the dictionary"), body];
}

views.review = async (values) => {
  const { pairs = [], groups = [] } = await ask("proposals", values);
  const rows = [...pairs.map(pairProposal), ...groups.map(groupProposal)];
  const more = make("button", { onclick: show, accessKey: "n" }, "Next proposals (n)");
  return ["Review",
    controls("review", {}, choice("kind", "Kind", { "": "pairs", synsets: "new synsets" }, values),
      choice("pos", "Part of speech", { "": "all words", N: "nouns", A: "adjectives", V: "verbs", R: "adverbs" }, values)),
    make("p", {}, small(REVIEW_KEYS)), rows.length ? [make("ol", {}, rows), more] : "Nothing is left to review."];
};
